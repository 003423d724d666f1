"""The computer's levels. Each plans the rest of the turn, and plays that plan's first move."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from kaboard_detonator import rules
from kaboard_detonator.blast import in_danger
from kaboard_detonator.computer import planner
from kaboard_detonator.moves import Plan
from kaboard_detonator.native import KERNEL
from kaboard_detonator.state import State
from kaboard_detonator.weights import BEGINNER, EXPERT, STEADY

ENGINE = KERNEL or planner

LAPSE_ODDS = 0.5
"""How often `easy` picks blindly among those of its few best plans that end on a safe card."""
LAPSE_CHOICES = 8
WIDTH = 8
CANDIDATES = 32
EFFORTS = (64, 256, 1024, 4096, 16384)
"""Rollouts for each stage of a contest. `hard` holds one contest after another."""
CONVINCING_EFFORT = 1024
ROLLOUTS_IN_A_SLICE = 32


def easy(state: State, should_stop: Callable[[], bool], rng: Random) -> Plan:
    plans = ENGINE.plans(state, BEGINNER, 1, LAPSE_CHOICES, should_stop)
    safe = [plan for plan in plans if _ends_safely(state, plan)] or plans[:1]
    return rng.choice(safe) if rng.random() < LAPSE_ODDS else safe[0]


def _ends_safely(state: State, plan: Plan) -> bool:
    after = rules.play_turn(state, plan.steps)
    return after.players[state.seat].alive and not in_danger(after, state.seat)


def medium(state: State, should_stop: Callable[[], bool], rng: Random) -> Plan:
    return ENGINE.plans(state, STEADY, 1, 1, should_stop)[0]


def hard(state: State, should_stop: Callable[[], bool], rng: Random) -> Plan:
    """Think harder and harder, until time is up or two long thoughts agree."""
    (best,) = ENGINE.plans(state, EXPERT, 1, 1, should_stop)
    candidates = ENGINE.plans(state, EXPERT, WIDTH, CANDIDATES, should_stop)
    best = max(best, candidates[0], key=lambda plan: plan.value)
    for effort in EFFORTS:
        winner = contest(state, candidates, effort, should_stop, rng)
        if winner is None:
            break
        if effort >= CONVINCING_EFFORT and winner.first_move == best.first_move:
            return winner
        best = winner
    return best


LEVELS = {"easy": easy, "medium": medium, "hard": hard}


@dataclass(slots=True)
class _Entrant:
    plan: Plan
    outcome: State
    score: int = 0


def contest(
    state: State, plans: Sequence[Plan], effort: int, should_stop: Callable[[], bool], rng: Random
) -> Plan | None:
    """Play each plan on under the same dice, drop the worse half, and repeat. None if stopped."""
    entrants = [_Entrant(plan, rules.play_turn(state, plan.steps)) for plan in plans]
    sign = -1 if state.seat % 2 else 1
    while len(entrants) > 1:
        first_seed = rng.getrandbits(62)
        seeds = range(first_seed, first_seed + max(effort // len(entrants), 1))
        for start in range(0, len(seeds), ROLLOUTS_IN_A_SLICE):
            for entrant in entrants:
                entrant.score += sign * ENGINE.rollouts(
                    entrant.outcome,
                    (EXPERT, EXPERT),
                    len(state.players),
                    seeds[start : start + ROLLOUTS_IN_A_SLICE],
                    should_stop,
                )
                if should_stop():
                    return None
        entrants.sort(key=lambda entrant: -entrant.score)
        del entrants[(len(entrants) + 1) // 2 :]
    return entrants[0].plan
