import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from wcwidth import width

from kaboard.registry import installed
from kaboard_telnet.commands.catalogue import COMMAND_WORDS, COMMANDS
from kaboard_telnet.drawing.layout import reflow
from kaboard_telnet.terminal.lines import Signal
from tests.clients.telnet.people import Person, at_one_table
from tests.support.local_hub import LocalHub
from tests.support.playing import SHORT_GAME


@pytest.fixture
def ann(local_hub):
    return Person(local_hub, "ann")


def test_help_covers_every_command(ann):
    overview = ann.type("HELP").replace(",", " ").split()
    for name, command in COMMANDS.items():
        assert len(name) > 1
        assert name in overview
        assert command.usage in ann.type(f"help {name}")


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("", "new boomboom vs easy"),
        ("games boomboom", "(4 to 19)"),
        ("rules Duel", "Win two tricks with the bigger animal.\n\nThe leader"),
        ("help duel", "Win two tricks"),
        ("opponents", "vs medium"),
        ("tables", "no tables yet"),
        ("who", "ann  a person"),
        ("top duel", "Nobody has a rating"),
        ("history", "no finished games"),
        ("hlep", "Did you mean help?"),
        ("tabels", "Did you mean tables?"),
        ("how do I play", "Press Enter to see how to start"),
        ("jion 1", "Did you mean join?"),
        ("boom boom", "Did you mean new boomboom vs easy?"),
        ("duel", "Did you mean new duel vs easy?"),
        ("new bomboom", "Did you mean boomboom?"),
        ("new", "this hub has boomboom, detonator"),
        ("new boomboom size=3", "size must be a whole number from 4 to 19"),
        ("new boomboom big", '"big" is no option'),
        ("new boomboom vs", "say whom to play"),
        ("new boomboom vs esay", "new boomboom vs easy"),
        ("join", "for example: join 1"),
        ("join " + "9" * 30, "for example: join 1"),
        ("watch 7.", "table 7"),
        ("board", "not at a table"),
        ("next", "not in a replay"),
        ("resign now", "takes nothing after it"),
        ("colour maybe", "colour on, or colour off"),
        (Signal.TOO_LONG, "too long"),
        (Signal.INTERRUPT, "Type quit to leave"),
    ],
)
def test_answers_in_the_lobby(ann, line, answer):
    assert answer in ann.type(line)


@pytest.mark.parametrize(
    "line",
    [
        "new boomboom size=6 5+3 second vs bob",
        "NEW  Boom-Boom  Size = 6,  5 + 3 SECOND VS bob",
        "play boom boom vs bob second 5+3 size=6",
    ],
)
def test_a_table_is_opened_however_the_line_is_spelled(local_hub, ann, line):
    assert "waiting for bob" in ann.type(line)
    state = local_hub.client("cy").state(1)
    assert (state["options"], state["clock"]) == ({"size": 6, "swap": "off"}, "5+3")
    assert state["reserved"] == ["bob", None]


def test_play_takes_any_open_table_unless_terms_are_given(local_hub, ann):
    ann.type("play boomboom size=5")
    assert "Table 2 (boomboom) is waiting" in Person(local_hub, "bob", "play boomboom 1+0").greeting
    assert "Table 1: ann (x), cy (o)" in Person(local_hub, "cy", "play boomboom").greeting


def test_tables_says_what_to_type_for_each(local_hub):
    at_one_table(local_hub)
    Person(local_hub, "cy", "new duel 3+0")
    assert Person(local_hub, "dee").type("tables").splitlines()[:2] == [
        "  join 2   duel 3+0         cy, waiting",
        "  watch 1  boomboom size=4  ann and bob, playing",
    ]


def test_long_rules_come_a_screen_at_a_time(local_hub, ann):
    pages = [ann.type("rules boomboom")]
    while "Press Enter for more" in pages[-1]:
        pages.append(ann.type(""))
    assert len(pages) > 1
    assert all(page.count("\n") < 24 for page in pages)
    shown = "".join(pages).replace("(Press Enter for more.)\n> ", "").removesuffix("> ")
    assert shown.split() == local_hub.registry.find("boomboom").rules.split()


@pytest.mark.parametrize(("line", "answer"), [("who", "a person"), (Signal.END, "Goodbye")])
def test_a_line_typed_at_a_page_break_loses_nothing(local_hub, ann, line, answer):
    last_words = local_hub.registry.find("boomboom").rules.strip()[-20:]
    assert answer in ann.type("rules boomboom", line).partition(last_words)[2]


def test_quit_is_not_taken_for_a_new_password(ann):
    assert "reads like a command" in ann.type("register Quit")
    assert "Goodbye" in ann.type("register", "quit")


def test_colour_comes_on_request(ann):
    assert "\x1b" not in ann.type("new boomboom vs me", "d4")
    assert "\x1b[" in ann.type("colour on")
    assert "\x1b" not in ann.type("color off")


