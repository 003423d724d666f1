"""Methods for opening a table, sitting down and getting up."""

from collections.abc import Sequence
from typing import Any

from kaboard.api import Game
from kaboard.api.option import complete_options
from kaboard.computer.levels import Level, names_a_level
from kaboard.core.clock import TimeControl
from kaboard.core.events import Seated
from kaboard.core.journal import Guest
from kaboard.core.names import checked_name, name_key
from kaboard.core.table import Table
from kaboard.methods.catalogue import Catalogue
from kaboard.methods.chatting import may_speak
from kaboard.methods.session import Session
from kaboard.wire import Packed, Refusal

METHODS = Catalogue()


@METHODS.method()
async def create(
    session: Session,
    game: str,
    options: dict[str, Any] | None = None,
    seat: int | None = None,
    opponents: list[str] | None = None,
    clock: str | None = None,
) -> Packed:
    plugin, complete, control = _terms(session, game, options, clock)
    count = sum(map(len, plugin.teams(complete)))
    own_seat = _checked_seat(seat or 0, count)
    others = [other for other in range(count) if other != own_seat]
    if len(opponents or ()) > len(others):
        raise Refusal("bad_request", f"this game has {count} seats: too few for those opponents")
    wishes = {own_seat: "me", **dict(zip(others, opponents or (), strict=False))}
    return await _open(session, plugin, complete, control, wishes)


@METHODS.method()
async def join(session: Session, table: int, seat: int | None = None) -> Packed:
    return await _join(session, session.hub.lobby.find(table), seat)


@METHODS.method()
async def seek(
    session: Session, game: str, options: dict[str, Any] | None = None, clock: str | None = None
) -> Packed:
    plugin, complete, control = _terms(session, game, options, clock)
    terms = (plugin.name, complete, control)
    matching = [
        table
        for _, table in sorted(session.hub.lobby.open.items())
        if table.spec.terms == terms and table.pending.status == "open"
    ]
    free = [table for table in matching if any(_free_seats(session, table))]
    own = (table for table in free if table.pending.seats_of(session.player_id))
    if found := next(own, None) or next(iter(free), None):
        return await _join(session, found, None)
    return await _open(session, plugin, complete, control, {0: "me"})


@METHODS.method()
async def rematch(session: Session, table: int) -> Packed:
    lobby = session.hub.lobby
    old = lobby.find(table)
    if not old.committed.seats_of(session.player_id):
        raise Refusal("not_allowed", f"you did not play at table {table}")
    if old.committed.status != "over" or old.game is None:
        raise Refusal("not_allowed", "a rematch comes after the game is over")
    seats = [seated for seated in old.committed.seats if seated]
    wishes = {(seated.seat + 1) % len(seats): seated.name for seated in seats}
    for offered in lobby.unfinished.values():
        if not offered.pending.finished and _is_rematch(offered, old, wishes):
            return await _join(session, offered, None)
    return await _open(session, old.game, old.spec.options, old.spec.clock, wishes, table)


@METHODS.method()
def watch(session: Session, table: int) -> Packed:
    hub = session.hub
    found, limit = hub.lobby.find(table), hub.settings.limits.tables_per_player
    if table not in session.watching and len(session.watching) >= limit:
        for number in session.watching.keys() - hub.lobby.unfinished.keys():
            hub.audience.stop_watching(session, number)
        if len(session.watching) >= limit:
            raise Refusal("limit", f"you can watch at most {limit} tables at once")
    state = hub.audience.state(session, found)
    hub.audience.watch(session, table)
    return state


@METHODS.method()
async def leave(session: Session, table: int) -> Packed:
    hub = session.hub
    found = hub.lobby.find(table)
    seats = found.pending.seats_of(session.player_id)
    if seats and found.pending.status == "open":
        hub.referee.unseat(found, seats)
    await hub.journal.settled()
    hub.audience.stop_watching(session, table)
    return hub.audience.state(session, found)


def _terms(
    session: Session, game: str, options: dict[str, Any] | None, clock: str | None
) -> tuple[Game, dict[str, Any], TimeControl | None]:
    plugin = session.hub.registry.find(game)
    control = None if clock is None else TimeControl.parse(clock)
    return plugin, complete_options(plugin.options, options or {}), control


