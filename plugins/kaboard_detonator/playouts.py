"""Whole games of uniformly random moves. This is the twin of `playouts.c`."""

from kaboard.api import KernelRandom
from kaboard_detonator import rules
from kaboard_detonator.state import State


def playouts(state: State, seed: int, count: int) -> list[int]:
    """The wins of each side, then the draws."""
    below = KernelRandom(seed).below
    tally = [0, 0, 0]
    for _ in range(count):
        side = rules.winning_side(_play_out(state, below))
        tally[2 if side is None else side] += 1
    return tally


def _play_out(state: State, below: rules.Below) -> State:
    while not rules.is_decided(state):
        if not state.dice:
            state = rules.roll(rules.random_deal(state, below), *rules.random_dice(below))
        steps = rules.legal_steps(state)
        pick = below(len(steps) + 1)
        state = rules.take_step(state, steps[pick]) if pick < len(steps) else rules.end_turn(state)
    return state
