"""Each version of the kernel against the plain square-by-square rules."""

import functools
import math
import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kaboard.api import KernelRandom
from kaboard_boomboom.board import SIZES
from tests.plugins.boomboom import plain
from tests.plugins.boomboom.support import (
    C_PATHS,
    GAME,
    VERSIONS,
    after,
    from_rows,
    kernel_for,
    on_kernel,
    positions,
    seeded,
)

seeds = st.integers(0, 2**64 - 1)


def as_plain(position):
    return [list(row) for row in position.view(None)["board"]], "xo"[position.seat]


@seeded
@given(positions())
def test_moves_and_their_outcomes_match_the_plain_rules(position):
    board, player = as_plain(position)
    outcomes = {
        plain.name_of(square): ["".join(row) for row in plain.play(board, player, square)]
        for square in plain.legal(board, player)
    }
    for version in VERSIONS:
        twin = on_kernel(version, position)
        assert twin.legal() == list(outcomes)
        assert {move: twin.play(move).view(0)["board"] for move in outcomes} == outcomes


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("size", SIZES)
def test_no_blast_wraps_round_an_edge(version, size):
    kernel = kernel_for(version, size)
    rows = [["."] * size] * size
    for square in plain.squares_of(rows):
        number = kernel.board.squares[plain.name_of(square)]
        block = map(plain.name_of, sorted([square, *plain.neighbours(rows, square)]))
        assert kernel.board.name_all(kernel.explode(1 << number, 0, number)) == list(block)


@seeded
@given(positions(range(4, 11)), seeds)
def test_playouts_are_the_plain_rules_games(position, seed):
    board, player = as_plain(position)
    below = KernelRandom(seed).below
    wins = 0
    for count in (1, 2, 3):
        wins += plain.playout(board, player, below) == player
        for version in VERSIONS:
            kernel = kernel_for(version, len(board))
            assert kernel.playouts(position.own, position.other, count, seed) == wins


@pytest.mark.parametrize("path", C_PATHS)
@pytest.mark.parametrize("size", SIZES)
def test_each_path_has_the_twins_winner_in_game_after_game(path, size):
    def winners(kernel):
        return [kernel.playouts(0, 0, 1, seed) for seed in range(40)]

    assert winners(kernel_for(path, size)) == winners(kernel_for("python", size))


@functools.cache
def chance_of_winning(position):
    """The mover's exact chance, if both sides pick uniformly among their legal moves."""
    chances = [1 - chance_of_winning(position.play(move)) for move in position.legal()]
    return sum(chances) / len(chances) if chances else 0


def cornered(size, pocket, to_move):
    """All x but for the last corner, which leaves few enough games to work out exactly."""
    rows = ["x" * size] * (size - len(pocket)) + [row.rjust(size, "x") for row in pocket]
    return from_rows(*rows, to_move=to_move)


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("size", [4, 8, 12, 19])
@pytest.mark.parametrize("to_move", [0, 1])
def test_playouts_win_as_often_as_uniform_moves_must(version, size, to_move):
    position = cornered(size, ["x...", "....", "..o.", "...o"], to_move)
    chance = chance_of_winning(position)
    assert 0.05 < chance < 0.95
    games = 4000 if version == "python" else 200_000
    tally = on_kernel(version, position).playouts(games, Random(1))
    assert sum(tally.values()) == games
    assert abs(tally[(to_move,)] - games * chance) < 4 * math.sqrt(games * chance * (1 - chance))


def test_a_tally_names_only_those_who_won():
    end = after("b3 d2 a3 d4 b1 d4 b1", size=4)
    assert end.playouts(7, Random(0)) == {(0,): 7}
    assert GAME.start().playouts(0, Random(0)) == {}


@pytest.mark.skipif(not C_PATHS or sys.platform != "linux", reason="needs C, and Linux's CPU list")
def test_the_path_follows_the_cpu():
    flags = set(Path("/proc/cpuinfo").read_text(encoding="utf-8").split())
    small = "BMI2" if "bmi2" in flags else "portable"
    large = "AVX2" if {"bmi2", "avx2"} <= flags else "portable"
    assert [kernel_for("fastest", size).path_name for size in (8, 9)] == [small, large]
    assert [kernel_for("portable", size).path_name for size in (8, 9)] == ["portable"] * 2


@pytest.mark.parametrize(("setting", "native"), [("1", False), ("", bool(C_PATHS))])
def test_c_runs_unless_python_is_forced(setting, native):
    script = (
        "import kaboard; game = kaboard.load_game('boomboom');"
        "print(game.native, type(game.start().kernel).__name__ != 'PythonKernel')"
    )
    environment = {**os.environ, "KABOARD_PURE_PYTHON": setting}
    output = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert output.split() == [str(native)] * 2


@seeded
@given(positions())
def test_either_sides_moves_are_counted(position):
    board, _ = as_plain(position)
    for seat, player in enumerate("xo"):
        assert position.count_moves(seat) == len(plain.legal(board, player))


def test_positions_are_equal_whatever_led_to_them():
    one, transposed = after("a1 h8 c1 f8"), after("c1 f8 a1 h8")
    assert one == transposed and hash(one) == hash(transposed)
    assert one != from_rows(*one.view(None)["board"], to_move=1)
    assert after("a1", size=7) != after("a1", size=8)
