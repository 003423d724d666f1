"""A state as plain data and back, and a view as numbers: a stack of 5x5 planes."""

from kaboard.api import CHANCE, Encoding, View
from kaboard_detonator.blast import hit_by
from kaboard_detonator.board import (
    KINDS,
    NAMES,
    SIDE,
    SPOTS,
    SQUARES,
    mask_of,
    members,
    names_of,
    squares_with,
)
from kaboard_detonator.moves import ALL_MOVES
from kaboard_detonator.state import (
    HAND_LIMIT,
    MAX_POINTS,
    USUAL,
    Player,
    State,
    Variant,
    first_state,
)


def write_view(state: State, to_move: int | None) -> View:
    view: View = {
        "cards": [state.cards[start : start + SIDE] for start in SQUARES[::SIDE]],
        "coins": names_of(state.coins),
        "spikes": names_of(state.spikes),
        "bombs": {NAMES[square]: state.spots_at(square) for square in members(state.mined)},
        "players": [{**player._asdict(), "at": NAMES[player.at]} for player in state.players],
        "dice": state.dice and list(state.dice),
        "points": state.points,
        "detonator": state.detonator,
        "rounds": state.rounds,
        "deck": dict(zip(KINDS, state.deck, strict=True)),
        "discard": dict(zip(KINDS, state.discard, strict=True)),
        "to_move": to_move,
    }
    if to_move == CHANCE:
        view["next"] = state.seat
    if state.variant != USUAL:
        view["variant"] = state.variant.changes
    if state.short_turn:
        view["short_turn"] = True
    if state.variant.coins_break_ties:
        view["last_coin"] = state.last_coin
    return view


def read_view(view: View) -> State:
    bombs, dice = view["bombs"], view["dice"]
    return State(
        players=tuple(Player(**{**p, "at": NAMES.index(p["at"])}) for p in view["players"]),
        cards="".join(view["cards"]),
        coins=mask_of(view["coins"]),
        spikes=mask_of(view["spikes"]),
        bombs=tuple(mask_of(name for name in bombs if spot in bombs[name]) for spot in SPOTS),
        seat=view.get("next", view["to_move"]) or 0,
        dice=(dice[0], dice[1]) if dice else None,
        points=view["points"],
        detonator=view["detonator"],
        rounds=view["rounds"],
        deck=tuple(view["deck"][kind] for kind in KINDS),
        discard=tuple(view["discard"][kind] for kind in KINDS),
        variant=Variant(**view.get("variant", {})),
        short_turn=view.get("short_turn", False),
        last_coin=view.get("last_coin"),
    )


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