def test_a_finished_game_is_listed_recorded_and_stepped_through(ann):
    ann.type("new boomboom size=4 vs me", *SHORT_GAME, "leave")
    assert "replay 1" in ann.type("history")
    assert " ".join(SHORT_GAME) in ann.type("record 1")
    assert "start of the game" in ann.type("replay 1", "back")
    assert "placed a piece on b3" in ann.type("")
    assert "step 2 of 7" in ann.type("next")
    assert "step 1 of 7" in ann.type("back")
    assert "that was the last move" in ann.type("replay 1 7", "next")
    assert "Type one of these" in ann.type("who", "")


def test_top_lists_registered_players(local_hub):
    ann, bob = (Person(local_hub, name, "register long secret") for name in ("ann", "bob"))
    ann.type("new boomboom size=4")
    bob.type("join 1")
    for ply, move in enumerate(SHORT_GAME):
        (ann, bob)[ply % 2].type(move)
    ann.look()
    assert [line.split()[:2] for line in ann.type("top").splitlines()[1:3]] == [
        ["1.", "ann"],
        ["2.", "bob"],
    ]


@pytest.mark.parametrize(
    "text",
    [
        "\x1b[2J\r\nYour turn",
        " " * 70 + "x" + " " * 80 + "Your turn",
        "x" * 300,
        "日本語" * 60,
        "👨\u200d👩\u200d👧" * 40,
    ],
)
def test_chat_cannot_forge_a_line(local_hub, ann, text):
    local_hub.client("eve").call("say", text=text)
    *lines, prompt = ann.look().strip("\n").split("\n")
    assert lines
    assert prompt == "> "
    for line in lines:
        assert line.startswith("<eve to all> ")
        assert "\x1b" not in line
        assert sum(map(width, line)) < 80


def test_say_stays_at_the_table_and_yell_does_not(local_hub):
    ann, bob = at_one_table(local_hub)
    cy = Person(local_hub, "cy")
    ann.type("SAY Good Luck", "yell Come and watch")
    assert bob.look().split("\n")[1::2] == ["<ann> Good Luck", "<ann to all> Come and watch"]
    assert "Luck" not in cy.look()


def test_the_hosts_notice_is_shown(local_hub, ann):
    local_hub.hub.sessions.announce("Ten minutes left")
    assert "Notice: Ten minutes left" in ann.look()


_ARGUMENTS = "1 2 vs me bob 5+3 boomboom duel detonator size=4 players=4 = d4 e end yes"
_SLOW = {"hint", "puzzle", "review"}
"""These wait for another process, which the fuzzer runs and this test does not."""
_LEFT_OUT = {"quit", "signout", "register", "colour"} | _SLOW
_WORDS = st.sampled_from([*sorted(COMMANDS.keys() - _LEFT_OUT), *_ARGUMENTS.split()])
_NONSENSE = st.text(max_size=8).filter(lambda text: not {*text.casefold().split()} & COMMAND_WORDS)
_LINES = st.lists(_WORDS | _WORDS | _NONSENSE, max_size=3).map(" ".join)


@settings(max_examples=25)
@given(st.lists(st.tuples(st.booleans(), _LINES), max_size=25))
def test_no_lines_break_the_conversation_or_the_screen(tmp_path_factory, script):
    with LocalHub(tmp_path_factory.mktemp("hub")) as hub:
        people = at_one_table(hub)
        for who, line in script:
            screen = people[who].type(line)
            assert "went wrong" not in screen
            assert "\x1b" not in screen
            assert screen.endswith("> ")
        assert [person.ending for person in people] == [[], []]


def test_opponents_lists_the_bots_that_stay(local_hub):
    local_hub.client("robot").stay(["duel"])
    assert "a bot that plays duel" in Person(local_hub, "ann").type("opponents")


def test_the_list_of_games_has_a_row_for_each(local_hub):
    rows = Person(local_hub, "ann").type("games").splitlines()
    names = [row.split()[0] for row in rows if re.match(r"  \w", row)]
    assert names == [*local_hub.registry.games] and len(rows) <= 2 * len(names) + 2


def test_rules_that_were_wrapped_wider_are_wrapped_afresh():
    prose = ["one two three " * 7, "four five six " * 7, "seven."]
    picture = ["  1 . x   the first row", "  2 o ."]
    text = "\n".join(
        [*map(str.strip, prose), f"- {prose[0]}", "  and more", "- last", "", *picture]
    )
    lines = reflow(text)
    assert [len(line) > 70 for line in lines[:5]] == [True, True, False, True, False]
    assert lines[4].startswith("  ") and lines[4].endswith("and more")
    assert lines[5:] == ["- last", "", *picture]


def test_no_lesson_tells_a_terminal_to_tap():
    lessons = [lesson for game in installed().games.values() for lesson in game.lessons]
    assert lessons and not re.search(r"(?i)\b(tap|click|drag)\b", repr(lessons))
