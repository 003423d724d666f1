"""Asking a bot about one position."""

from random import Random

import pytest

from kaboard import CHANCE, KaboardError, load_game
from kaboard.registry import installed
from kaboard_sdk import Turn
from tests.support.hub_process import run_kaboard
from tests.support.playing import SHORT_GAME

RECORD = f"game: boomboom\noptions: size=4\nplayers: ann bob\n\n{' '.join(SHORT_GAME)}\n"
DEAL = "game: detonator\n\ndeal:nbrncrnnkrnsrnorncnrnrbnn roll:3,1 e\n"


def test_a_turn_from_a_record_is_that_of_the_seat_to_move():
    turn = Turn.from_record(RECORD, 1)
    position = load_game("boomboom").start(size=4).play(SHORT_GAME[0])
    assert (turn.seat, turn.ply, turn.moves, turn.names) == (1, 1, [SHORT_GAME[0]], ["ann", "bob"])
    assert (turn.position, turn.legal, turn.view) == (position, position.legal(), position.view(1))
    assert Turn.from_record(DEAL).ply == 3


@pytest.mark.parametrize(
    ("record", "ply", "cause"),
    [
        (RECORD, None, f"the game is over; .* ply {len(SHORT_GAME) - 1}"),
        (RECORD, 99, "no ply 99"),
        (RECORD, -1, "no ply -1"),
        (DEAL, 1, "chance is to move; .* ply 2"),
        ("a1 b2", None, "names the game"),
    ],
)
def test_a_ply_with_no_turn_says_where_one_is(record, ply, cause):
    with pytest.raises(KaboardError, match=cause):
        Turn.from_record(record, ply)


def test_printing_a_position_shows_its_board():
    position = load_game("boomboom").start(size=4).play("a1").play("c2")
    board = ["  a b c d", "1 x . . .", "2 . . o .", "3 . . . .", "4 . . . ."]
    assert (str(position).splitlines()[:5], str(position).endswith("to move")) == (board, True)


@pytest.mark.parametrize("game", installed().games.values(), ids=lambda game: game.name)
def test_every_position_of_a_game_can_be_printed(game):
    position, rng, pictures = game.start(), Random(1), []
    while position.to_move is not None and len(pictures) < 12:
        pictures.append(str(position))
        is_chance = position.to_move == CHANCE
        position = position.play(position.draw(rng) if is_chance else rng.choice(position.legal()))
    assert len({*pictures, str(position)}) > len(pictures) / 2


def test_at_gives_a_bot_the_terminal_for_print_and_breakpoint(tmp_path):
    (tmp_path / "game.txt").write_text(RECORD)
    source = (
        "def choose(turn):\n    print('at', turn.ply)\n    breakpoint()\n    return turn.legal[-1]"
    )
    (tmp_path / "mine.py").write_text(source)
    typed = "p turn.names\ncontinue\n"
    done = run_kaboard("bot", "mine.py", "--at", "game.txt:2", cwd=tmp_path, input=typed)
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith("at 2\n") and "['ann', 'bob']" in done.stdout
    assert done.stdout.split()[-1] == Turn.from_record(RECORD, 2).legal[-1]


def test_at_asks_a_program_too(tmp_path):
    (tmp_path / "game.txt").write_text(RECORD)
    program = "run:sh -c 'read turn; echo thinking >&2; echo d4'"
    done = run_kaboard("bot", program, "--at", "game.txt:0", cwd=tmp_path)
    assert (done.stdout, done.stderr.splitlines()[-1]) == ("d4\n", "thinking")


def test_a_person_plays_their_own_bot_and_sees_what_it_prints_and_raises(tmp_path):
    source = "def choose(turn):\n    print('at', turn.ply)\n    return ['d4'][turn.ply // 2]"
    (tmp_path / "mine.py").write_text(source)
    words = ("play", "boomboom", "-o", "size=6", "--vs", "mine.py")
    done = run_kaboard(*words, cwd=tmp_path, input="a1\nf1\nrecord\n")
    assert done.returncode == 0, done.stderr
    for shown in ("| at 1", "IndexError", "resign winners=0", "a1 d4 f1"):
        assert shown in done.stdout
