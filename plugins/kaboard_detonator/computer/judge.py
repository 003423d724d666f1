"""Weighs a state between two turns. This is the twin of `judge.c`.

All of it is whole numbers, so that the twins agree exactly. Odds are in sixteenths.
"""

from collections.abc import Sequence
from operator import mul

from kaboard_detonator import rules
from kaboard_detonator.blast import hit_by
from kaboard_detonator.board import (
    BOMB_BOX,
    BOULDER,
    ROUGH,
    SPIKE_BOX,
    around,
    spread,
    squares_with,
)
from kaboard_detonator.chance import blast_odds
from kaboard_detonator.state import LONGEST_DETONATOR, MAX_POINTS, State
from kaboard_detonator.weights import Features, Weights

WON = 1 << 24
CERTAIN = 16
CRAMPED = 8
ENDGAME = 5
"""A lead in coins counts for more with each of the last so many blasts."""
LONGEST_WAIT = 4

ODDS_OF_AT_LEAST = (16, 16, 16, 15, 13, 10, 6, 3, 1)
"""Of rolling each number of points or more."""
BLAST_ODDS = tuple(
    tuple(round(CERTAIN * blast_odds(left, turns)) for left in range(LONGEST_DETONATOR + 1))
    for turns in range(LONGEST_WAIT + 1)
)
"""Of a blast within 0 to 4 turns, by the detonator."""


def judge(state: State, side: int, weights: Weights) -> int:
    """How good a state is for the side that has just ended its turn."""
    if rules.is_decided(state):
        winner = rules.winning_side(state)
        return 0 if winner is None else WON if winner == side else -WON
    value = 0
    for seat, player in enumerate(state.players):
        if player.alive:
            own = seat % 2 == side
            worth = sum(map(mul, weights.own if own else weights.other, features(state, seat)))
            value += worth if own else -worth
    return value


def features(state: State, seat: int) -> Features:
    player, cards, hit = state.players[seat], state.cards, hit_by(state.bombs)
    bomb_boxes = squares_with(cards, BOMB_BOX)
    open_ground = ~(state.spikes | squares_with(cards, BOULDER))
    reach = _reach(player.at, open_ground & ~state.occupied, squares_with(cards, ROUGH))
    region = spread(reach[-1], open_ground)
    wait = (seat - state.seat) % len(state.players)
    stuck = CERTAIN - _odds_of_reaching(reach, ~hit)
    leads = rules.richer_side(state) == seat % 2
    return Features(
        alive=CERTAIN,
        coins=CERTAIN * player.coins,
        leading=4 * leads * max(ENDGAME + 1 - state.rounds, 1),
        spikes=4 * player.spikes,
        near_coin=_odds_of_reaching(reach, state.coins),
        near_bombs=_odds_of_reaching(reach, bomb_boxes),
        near_spikes=_odds_of_reaching(reach, squares_with(cards, SPIKE_BOX)),
        coins_in_region=CERTAIN * (region & state.coins).bit_count(),
        bombs_in_region=CERTAIN * bool(region & bomb_boxes),
        mobility=reach[4].bit_count(),
        cramped=2 * max(CRAMPED - region.bit_count(), 0),
        bombs=4 * player.bombs,
        shelter=4 * min((reach[4] & ~hit).bit_count(), 4),
        caught=(hit >> player.at & 1) * BLAST_ODDS[wait][state.detonator],
        stuck=stuck,
        stuck_at_blast=stuck * BLAST_ODDS[min(wait + 2, LONGEST_WAIT)][state.detonator] // CERTAIN,
        doomed=CERTAIN * (not region & ~hit),
        shaken_lead=leads * hit.bit_count(),
    )


def _reach(at: int, open_ground: int, rough: int) -> list[int]:
    """The squares that each number of points can reach."""
    reach, earlier_rim = [1 << at], 0
    for _ in range(MAX_POINTS):
        rim = around(reach[-1])
        reach.append(reach[-1] | (rim & ~rough | earlier_rim) & open_ground)
        earlier_rim = rim
    return reach


def _odds_of_reaching(reach: Sequence[int], goals: int) -> int:
    for squares, odds in zip(reach, ODDS_OF_AT_LEAST, strict=True):
        if squares & goals:
            return odds
    return 0
