"""The method that tells a game move by move."""

from dataclasses import dataclass

from kaboard.api import CHANCE
from kaboard.core.tables.table import Table
from kaboard.feeds.caller import Caller
from kaboard.methods.catalogue import method
from kaboard.protocol.errors import Refusal
from kaboard.protocol.tables import LogLine
from kaboard.records.text import plain

MOST_LINES = 200


@dataclass
class Narrating:
    @method()
    def log(
        self, caller: Caller, table: Table, since: int | None = None, until: int | None = None
    ) -> list[LogLine]:
        if min(since or 0, until or 0) < 0:
            raise Refusal("bad_request", "since and until are plies, from 0")
        shown = table.committed
        if shown.showing is None:
            return []
        history = shown.history if until is None else shown.history.at(until)
        since, seat = max(since or 0, history.ply - MOST_LINES), shown.seat_for(caller.player_id)
        told = zip(history.steps(since), history.log(seat, shown.labels, since), strict=True)
        return [
            {
                "ply": ply,
                "seat": None if before.to_move == CHANCE else before.to_move,
                "move": before.disclose(move, seat),
                "text": plain(sentence),
            }
            for ply, ((before, move), sentence) in enumerate(told, start=since + 1)
        ]
