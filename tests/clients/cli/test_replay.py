"""`kaboard replay`, and the page on records."""

import json
import re
import shlex
import subprocess
from pathlib import Path
from random import Random

import pytest

from kaboard_cli.main import main
from tests.support.hub_process import KABOARD, PATIENCE
from tests.support.playing import move, play_randomly, start_game

PAGE = (Path(__file__).parents[3] / "docs" / "records.md").read_text()
SAMPLE = re.search("(?s)```text\n(.*?)```", PAGE)[1]
SESSIONS = "".join(re.findall("(?s)```console\n(.*?)```", PAGE))


@pytest.fixture
def replay(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(text, *arguments):
        Path("game.txt").write_text(text, "utf-8")
        return main(["replay", "game.txt", *arguments]), *capsys.readouterr()

    return run


@pytest.mark.parametrize("game", ["boomboom", "detonator"])
def test_a_hubs_record_ends_as_its_game_did(local_hub, replay, game):
    players = [local_hub.client(name) for name in ("Женя", "1")]
    table = start_game(*players, game)
    state = play_randomly(players, table, Random(0))
    status, shown, _ = replay(players[0].record(table), "--json")
    ending = {key: state[key] for key in ("game", "options", "view")}
    assert (status, json.loads(shown)) == (0, ending | {"winners": state["result"]["winners"]})
    assert replay(players[0].record(table))[1].endswith(f"{state['result']['text']}\n")


def test_an_unfinished_game_has_no_winners_until_someone_resigns(local_hub, replay):
    ann, bob = local_hub.client("ann"), local_hub.client("bob")
    move(ann, table := start_game(ann, bob), "b2")
    assert json.loads(replay(ann.record(table), "--json")[1])["winners"] is None
    assert replay(ann.record(table))[1].endswith("1 move, legal. The game is unfinished.\n")
    ann.resign(table)
    assert json.loads(replay(ann.record(table), "--json")[1])["winners"] == [1]
    assert replay(ann.record(table))[1].endswith("bob won. ann resigned.\n")


def test_all_shows_each_turn_in_order(replay):
    stories = re.findall(r"(?:placed a piece on|exploded) (\w+)", replay(SAMPLE, "--all")[1])
    assert " ".join(stories) == "b3 d2 a3 d4 b1 d4 b1"


def test_nothing_in_a_record_can_move_the_cursor(replay):
    headers = "players: \x1b[2J \x9b2J\nnote: \x07\u202e\nresult: time winners=0 \x1b[H"
    status, shown, _ = replay(f"game: boomboom\n{headers}\nd4")
    assert status == 0
    assert shown.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SAMPLE.replace("a3", "d3"), "game.txt: line 5: move 3, d3, is illegal: d3 touches o's"),
        ("b3 d2", "game.txt: a record starts with a line that names the game"),
        ("game: chequers", "there is no game called 'chequers'"),
    ],
)
def test_a_bad_record_gets_one_line(replay, text, message):
    status, shown, complaint = replay(text, "--json")
    assert (status, shown, complaint.count("\n")) == (1, "", 1)
    assert complaint.startswith(f"kaboard: {message}")


def test_a_missing_file_gets_one_line(tmp_path, capsys):
    assert main(["replay", str(tmp_path / "none.txt")]) == 1
    assert capsys.readouterr().err.endswith("none.txt: No such file or directory\n")


@pytest.mark.parametrize("session", SESSIONS.split("$ ")[1:], ids=lambda session: session[:30])
def test_the_pages_commands_print_what_it_shows(tmp_path, session):
    command, _, output = session.partition("\n")
    (tmp_path / "game.txt").write_text(SAMPLE)
    done = subprocess.run(
        command.replace("kaboard", shlex.join(KABOARD)),
        shell=True,
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert done.stdout + done.stderr == output
