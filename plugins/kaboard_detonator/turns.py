"""The ways to play the rest of a turn."""

import functools
import heapq
import itertools
from collections.abc import Iterator

from kaboard.api import IllegalMove
from kaboard_detonator import referee, rules
from kaboard_detonator.board import BOMB_BOX, NAMES, NEIGHBOURS, SPIKE_BOX, SQUARES, entry_cost
from kaboard_detonator.moves import Plan, Step
from kaboard_detonator.state import State


def ways(state: State) -> Iterator[tuple[Step, ...]]:
    """The cheapest steps to each state in which the mover can stop, those that lay least first.

    With a full hand there are millions, so each is worked out only when it is asked for.
    """
    order = itertools.count()
    waiting: list[tuple[int, int, int, State, tuple[Step, ...]]] = [(0, 0, next(order), state, ())]
    seen = set()
    while waiting:
        laid, spent, _, before, steps = heapq.heappop(waiting)
        here = rules.take_step(before, steps[-1]) if steps else before
        if (stop := here._replace(points=0)) in seen:
            continue
        seen.add(stop)
        yield steps
        for step in rules.legal_steps(here):
            cost = entry_cost(here.cards[NEIGHBOURS[here.mover.at][step.direction]])
            rank = laid + bool(step.bomb) + step.spike, spent + cost, next(order)
            heapq.heappush(waiting, (*rank, here, (*steps, step)))


def walks(state: State) -> dict[int, tuple[Step, ...]]:
    """The cheapest walk to each card in range, laying nothing.

    Of two that cost the same it takes the one past more boxes, since a full hand never hurts.
    """
    found: dict[int, tuple[Step, ...]] = {}
    order = itertools.count()
    waiting: list[tuple[int, int, int, int, tuple[Step, ...]]] = [
        (0, 0, next(order), state.mover.at, ())
    ]
    blocked = rules.obstacles(state)
    while waiting:
        spent, lacking, _, at, steps = heapq.heappop(waiting)
        if at in found:
            continue
        found[at] = steps
        lacking -= state.cards[at] in (BOMB_BOX, SPIKE_BOX)
        for direction, target in NEIGHBOURS[at].items():
            cost = spent + entry_cost(state.cards[target])
            if cost <= state.points and not blocked >> target & 1 and target not in found:
                walk = (*steps, Step(direction))
                heapq.heappush(waiting, (cost, lacking, next(order), target, walk))
    return found


def without_detours(state: State, plan: Plan) -> Plan:
    """The planner spends spare points freely, which would make a puzzling hint."""
    end = rules.play_turn(state, plan.steps)
    direct = walks(state).get(end.players[state.seat].at)
    if direct is not None and rules.play_turn(state, direct) == end:
        return plan._replace(steps=direct)
    return plan


def far_walk(state: State, target: int) -> tuple[Step, ...]:
    """The walk to a card, or `IllegalMove`. It is empty unless the card is some steps away."""
    at = state.mover.at
    if target == at or target in NEIGHBOURS[at].values():
        return ()
    if walk := walks(state).get(target):
        return walk
    referee.check_open(state, target)
    if longer := walks(state._replace(points=2 * len(SQUARES))).get(target):
        cost = state.points - functools.reduce(rules.take_step, longer, state).points
        raise IllegalMove(f"the walk to {NAMES[target]} costs {cost}, and you have {state.points}")
    raise IllegalMove(f"every way to {NAMES[target]} is blocked")