async def _open(
    session: Session,
    game: Game,
    options: dict[str, Any],
    clock: TimeControl | None,
    wishes: dict[int, str],
    rematch_of: int | None = None,
) -> Packed:
    """Open a table. `wishes` say who is to have a seat: `me`, a computer level or a name."""
    hub, account = session.hub, session.me.account
    if len(hub.lobby.unfinished) >= hub.settings.limits.tables:
        raise Refusal("limit", "this hub has as many tables as it allows")
    arrivals, reserved = [], {}
    for seat, wish in wishes.items():
        if name_key(wish) in ("me", name_key(account.name)):
            arrivals.append(Seated(seat, account.id, account.name, account.kind))
        elif names_a_level(wish):
            arrivals.append(Seated(seat, None, str(_level(session, wish)), "computer"))
        else:
            reserved[seat] = checked_name(wish)
    table = hub.lobby.new_table(game, options, clock, reserved)
    table.rematch_of = rematch_of
    await _sit(session, table, arrivals)
    _invite(session, table)
    return hub.audience.state(session, table)


async def _join(session: Session, table: Table, seat: int | None) -> Packed:
    hub, account = session.hub, session.me.account
    number, state = table.spec.number, table.pending
    if seat is not None:
        _checked_seat(seat, len(state.seats))
    own, (kept, anyones) = state.seats_of(account.id), _free_seats(session, table)
    free = kept + anyones
    if own and not state.finished and (seat is None or seat in own):
        await hub.journal.settled()
    elif state.status != "open":
        what = "has finished" if state.finished else "is full; you can watch it"
        raise Refusal("not_allowed", f"table {number} {what}")
    elif own:
        raise Refusal("not_allowed", f"you already have seat {own[0]} at table {number}")
    elif not free or (seat is not None and seat not in free):
        which = "every free seat" if seat is None else f"seat {seat}"
        raise Refusal("not_allowed", f"{which} at table {number} is taken or kept for someone")
    else:
        first = free[0] if seat is None else seat
        chosen = kept if first in kept else [first]
        await _sit(
            session, table, [Seated(s, account.id, account.name, account.kind) for s in chosen]
        )
    return hub.audience.state(session, table)


async def _sit(session: Session, table: Table, arrivals: Sequence[Seated]) -> None:
    hub, player, limit = session.hub, session.me, session.hub.settings.limits.tables_per_player
    if len(player.tables) >= limit:
        raise Refusal("limit", f"you can sit at {limit} tables at once; finish or leave one")
    stored = hub.referee.seat(table, arrivals)
    if not player.is_stored:
        hub.journal.save(Guest(player.account))
    hub.lobby.refile(table)
    await stored
    player.is_stored = True


def _free_seats(session: Session, table: Table) -> tuple[list[int], list[int]]:
    """Those that are kept for the caller, and those that anyone may take."""
    key = name_key(session.me.account.name)
    empty = [(s, name) for s, name in enumerate(table.spec.reserved) if not table.pending.seats[s]]
    kept = [seat for seat, name in empty if name is not None and name_key(name) == key]
    return kept, [seat for seat, name in empty if name is None]


def _is_rematch(table: Table, old: Table, wishes: dict[int, str]) -> bool:
    """A restart forgets `rematch_of`, so an offer is also known by its terms and its names."""
    if table.rematch_of is not None or table.pending.status != "open":
        return table.rematch_of == old.spec.number
    names = [
        name or kept for name, kept in zip(table.pending.names, table.spec.reserved, strict=True)
    ]
    return table.spec.terms == old.spec.terms and dict(enumerate(names)) == wishes


def _checked_seat(seat: int, count: int) -> int:
    if not 0 <= seat < count:
        raise Refusal("bad_request", f"the seats of this game are 0 to {count - 1}")
    return seat


def _level(session: Session, text: str) -> Level:
    level, limit = Level.parse(text), session.hub.settings.limits.think_seconds
    if level.seconds > limit and ":" in text:
        raise Refusal("limit", f"on this hub the computer thinks for at most {limit:g}s a move")
    return level


def _invite(session: Session, table: Table) -> None:
    hub, spec = session.hub, table.spec
    for name in filter(None, spec.reserved):
        player = hub.roster.named(name)
        guest = hub.audience.sessions.get(player.account.id) if player else None
        if guest is not None and guest.push and may_speak(session):
            invitation = {"name": session.me.account.name, "table": spec.number, "game": spec.game}
            guest.notify("invited", invitation)
