"""A view as numbers: a stack of 5x5 planes, from one seat's point of view."""

from kaboard.api import Encoding, View
from kaboard_detonator.blast import hit_by
from kaboard_detonator.board import KINDS, SIDE, SQUARES, squares_with
from kaboard_detonator.moves import ALL_MOVES
from kaboard_detonator.state import HAND_LIMIT, MAX_POINTS, Player, State, first_state
from kaboard_detonator.variant import Variant
from kaboard_detonator.views import read_view


def encoding_for(players: int, variant: Variant) -> Encoding:
    blank = first_state((Player(),) * players, variant)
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
    variant = state.variant
    most_coins = max(variant.coin_cards, 1) * (variant.blasts + 1)  # all of them, in every deal
    fractions = [
        float(state.dice is not None and state.seat == seat),
        state.points / MAX_POINTS,
        max(state.detonator_after_turn, 0) / variant.detonator,
        state.rounds / variant.blasts,
        *(left / max(total, 1) for left, total in zip(state.deck, variant.deck, strict=True)),
    ]
    for _, bombs, spikes, coins, _ in _from_seat(state, seat):
        fractions += [bombs / HAND_LIMIT, spikes / HAND_LIMIT, coins / most_coins]
    if variant.coins_break_ties:
        fractions.append(float(state.last_coin == seat % 2))
    return fractions


def _from_seat(state: State, seat: int) -> tuple[Player, ...]:
    return state.players[seat:] + state.players[:seat]
