"""Each side's winning chance, with a draw as half a win."""

import math
import statistics
from itertools import product

from kaboard_detonator import rules
from kaboard_detonator.board import HOLE, SQUARES
from kaboard_detonator.computer.judge import judge
from kaboard_detonator.computer.levels import ENGINE
from kaboard_detonator.moves import Plan
from kaboard_detonator.state import DIE_FACES, State
from kaboard_detonator.weights import CHANCES, EXPERT, LOG_ODDS, STEADY

_SHORTLIST = 4


def winning_chance(state: State, side: int) -> float:
    """In mid-turn, it supposes that the rest of the turn is played well."""
    if state.dice:
        state = rules.play_turn(state, best_plan(state).steps)
    if rules.is_decided(state):
        winner = rules.winning_side(state)
        return 0.5 if winner is None else float(winner == side)
    if state.cards.count(HOLE) == len(SQUARES) and state.rounds == state.variant.blasts:
        return 0.5
    if state.short_turn:  # the weights expect a whole turn to come
        rolls = product(range(1, DIE_FACES + 1), repeat=2)
        return statistics.fmean(winning_chance(rules.roll(state, *dice), side) for dice in rolls)
    waiting = 1 - state.seat % 2
    lead = judge(state, waiting, CHANCES[len(state.players)]) / LOG_ODDS
    chance = (1 + math.tanh(lead / 2)) / 2  # the logistic function, in a form that can't overflow
    return chance if side == waiting else 1 - chance


def best_plan(state: State) -> Plan:
    """The fitted weights rate sound play well, but reward some odd play, so they only choose."""
    plans = ENGINE.plans(state, EXPERT, 1, _SHORTLIST) + ENGINE.plans(state, STEADY, 1, 1)
    return max(plans, key=lambda p: winning_chance(rules.play_turn(state, p.steps), state.seat % 2))
