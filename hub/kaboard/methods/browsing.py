"""Methods that only look."""

from typing import Any

from kaboard.api import CHANCE
from kaboard.core.records import date_of, table_record
from kaboard.core.referee import history_of
from kaboard.core.state import rebuild
from kaboard.methods.catalogue import Catalogue
from kaboard.methods.scenes import scene_field
from kaboard.methods.session import Session
from kaboard.methods.states import listing, result_map
from kaboard.wire import Packed, Refusal, fields, map_header

METHODS = Catalogue()
HISTORY_PAGE = 20
TOP_COUNT = 50


@METHODS.method()
def tables(session: Session) -> list[dict[str, Any]]:
    hub = session.hub
    return [
        listing(table, hub.audience.sessions)
        for table in hub.lobby.unfinished.values()
        if table.committed_events
    ]


@METHODS.method()
def state(session: Session, table: int) -> Packed:
    return session.hub.audience.state(session, session.hub.lobby.find(table))


@METHODS.method()
def who(session: Session) -> list[dict[str, Any]]:
    players = [other.me for other in session.hub.audience.sessions.values()]
    return [
        {"name": player.account.name, "kind": player.account.kind, "tables": sorted(player.tables)}
        for player in players
    ]


@METHODS.method()
def record(session: Session, table: int) -> str:
    hub = session.hub
    found = hub.lobby.find(table, even_shelved=True)
    shown = found.committed
    if found.shelved_because:
        # Without its plugin nobody can say what is secret, so only a finished game is shown.
        stored = hub.archive.table(table)
        if stored is None or not shown.finished:
            raise Refusal("not_found", found.shelved_because)
        return table_record(found.spec, shown, stored.moves())
    steps = shown.board.history.steps() if shown.board else []
    seat = shown.seat_for(session.player_id)
    moves = [move if shown.finished else before.disclose(move, seat) for before, move in steps]
    return table_record(found.spec, shown, moves)


@METHODS.method()
def scene(session: Session, table: int, ply: int | None = None) -> Packed:
    found = session.hub.lobby.find(table)
    shown = found.committed
    latest = history_of(shown)
    if ply is not None and not 0 <= ply <= latest.ply:
        raise Refusal("bad_request", f"ply must be from 0 to {latest.ply}")
    stops = [h for h in latest.backwards() if h.to_move != CHANCE]
    stops.reverse()
    wanted = latest.ply if ply is None else ply
    index = next(index for index, stop in enumerate(stops) if stop.ply >= wanted)
    seat = shown.seat_for(session.player_id)
    may_move = stops[index] is latest and seat is not None and seat == shown.to_move
    place = {
        "ply": stops[index].ply,
        "previous": stops[index - 1].ply if index else None,
        "next": None if stops[index] is latest else stops[index + 1].ply,
        "plies": latest.ply,
    }
    picture = scene_field(found, stops[index], seat, may_move)
    return Packed(map_header(len(place) + 1) + fields(place) + picture)


@METHODS.method()
def history(session: Session, before: int | None = None) -> list[dict[str, Any]]:
    below = 2**62 if before is None else before
    finished = session.hub.archive.finished_tables_of(session.player_id, below, HISTORY_PAGE)
    return [
        {
            "table": stored.spec.number,
            "game": stored.spec.game,
            "options": stored.spec.options,
            "date": date_of(stored.spec),
            "players": ended.names,
            "result": result_map(ended.ending),
        }
        for stored, ended in ((stored, rebuild(stored, None)) for stored in finished)
    ]


@METHODS.method()
def top(session: Session, game: str) -> list[dict[str, Any]]:
    return session.hub.archive.top(session.hub.registry.find(game).name, TOP_COUNT)
