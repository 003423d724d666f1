"""SQL functions for the migrations that must look inside packed events.

They describe old formats, which never change, and so they use nothing of the core.
"""

import re
import sqlite3
from typing import Any

import msgpack

_CLOSE_REASONS = {
    "everyone left": "everyone_left",
    "the host closed it": "host",
    "its players were banned": "banned",
    "nobody came back": "deserted",
    "its tournament ended": "tournament_ended",
    "neither player came": "no_show",
}
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError)


def add_functions(database: sqlite3.Connection) -> None:
    database.create_function("table_event_as_facts", 4, _table_event_as_facts, deterministic=True)


def _table_event_as_facts(
    kind: str, fields: bytes, seatings: str | None, reserved: str | None
) -> bytes:
    """An event of format 1 or 2 without its names and sentences. A damaged one is left as it is.

    `seatings` has the table's `Seated` events in order, in hexadecimal, and `reserved` has the name
    that each seat was kept for. Both are separated by commas.
    """
    try:
        event = msgpack.unpackb(fields)
        if kind == "Seated":
            event[2] = event[2] if event[1] is None else ""
        elif kind == "Closed":
            event = _closed(event[0], (reserved or "").casefold().split(","))
        else:
            seated = [msgpack.unpackb(bytes.fromhex(it)) for it in (seatings or "").split(",")]
            event = _ended({seat: name for seat, _, name, _ in seated}, *event)
    except _DAMAGE:
        return fields
    return bytes(msgpack.packb(event))


def _closed(why: str, reserved: list[str]) -> list[Any]:
    if why in _CLOSE_REASONS:
        return [_CLOSE_REASONS[why]]
    name, _, words = why.casefold().partition(" ")
    reason = {"declined the invitation": "declined", "can't come": "cannot_come"}[words]
    return [reason, reserved.index(name) if name in reserved else None]


def _ended(
    names: dict[int, str],
    reason: str,
    winners: list[int],
    text: str,
    clocks: object,
    scores: object = (),
    gave_up: Any = (),
) -> list[Any]:
    if gave_up:
        text = re.sub(r" [\w-]+( \(player\))?( and [^.]+)? had given up\.$", "", text)
    template = _with_placeholders(text, names)
    if reason in ("rules", "agreed"):
        return [reason, winners, template * (reason == "rules"), clocks, scores, gave_up]
    named = re.match(r"\{(\d+)\}", template)
    losers = [seat for seat in sorted(names) if seat not in winners]
    loser = int(named[1]) if named and int(named[1]) in losers else losers[0]
    return [reason, winners, "", clocks, scores, gave_up, loser]


def _with_placeholders(text: str, names: dict[int, str]) -> str:
    """A name may be followed by `(player)`, and one that seats share by the seat's number."""
    seats: dict[str, int] = {}
    for seat, name in names.items():
        is_shared = [*names.values()].count(name) > 1
        for shown in (name, f"{name} (player)"):
            seats.setdefault(shown, seat)
            if is_shared:
                seats[f"{shown} {seat + 1}"] = seat
    spellings = "|".join(map(re.escape, sorted(seats, key=len, reverse=True)))
    return re.sub(rf"(?<![\w-])(?:{spellings})(?![\w-])", lambda it: f"{{{seats[it[0]]}}}", text)
