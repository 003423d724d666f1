import copy
import json
import pickle
from pathlib import Path
from random import Random

import pytest
from hypothesis import given

from kaboard.api import BadOption, IllegalMove
from tests.plugins.boomboom.support import (
    GAME,
    VERSIONS,
    after,
    from_rows,
    on_kernel,
    positions,
    random_game,
    seeded,
)

GAMES = Path(__file__).with_name("games.jsonl").read_text(encoding="utf-8").splitlines()
PERFT = {4: [16, 156, 1572, 9764, 63968], 5: [25, 456, 8400, 113160], 8: [64, 3612, 204036]}


@pytest.mark.parametrize("version", VERSIONS)
def test_games_from_an_independent_program(version):
    assert GAMES
    for game in map(json.loads, GAMES):
        position = on_kernel(version, GAME.start(**game["options"]))
        for move, count in zip(game["moves"], game["legal_counts"], strict=True):
            assert position.result is None
            assert len(position.legal()) == count
            position = position.play(move)
        assert position.view(0) == position.view(None) == game["view"]
        assert list(position.result.winners) == game["winners"]


def count_sequences(position, length):
    if length == 1:
        return len(position.legal())
    return sum(count_sequences(position.play(move), length - 1) for move in position.legal())


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize(("size", "counts"), PERFT.items())
def test_perft(version, size, counts):
    start = on_kernel(version, GAME.start(size=size))
    assert [count_sequences(start, length + 1) for length in range(len(counts))] == counts


def test_a_chain_starts_from_the_whole_block_and_crosses_no_gap():
    before = from_rows("...o.", ".x..o", ".....", ".....", "o....")
    assert before.play("b2").view(1) == {
        "size": 5,
        "board": ["xxxx.", "xxx.x", "xxx..", ".....", "o...."],
        "to_move": 1,
    }


def test_the_player_with_no_move_loses():
    end = after("b3 d2 a3 d4 b1 d4 b1", size=4)
    assert (end.to_move, end.legal()) == (None, [])
    assert (end.result.winners, end.result.text) == ((0,), "o has no move left.")
    with pytest.raises(IllegalMove, match="the game is already over"):
        end.play("d1")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("e5", "e5 touches o's piece on d4"),
        ("d4", "d4 holds o's piece, and you can only explode your own"),
        ("a1", "a1 can't explode, because it touches no empty square"),
        ("f1", "f1 is off the board, which runs from a1 to e5"),
        ("a0", "a0 is off the board, which runs from a1 to e5"),
        ("pass", "'pass' is not a square: name one from a1 to e5"),
        ("", "'' is not a square: name one from a1 to e5"),
        ("\x1b[2J\n", r"'\x1b[2J\n' is not a square: name one from a1 to e5"),
    ],
)
def test_a_refusal_says_why(move, reason):
    position = from_rows("xx...", "xx...", ".....", "...o.", ".....")
    with pytest.raises(IllegalMove) as refusal:
        position.play(move)
    assert str(refusal.value) == reason


@pytest.mark.parametrize(
    ("typed", "move", "words_taken"),
    [
        ("d4", "d4", 1),
        ("D4 a1", "d4", 1),
        ("d 4", "d4", 2),
        ("boom d4", "d4", 2),
        ("EXPLODE D 4 a1", "d4", 3),
        ("place b2", "b2", 2),
        ("Put B2", "b2", 2),
        ("Hello there", "Hello", 1),
    ],
)
def test_loose_spellings(typed, move, words_taken):
    assert after("d4 h8").read_move(typed.split()) == (move, words_taken)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("boom", "boom needs a square, such as boom d4"),
        ("boom b2", "you have no piece on b2 to explode"),
        ("explode h8", "you have no piece on h8 to explode"),
        ("place d4", "d4 already holds your piece; boom d4 would explode it"),
    ],
)
def test_a_verb_never_plays_the_other_kind_of_move(typed, reason):
    with pytest.raises(IllegalMove) as refusal:
        after("d4 h8").read_move(typed.split())
    assert str(refusal.value) == reason


@pytest.mark.parametrize("size", [3, 20, "8"])
def test_sizes_outside_4_to_19_are_refused(size):
    with pytest.raises(BadOption, match="from 4 to 19"):
        GAME.start(size=size)


def test_positions_are_values():
    assert {after("a1 h8 c1"), after("c1 h8 a1")} == {after("a1 h8 c1")}
    assert after("a1 h8") != after("h8 a1")
    assert GAME.start(size=7) != GAME.start(size=8)
    assert repr(after("b1", size=4)) == "<boomboom .x../..../..../...., o to move>"


@seeded
@given(positions())
def test_a_position_survives_pickling_and_copying(position):
    assert pickle.loads(pickle.dumps(position)) == copy.deepcopy(position) == position


@pytest.mark.parametrize("size", [4, 8, 9, 19])
def test_a_view_is_enough_to_rebuild_a_position_even_at_the_end(size):
    rng = Random(size)
    for _ in range(200 // size):
        for position in random_game(size, rng):
            assert type(position).from_view(position.view(0), 0, rng) == position


@pytest.mark.parametrize(
    "view",
    [
        {"size": 20, "board": ["." * 20] * 20, "to_move": 0},
        {"size": 4, "board": ["...."] * 3, "to_move": 0},
        {"size": 4, "board": ["...", ".....", "....", "...."], "to_move": 0},
        {"size": 4, "board": ["X...", "....", "....", "...."], "to_move": 0},
        {"size": 4, "board": ["xo..", "....", "....", "...."], "to_move": 0},
        {"size": 4, "board": ["...."] * 4, "to_move": None},
    ],
)
def test_an_impossible_view_is_refused(view):
    with pytest.raises(ValueError, match="boom-boom"):
        type(GAME.start()).from_view(view, 0, Random(0))


def test_the_encoding_shows_the_board_from_the_seats_side():
    encoding = GAME.encoding({"size": 4})
    assert list(encoding.moves) == GAME.start(size=4).legal()
    assert encoding.shape == (3, 4, 4)
    view = after("a1 d4", size=4).view(0)
    first, last, between = [1] + [0] * 15, [0] * 15 + [1], [0] + [1] * 14 + [0]
    assert encoding.observe(view, 0) == first + last + between
    assert encoding.observe(view, 1) == last + first + between


def test_moves_and_the_result_are_told_with_names():
    names = ["ann", "bob"]
    told = [
        after(moves, 5).describe_move(move, None, names)
        for moves, move in [("b2", "d1"), ("b2 e5", "b2"), ("b2 d1", "b2")]
    ]
    assert told == [
        "bob placed a piece on d1.",
        "ann exploded b2 and filled 8 squares.",
        "ann exploded b2 and flipped 1 piece.",
    ]
    assert after("b2 d4 b2", 4).describe_result(names) == "bob has no move left."


def test_the_side_with_more_moves_is_given_the_better_chance():
    ahead = after("b2 d1 b2", 5)
    assert 0.5 < ahead.evaluate(0) < 1
    assert ahead.evaluate(0) + ahead.evaluate(1) == pytest.approx(1)
    assert [after("b2 d4 b2", 4).evaluate(seat) for seat in (0, 1)] == [1, 0]
