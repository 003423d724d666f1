"""The ways to play the rest of a turn."""

import heapq
import itertools
from collections.abc import Iterator

from kaboard_detonator import rules
from kaboard_detonator.board import NEIGHBOURS, entry_cost
from kaboard_detonator.moves import Step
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
