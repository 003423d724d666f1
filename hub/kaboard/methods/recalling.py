"""Methods that look back: records, earlier positions, past games and ratings."""

from dataclasses import dataclass

from kaboard.api import CHANCE, KaboardError
from kaboard.core.archive import Archive
from kaboard.core.people.sanctions import Sanctions
from kaboard.core.runtime import Runtime, patiently
from kaboard.core.tables.events import StoredTable
from kaboard.core.tables.rebuilding import Unusable, bare_state
from kaboard.core.tables.table import Table
from kaboard.core.tables.transcript import date_of, moves_told, table_record
from kaboard.feeds.caller import Caller
from kaboard.feeds.scenes import Scenes
from kaboard.feeds.states import result_of
from kaboard.methods.catalogue import method
from kaboard.protocol.errors import Refusal
from kaboard.protocol.lobby import Ranked
from kaboard.protocol.tables import Moment, PastGame
from kaboard.records.formats import write_game
from kaboard.records.record import replay_record
from kaboard.registry import Registry

HISTORY_PAGE = 20
TOP_COUNT = 50


@dataclass
class Recalling:
    registry: Registry
    archive: Archive
    sanctions: Sanctions
    scenes: Scenes
    runtime: Runtime

    @method(even_shelved=True)
    async def record(self, caller: Caller, table: Table, format: str | None = None) -> str:
        shown = table.committed
        told = moves_told(table, shown.seat_for(caller.player_id), self.archive)
        record = table_record(table.spec, shown, await patiently(told, self.runtime))
        if format is None:
            return record
        # Going by way of the record, no format can tell more than the caller may know.
        return await self.runtime.offload(lambda: self._rewritten(record, format))

    @method()
    def scene(self, caller: Caller, table: Table, ply: int | None = None) -> Moment:
        latest = table.committed.history
        if ply is not None and not 0 <= ply <= latest.ply:
            raise Refusal("bad_request", f"ply must be from 0 to {latest.ply}")
        stops = [history for history in latest.backwards() if history.to_move != CHANCE]
        stops.reverse()
        wanted = latest.ply if ply is None else ply
        index = next(index for index, stop in enumerate(stops) if stop.ply >= wanted)
        seat = table.committed.seat_for(caller.player_id)
        return {
            "ply": stops[index].ply,
            "previous": stops[index - 1].ply if index else None,
            "next": None if stops[index] is latest else stops[index + 1].ply,
            "plies": latest.ply,
            "scene": self.scenes.scene(table, stops[index], seat, caller.scenes or "full"),
        }

    @method()
    async def history(self, caller: Caller, before: int | None = None) -> list[PastGame]:
        below = 2**62 if before is None else before
        finished = self.archive.finished_tables_of(caller.player_id, below, HISTORY_PAGE)
        return await patiently(filter(None, map(_past_game, finished)), self.runtime)

    @method()
    def top(self, caller: Caller, game: str, kind: str | None = None) -> list[Ranked]:
        if kind not in (None, "bot", "human"):
            raise Refusal("bad_request", "kind must be bot or human")
        humans = None if kind is None else kind == "human"
        return [
            {"name": best.name, "kind": best.kind, "rating": best.points, "games": best.games}
            for best in self.archive.top(self.registry.find(game).name, TOP_COUNT, humans)
            if not self.sanctions.applies("unlist", best.name)
        ]

    def _rewritten(self, record: str, name: str) -> str:
        try:
            return write_game(replay_record(record, self.registry.find), name)
        except KaboardError as error:
            raise Refusal("bad_request", str(error)) from None


def _past_game(stored: StoredTable) -> PastGame | None:
    """None if its log is damaged, which must not hide the player's other games."""
    try:
        spec, ended = stored.spec, bare_state(stored)
    except Unusable:
        return None
    return {
        "table": spec.number,
        "game": spec.terms.game,
        "options": spec.terms.options,
        "date": date_of(spec),
        "players": ended.names,
        "result": result_of(ended),
    }
