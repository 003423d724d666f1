"""The exact solver against a plain search of every line, and each version against the others."""

import functools
import itertools
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kaboard_boomboom.kernel import ENDLESS
from kaboard_boomboom.solver import BoomSolver
from tests.plugins.boomboom.support import (
    C_PATHS,
    GAME,
    VERSIONS,
    after,
    kernel_for,
    positions,
    seeded,
)


def never():
    return False


@functools.cache
def plainly_wins(position, seat, turns):
    if position.result:
        return seat in position.result.winners
    children = map(position.play, position.legal())
    if position.to_move == seat:
        return turns > 0 and any(plainly_wins(child, seat, turns - 1) for child in children)
    return all(plainly_wins(child, seat, turns) for child in children)


@seeded
@given(positions(sizes=[4]))
def test_every_answer_on_a_small_board(position):
    for version in VERSIONS:
        solver = BoomSolver(kernel_for(version, 4), 1)
        for seat, turns in itertools.product((0, 1), (2, None, 0, 3, 1)):
            expected = plainly_wins(position, seat, 8 if turns is None else turns)
            assert solver.forces_win(position, seat, never, turns) is expected


@seeded
@given(positions(), st.sampled_from([0, 1]))
def test_wins_in_one_turn_on_any_board(position, seat):
    for version in VERSIONS:
        solver = BoomSolver(kernel_for(version, position.kernel.board.size), 1)
        assert solver.forces_win(position, seat, never, 1) is plainly_wins(position, seat, 1)


@seeded
@given(positions(), st.sampled_from([2, 3, 6, ENDLESS]), st.sampled_from([1, 7, 1000]))
def test_the_twins_pause_and_answer_alike(position, horizon, buckets):
    def trace(version):
        prover = kernel_for(version, position.kernel.board.size).prover(buckets)
        prover.begin(position.own, position.other, horizon)
        for limit in (3, 40, 300):
            answer = prover.resume(limit)
            yield answer, prover.work
            if answer is not None:
                break

    for version in C_PATHS:
        assert list(trace(version)) == list(trace("python"))


@pytest.mark.parametrize("version", VERSIONS)
def test_a_mirror_image_is_not_proved_again(version):
    solver = BoomSolver(kernel_for(version, 5), 1)
    assert solver.forces_win(after("b1 d4 a2", 5), 1, never) is not None
    for image in ("a2 d4 b1", "d1 b4 e2", "b5 d2 a4", "e4 b2 d5"):
        visited = solver.visited
        solver.forces_win(after(image, 5), 1, never)
        assert solver.visited == visited + 1


@pytest.mark.parametrize("version", VERSIONS)
def test_it_gives_up_when_told_and_can_be_asked_again(version):
    solver = BoomSolver(kernel_for(version, 12), 1)
    assert solver.forces_win(GAME.start(size=12), 0, lambda: True) is None
    assert solver.forces_win(GAME.start(size=12), 0, never, turns=1) is False


def test_a_full_table_in_python_is_within_its_stated_size():
    kernel, buckets = kernel_for("python", 8), 50
    prover, position = kernel.prover(buckets), after("b2 g7")
    tracemalloc.start()
    prover.begin(position.own, position.other, 5)
    assert prover.resume(2**63) is False and prover.work > 10 * buckets
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert used < buckets * kernel.bucket_bytes


def test_the_bundled_puzzles_are_graded_truly():
    puzzles = GAME.puzzles()
    assert sum(puzzle.options["size"] == 8 for puzzle in puzzles) >= 200
    assert sum(puzzle.options["size"] == 12 for puzzle in puzzles) >= 20
    grades = [turns for turns, _ in itertools.groupby(puzzle.turns for puzzle in puzzles)]
    assert grades == [1, 2, 3, 4, 1, 2, 3]
    solvers = {size: GAME.solver({"size": size}, 16) for size in (6, 8, 12)}
    for puzzle in puzzles if GAME.native else puzzles[:150:5]:
        position = after(" ".join(puzzle.moves), puzzle.options["size"])
        ask = functools.partial(solvers[puzzle.options["size"]].forces_win, position, position.seat)
        assert (ask(never, puzzle.turns - 1), ask(never, puzzle.turns)) == (False, True)
