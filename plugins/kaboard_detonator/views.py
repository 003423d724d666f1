"""A state as plain data, and back."""

from kaboard.api import CHANCE, View
from kaboard_detonator.board import KINDS, NAMES, SIDE, SPOTS, SQUARES, mask_of, members, names_of
from kaboard_detonator.state import Player, State
from kaboard_detonator.variant import USUAL, Variant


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
