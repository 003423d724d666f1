"""Plans whole turns, and plays games on with them. This is the twin of `planner.c`.

With a full hand a turn can be played in billions of ways. The planner keeps only the few best
ways of standing on each square with each number of points left, and extends those. So it visits
every square in reach, and its work grows with the points rather than exponentially.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from kaboard.api import KernelRandom
from kaboard_detonator import rules
from kaboard_detonator.board import SQUARES
from kaboard_detonator.computer.judge import WON, judge
from kaboard_detonator.moves import Plan, Step
from kaboard_detonator.state import State
from kaboard_detonator.weights import Weights

CERTAIN_WIN = 1000
HALF_WON = 4000
"""The judge's value at which a side is taken to be halfway from level to a certain win."""


class _Way(NamedTuple):
    state: State
    plan: Plan


def plans(
    state: State,
    weights: Weights,
    width: int,
    count: int,
    should_stop: Callable[[], bool] = lambda: False,
) -> list[Plan]:
    """Up to `count` ways to play the turn, best first. `width` ways are kept for each square."""
    best: list[_Way] = []
    for way in _ways(state, weights, width):
        _offer(best, count, way)
        if should_stop():
            break
    return [way.plan for way in best]


def rollouts(
    state: State,
    sides: tuple[Weights, Weights],
    turns: int,
    seeds: range,
    should_stop: Callable[[], bool] = lambda: False,
) -> int:
    """The sum of the first side's prospects after `turns` planned turns, once for each seed.

    A seed fixes the dice whatever is dealt, so that plans can be compared under the same luck.
    The sum means nothing once `should_stop` is true.
    """
    return sum(_rollout(state, sides, turns, seed, should_stop) for seed in seeds)


def _ways(state: State, weights: Weights, width: int) -> Iterator[_Way]:
    table: defaultdict[tuple[int, int], list[_Way]] = defaultdict(list)

    def enter(state: State, steps: tuple[Step, ...]) -> None:
        value = judge(rules.end_turn(state), state.seat % 2, weights)
        _offer(table[state.points, state.mover.at], width, _Way(state, Plan(value, steps)))

    enter(state, ())
    for points in range(state.points, -1, -1):
        for square in SQUARES:
            for way in table.get((points, square), ()):
                yield way
                for step in rules.legal_steps(way.state):
                    enter(rules.take_step(way.state, step), (*way.plan.steps, step))


def _offer(shortlist: list[_Way], capacity: int, way: _Way) -> None:
    """Plans of equal value on one square are nearly always one plan in two orders."""
    value = way.plan.value
    ahead = [kept for kept in shortlist if kept.plan.value >= value]
    if not any(k.plan.value == value and k.state.mover.at == way.state.mover.at for k in ahead):
        shortlist.insert(len(ahead), way)
        del shortlist[capacity:]


def _rollout(
    state: State,
    sides: tuple[Weights, Weights],
    turns: int,
    seed: int,
    should_stop: Callable[[], bool],
) -> int:
    dice, cards = KernelRandom(seed).below, KernelRandom(~seed).below
    side = 1 - state.seat % 2
    for _ in range(turns):
        if rules.is_decided(state) or should_stop():
            break
        if not state.dice:
            state = rules.roll(rules.random_deal(state, cards), *rules.random_dice(dice))
        side = state.seat % 2
        (plan,) = plans(state, sides[side], 1, 1, should_stop)
        state = rules.play_turn(state, plan.steps)
    value = judge(state, side, sides[side])
    size = abs(value)
    sureness = CERTAIN_WIN if size == WON else CERTAIN_WIN * size // (size + HALF_WON)
    return sureness if (value > 0) == (side == 0) else -sureness
