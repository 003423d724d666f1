"""The swap rule, which is an option."""

import pickle
from random import Random

import pytest

import kaboard
from kaboard.api import Viewpoint
from tests.plugins.boomboom.support import GAME, after
from tests.plugins.boomboom.test_solver import never, plainly_wins

OPENED = GAME.start(size=4, swap="on").play("b2")


def test_o_may_take_over_the_first_piece():
    assert OPENED.legal() == [*after("b2", 4).legal(), "swap"]
    assert OPENED.read_move(["Swap"]) == ("swap", 1)
    board = ["....", ".o..", "....", "...."]
    assert OPENED.play("swap").view(0) == {"size": 4, "board": board, "to_move": 0}
    told = OPENED.describe_move("swap", None, ["ann", "bob"])
    assert told == "bob swapped, and took over the piece on b2."


@pytest.mark.parametrize(
    "position",
    [after("b2", 4), GAME.start(swap="on"), OPENED.play("swap"), OPENED.play("d4").play("a1")],
)
def test_nobody_else_may_swap(position):
    assert "swap" not in position.legal()
    with pytest.raises(kaboard.IllegalMove, match="only o's first move"):
        position.play("swap")


def test_the_right_to_swap_is_part_of_a_position_while_it_lasts():
    assert after("b2", 4) != OPENED
    assert OPENED.play("d4") == after("b2 d4", 4)
    assert pickle.loads(pickle.dumps(OPENED)) == OPENED
    assert type(OPENED).from_view(OPENED.view(1), 1, Random(0)) == OPENED


@pytest.mark.parametrize("turns", [0, 1, 2, None])
def test_the_solver_counts_on_it(turns):
    solver = GAME.solver({"size": 4}, 1)
    for position in (GAME.start(size=4, swap="on"), OPENED):
        for seat in (0, 1):
            expected = plainly_wins(position, seat, 8 if turns is None else turns)
            assert solver.forces_win(position, seat, never, turns) is expected


def test_the_computer_swaps_and_a_person_is_offered_it():
    assert kaboard.computer_move(OPENED, "hard") == "swap"
    scene = OPENED.scene(Viewpoint(1, ["ann", "bob"]))
    assert [choice.move for choice in scene.choices] == OPENED.legal()
    assert "swap" in scene.advice
