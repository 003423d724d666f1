"""Each C function against its Python twin, on states from random games."""

import functools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kaboard_detonator import playouts, rules
from kaboard_detonator.blast import blast
from kaboard_detonator.board import EVERYWHERE
from kaboard_detonator.computer import planner
from kaboard_detonator.native import KERNEL
from kaboard_detonator.state import NO_CARDS, Player
from kaboard_detonator.weights import BEGINNER, EXPERT, STEADY, Features, Weights
from tests.plugins.detonator.support import player, random_game, situation

pytestmark = pytest.mark.skipif(KERNEL is None, reason="the C kernel is not in use")


@functools.cache
def states_of_game(seed):
    return [history.position.state for history in random_game(seed)]


@st.composite
def states(draw, rolled=False):
    """Long games never happen at random, so half the time the deck has just run out."""
    game = [s for s in states_of_game(draw(st.integers(0, 59))) if s.dice or not rolled]
    state = game[draw(st.randoms(use_true_random=True)).randrange(len(game))]
    if draw(st.booleans()):
        discard = tuple(map(sum, zip(state.deck, state.discard, strict=True)))
        return state._replace(deck=NO_CARDS, discard=discard)
    return state


seeds = st.integers(0, 2**62)
masks = st.integers(0, EVERYWHERE)
sparse_masks = st.builds(lambda a, b, c: a & b & c, masks, masks, masks)
features = st.builds(Features, *[st.integers(-1500, 1500)] * len(Features()))
weights = st.sampled_from([EXPERT, STEADY, BEGINNER]) | st.builds(Weights, features, features)


@settings(max_examples=200)
@given(states(), st.tuples(*[sparse_masks] * 5), masks, masks)
def test_blast(state, bombs, coins, spikes):
    state = state._replace(bombs=bombs, coins=coins, spikes=spikes)
    assert KERNEL.blast(state) == blast(state)


@settings(max_examples=150)
@given(states(), st.integers(0, 2**64 - 1), st.integers(0, 5))
def test_playouts(state, seed, count):
    assert KERNEL.playouts(state, seed, count) == playouts.playouts(state, seed, count)


@settings(max_examples=120)
@given(states(rolled=True), weights, st.sampled_from([1, 1, 2, 8]), st.integers(1, 32))
def test_plans(state, weights, width, count):
    state = state._replace(points=min(state.points, 4)) if width == 8 else state
    assert KERNEL.plans(state, weights, width, count) == planner.plans(state, weights, width, count)


@settings(max_examples=60)
@given(states(), st.tuples(weights, weights), st.integers(0, 3), seeds, st.integers(1, 2))
def test_rollouts(state, sides, turns, seed, count):
    job = state, sides, turns, range(seed, seed + count)
    assert KERNEL.rollouts(*job) == planner.rollouts(*job)


@pytest.mark.parametrize("seed", range(2))
def test_rollouts_of_whole_games(seed):
    job = states_of_game(seed)[0], (EXPERT, STEADY), 999, range(seed, seed + 1)
    assert KERNEL.rollouts(*job) == planner.rollouts(*job)


def test_the_longest_and_widest_plans_fit_their_arrays():
    state = situation(player("c3", bombs=5, spikes=5), player("e5")).state
    spendthrift = Weights(Features(bombs=-9, spikes=-9, mobility=1), Features(shelter=5))
    plans = KERNEL.plans(state, spendthrift, 8, 500)
    assert max(len(plan.steps) for plan in plans) == 8
    for plan in plans:
        after = state
        for step in plan.steps:
            assert step in rules.legal_steps(after)
            after = rules.take_step(after, step)


@pytest.mark.parametrize(
    "damage",
    [
        {"players": (Player(),) * 3},
        {"players": (Player(at=25),) * 2},
        {"seat": 2},
        {"points": 9},
        {"dice": (5, 1)},
        {"detonator": 7},
        {"rounds": 6},
        {"deck": NO_CARDS},
    ],
)
def test_an_impossible_state_never_reaches_c(damage):
    state = situation(player("a1"), player("e5")).state._replace(**damage)
    with pytest.raises(ValueError, match="no game of Detonator can reach"):
        KERNEL.playouts(state, 0, 1)


@pytest.mark.parametrize("detonator", range(1, 21))
def test_the_twins_agree_on_the_odds_of_every_detonator(detonator):
    players = player("a1"), player("b1"), player("c1"), player("a2")
    facts = {"bombs": {"a1": "ces"}, "spikes": ["b2", "d1", "c2", "a3"], "dice": [1, 1]}
    state = situation(*players, **facts, detonator=detonator, variant={"detonator": 20}).state
    assert KERNEL.plans(state, EXPERT, 1, 1) == planner.plans(state, EXPERT, 1, 1)
