"""How a table ended, in sentences. They are made from its events each time, and never stored."""

import re
from typing import Literal

from kaboard.core.people.names import shown_name
from kaboard.core.tables.events import CloseReason, Ended, Reason, TableSpec
from kaboard.core.tables.state import TableState, labels_of

STAND_IN = "medium"
"""The level that takes a seat which was given up."""


Outcome = Literal["won", "lost", "drawn", "none"]

_FORFEITS: dict[Reason, str] = {
    "resign": "{name} resigned.",
    "time": "{name} ran out of time.",
    "abandoned": "{name} left the game.",
}
_CLOSINGS: dict[CloseReason, str] = {
    "everyone_left": "everyone left",
    "expired": "nobody joined before its players had been away too long",
    "declined": "{name} declined the invitation",
    "cannot_come": "{name} can't come",
    "host": "the host closed it",
    "banned": "its players were banned",
    "deserted": "nobody came back",
    "tournament_ended": "its tournament ended",
    "no_show": "neither player came",
    "bot_left": "a bot went away",
}


def placeholders(seat_count: int) -> list[str]:
    """What a game is given in place of names, to make the `template` of an ending."""
    return [f"{{{seat}}}" for seat in range(seat_count)]


def ending_text(spec: TableSpec, state: TableState, ending: Ended) -> str:
    sitters, names = state.sitters, state.labels
    if ending.gave_up:  # a list of past games skips `HandedOver`, so quitters still have seats
        names = labels_of(
            it._replace(name=STAND_IN) if it and it.seat in ending.gave_up else it for it in sitters
        )
    if ending.loser is None:
        by_placeholder = dict(zip(placeholders(len(names)), names, strict=True))
        text = re.sub(r"\{\d+\}", lambda it: by_placeholder.get(it[0], it[0]), ending.template)
        text = "The players agreed to a draw." if ending.reason == "agreed" else text
    else:
        losers = spec.team_of(ending.loser)
        others = " and ".join(name for seat, name in enumerate(names) if seat not in losers)
        if others and not ending.winners:
            text = f"{names[ending.loser]} ran out of time, but {others} could not have won."
        else:
            text = _FORFEITS[ending.reason].format(name=names[ending.loser])
    quitters = (shown_name(seated.name) for seat in ending.gave_up if (seated := sitters[seat]))
    if gave_up := " and ".join(dict.fromkeys(quitters)):
        return f"{text} {gave_up} had given up."
    return text


def closing_text(spec: TableSpec, state: TableState) -> str:
    """Why a table was closed, as the end of a sentence. It is empty if it wasn't."""
    if (closing := state.closing) is None:
        return ""
    seat = closing.seat
    name = None if seat is None else state.labels[seat] or spec.reserved[seat]
    return _CLOSINGS[closing.reason].format(name=name or "someone")


def outcome_for(player_id: int, state: TableState) -> Outcome:
    """It is `none` with no result, for a watcher, and for someone who played on both sides."""
    seats = [it.seat for it in state.sitters if it and it.player_id == player_id]
    if (ending := state.ending) is None or not seats:
        return "none"
    outcomes = {_outcome_at(seat, state, ending) for seat in seats}
    return outcomes.pop() if len(outcomes) == 1 else "none"


def all_lost(state: TableState, ending: Ended) -> bool:
    """A cooperative or solo game has nobody to draw with."""
    return state.has_one_side and not ending.winners


def _outcome_at(seat: int, state: TableState, ending: Ended) -> Outcome:
    if seat in ending.gave_up or all_lost(state, ending):
        return "lost"
    if not ending.winners:
        return "drawn"
    return "won" if seat in ending.winners else "lost"
