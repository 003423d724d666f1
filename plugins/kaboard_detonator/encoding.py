"""A view as numbers: a stack of 5x5 planes, from one seat's point of view."""

from kaboard.api import Encoding, View
from kaboard_detonator.blast import hit_by
from kaboard_detonator.board import FULL_DECK, KINDS, SIDE, SQUARES, squares_with
from kaboard_detonator.moves import ALL_MOVES
from kaboard_detonator.state import FULL_DETONATOR, HAND_LIMIT, MAX_POINTS, ROUNDS, Player, State
from kaboard_detonator.views import read_view

_MOST_COINS = 30
"""All five coin cards could come up in each of six deals."""


def encoding_for(players: int) -> Encoding:
    blank = State((Player(),) * players)
    planes = len(_masks(blank, 0)) + len(_fractions(blank, 0))
    return Encoding(ALL_MOVES, (planes, SIDE, SIDE), _observe)


def _observe(view: View, seat: int) -> list[float]:
    state = read_view(view)
    return [
        *(float(mask >> square & 1) for mask in _masks(state, seat) for square in SQUARES),
        *(fraction for fraction in _fractions(state, seat) for _ in SQUARES),
    ]


def _masks(state: State, seat: int) -> list[int]:
    return [
        *(squares_with(state.cards, kind) for kind in KINDS),
        state.coins,
        state.spikes,
        *state.bombs,
        hit_by(state.bombs),
        *(player.alive << player.at for player in _from_seat(state, seat)),
    ]


def _fractions(state: State, seat: int) -> list[float]:
    fractions = [
        float(state.dice is not None and state.seat == seat),
        state.points / MAX_POINTS,
        max(state.detonator_after_turn, 0) / FULL_DETONATOR,
        state.rounds / ROUNDS,
        *(left / total for left, total in zip(state.deck, FULL_DECK, strict=True)),
    ]
    for _, bombs, spikes, coins, _ in _from_seat(state, seat):
        fractions += [bombs / HAND_LIMIT, spikes / HAND_LIMIT, coins / _MOST_COINS]
    return fractions


def _from_seat(state: State, seat: int) -> tuple[Player, ...]:
    return state.players[seat:] + state.players[:seat]
