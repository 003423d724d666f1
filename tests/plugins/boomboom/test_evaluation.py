"""The learned evaluation: its twins, what it knows, and its training."""

import sys
from random import Random

import pytest
from hypothesis import given

from kaboard_boomboom.board import SIZES, nth_square
from kaboard_boomboom.kernel import WIN, kernel_of, play
from kaboard_boomboom.kernel.evaluation import BUCKETS, INPUTS, LARGEST_WEIGHT, UNITS, Net, net_for
from tests.plugins.boomboom.support import (
    C_PATHS,
    GAME,
    VERSIONS,
    from_rows,
    kernel_for,
    positions,
    random_game,
    seeded,
)

WEIGHTS = (INPUTS * BUCKETS + 1) * UNITS


@pytest.mark.parametrize("path", C_PATHS)
@pytest.mark.parametrize("size", SIZES)
def test_c_and_python_agree_through_whole_games(path, size):
    rng, net = Random(size), net_for(size)
    in_c, in_python = kernel_for(path, size), kernel_for("python", size)
    for position in [*random_game(size, rng), *random_game(size, rng)]:
        pieces = position.own, position.other
        assert in_c.inputs(*pieces) == in_python.inputs(*pieces)
        assert in_c.evaluate(net, *pieces) == in_python.evaluate(net, *pieces)


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("sign", [1, -1])
def test_the_largest_weights_neither_overflow_nor_pass_for_a_proof(version, sign):
    net = Net([LARGEST_WEIGHT] * (WEIGHTS - UNITS) + [sign * LARGEST_WEIGHT] * UNITS)
    assert kernel_for(version, 12).evaluate(net, 0, 0) == sign * (WIN - 1)


@pytest.mark.parametrize("version", VERSIONS)
def test_safe_groups_exposed_groups_and_reserves_are_counted(version):
    position = from_rows(
        "x.x..x..",
        ".x......",
        "........",
        "........",
        "x..o....",
        "........",
        ".....x..",
        "........",
    )
    counts = kernel_for(version, 8).inputs(position.own, position.other)
    assert counts[:4] == [3, 1, 1, 6]


@seeded
@given(positions())
def test_a_mirror_image_has_the_same_chances(position):
    if not position.result:
        rows = position.view(None)["board"]
        for image in (rows[::-1], ["".join(column) for column in zip(*rows, strict=True)]):
            assert from_rows(*image, to_move=position.seat).evaluate(0) == position.evaluate(0)
    assert position.evaluate(0) + position.evaluate(1) == pytest.approx(1)


def share_won(net, rival, size, depth, games):
    """Both sides search alike, from three random moves. A rival of None counts moves."""
    kernel, rng, wins = kernel_of(size), Random(1), 0
    searches = [kernel.search(0, net), kernel.search(0, rival)]
    for game in range(games):
        own = other = played = 0
        while moves := kernel.moves(own, other):
            search = searches[(game + played) % 2]
            search.begin(own, other, depth, -WIN, WIN)
            search.resume(sys.maxsize)
            at_random = nth_square(moves, rng.randrange(moves.bit_count()))
            own, other = play(kernel, own, other, at_random if played < 3 else search.best_square)
            played += 1
        wins += (game + played) % 2
    return wins / games


@pytest.mark.skipif(not GAME.native, reason="slow in Python")
@pytest.mark.parametrize("size", [8, 12])
def test_the_bundled_net_beats_the_count_of_moves(size):
    assert share_won(net_for(size), None, size, depth=2, games=100) >= 0.75


@pytest.mark.skipif(not GAME.native, reason="slow in Python")
def test_a_short_training_is_better_than_none():
    training = pytest.importorskip("kaboard_boomboom.training")
    (untrained, _), *_, (trained, _) = training.train([7], seed=1, rounds=6, positions=3000)
    assert share_won(trained, untrained, 7, depth=1, games=200) >= 0.7
