"""The rules page and the rules text are true."""

import doctest
import re
import textwrap
import zlib
from dataclasses import asdict
from pathlib import Path

import pytest

from kaboard.records.history import History
from kaboard_detonator.deals import FAIR_BOARDS
from kaboard_telnet.drawing import draw_scene
from tests.plugins.detonator.support import GAME, NAMES, before_blast, player, seen, situation

DOCS = Path(__file__).parents[3] / "docs"
PAGE = DOCS / "detonator-bots.md"
TEXT = "".join(page.read_text(encoding="utf-8") for page in DOCS.glob("detonator*.md"))
BLASTS, SCREEN = re.findall(r"```text\n(.*?)\n```", TEXT, re.DOTALL)


def example_game():
    history = History(GAME.start())
    for move in re.search('moves = "(.*)"', TEXT)[1].split():
        history = history.play(move)
    return history


def test_the_python_example():
    results = doctest.testfile(str(PAGE), module_relative=False)
    assert results.attempted and not results.failed


def test_the_screen():
    assert SCREEN.splitlines() == draw_scene(asdict(example_game().scene(1, NAMES[:2])), False)


@pytest.mark.parametrize(("column", "spot"), list(enumerate("cen")))
def test_the_pictures_of_blasts(column, spot):
    picture = "".join(line.split("    ")[column] for line in BLASTS.splitlines()[1:])
    blown = before_blast(player("a1"), player("e5"), bombs={"c3": spot}).play("end")
    gaps = [card == "." for card in "".join(seen(blown)["cards"])]
    assert [mark != "." for mark in picture.replace(" ", "")] == gaps


def test_the_table_of_the_view_has_every_key():
    table = TEXT.partition("| Key |")[2].partition("\n\n")[0]
    keys = re.findall(r"`(\w+)`", " ".join(re.findall(r"^\|(.*?)\|", table, re.MULTILINE)))
    assert keys == list(seen(example_game().position))


def test_the_typed_moves_play():
    table = TEXT.partition("| Type |")[2].partition("\n\n")[0]
    lines = re.findall(r"`(.+?)`", " ".join(re.findall(r"^\|(.*?)\|", table, re.MULTILINE)))
    lines.remove("back")
    assert len(lines) == 11
    for words in map(str.split, lines):
        history, index = History(situation(player("b2", bombs=1, spikes=1), player("e5"))), 0
        while index < len(words):
            history, index = history.play_words(words, index)


def test_the_fair_boards_are_listed():
    listed = TEXT.partition("a certain one:")[2].partition(".")[0]
    assert re.findall(r"`(\w+)`", listed) == list(FAIR_BOARDS)


def test_the_fair_boards_are_those_that_were_measured_and_that_records_replay_against():
    assert zlib.crc32(repr(FAIR_BOARDS).encode()) == 0x1059CFE3


def test_the_rules_text_fits_one_screen_with_its_command_and_the_prompt():
    lines = [line for text in GAME.rules.splitlines() for line in textwrap.wrap(text, 78) or [""]]
    assert len(lines) <= 22 and GAME.rules.isascii()


def test_the_table_of_options_has_them_all():
    table = TEXT.partition("| Option |")[2].partition("\n\n")[0]
    names = re.findall(r"`(\w+)`", " ".join(re.findall(r"^\|(.*?)\|", table, re.MULTILINE)))
    assert sorted(names) == sorted(option.name for option in GAME.options)


def test_the_wording_follows_the_options():
    options = {"blasts": 3, "detonator": 9, "boulders": 0, **GAME.presets["tournament"]}
    topics = GAME.guide(options)
    for text in GAME.rules_for(options), " ".join(topic.text for topic in topics):
        assert re.search(r"three blasts.* (returns to|starts at) 9", text, re.DOTALL)
        assert "lower die" in text and "the last one wins" in text and "draw" not in text
    assert "Boulder" not in [item.label for topic in topics for item in topic.items]
