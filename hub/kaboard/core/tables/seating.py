"""Opening a table, sitting down and getting up.

Each method works on pending states: await `Journal.settled` before showing what it returns.
"""

from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import islice
from typing import NamedTuple

from kaboard.api.game import has_secrets
from kaboard.computer.levels import Level, names_a_level
from kaboard.core.people.names import checked_name, name_key
from kaboard.core.people.roster import Roster
from kaboard.core.runtime import Runtime
from kaboard.core.signals import Signal
from kaboard.core.tables.events import (
    Closed,
    Event,
    Expected,
    Moved,
    Seated,
    StartedWithGuest,
    Unseated,
)
from kaboard.core.tables.index import TableIndex
from kaboard.core.tables.invitations import kept_seats, unused_tokens
from kaboard.core.tables.ledger import Ledger
from kaboard.core.tables.ratings import Ratings
from kaboard.core.tables.table import Table
from kaboard.core.tables.terms import Terms
from kaboard.core.tables.views import Views
from kaboard.protocol.errors import Refusal
from kaboard.records.history import History
from kaboard.registry import Registry
from kaboard.settings import Limits

ANYONE = ""
"""The wish for a seat that stays open."""
MOST_OFFERED = 20


class Invited(NamedTuple):
    name: str
    player_id: int | None
    """None if nobody has the name yet."""


Occupant = int | Level | Invited
"""A player's id, the computer, or someone to keep the seat for."""


class Seating:
    def __init__(
        self,
        limits: Limits,
        registry: Registry,
        roster: Roster,
        tables: TableIndex,
        ledger: Ledger,
        ratings: Ratings,
        runtime: Runtime,
    ) -> None:
        self.invitations: Signal[int, Table] = Signal()
        """A player has opened a table, still pending, that keeps seats for others."""
        self._limits = limits
        self._registry = registry
        self._roster = roster
        self._tables = tables
        self._ledger = ledger
        self._ratings = ratings
        self._runtime = runtime

    def open(
        self, terms: Terms, occupants: Mapping[int, Occupant], start: History | None = None
    ) -> Table:
        """Open a table with these occupants by seat. Players needn't be here to be seated."""
        if len(self._tables.unfinished) >= self._limits.tables:
            raise Refusal("limit", "there is no room for another table just now")
        kept = {seat: who for seat, who in occupants.items() if isinstance(who, Invited)}
        arrivals = [
            # A player who is at too many tables must not hold up a whole tournament.
            self._seated(seat, who, is_limited=terms.tournament is None)
            for seat, who in occupants.items()
            if not isinstance(who, Invited)
        ]
        invited = {seat: who.player_id for seat, who in kept.items() if who.player_id is not None}
        table = self._tables.new_table(terms, {s: who.name for s, who in kept.items()}, invited)
        table.start = start
        self._sit(table, arrivals)
        for player in filter(None, map(self._roster.by_id.get, invited.values())):
            self._roster.store(player)
        return table

    def create(
        self,
        player_id: int,
        terms: Terms,
        seat: int = 0,
        opponents: Sequence[str] = (),
        partners: Sequence[str] = (),
        fill: str = ANYONE,
        start: History | None = None,
    ) -> Table:
        """Open a table as a player asks.

        `partners` take the seats on the player's side, `opponents` those that are left, in order,
        and `fill` all the rest. `start` is where the opening leads, if the player gave that.
        """
        game = self._registry.games[terms.game]
        teams = game.teams(terms.completed(game).options)
        count = sum(map(len, teams))
        _check_seat(seat, count)
        beside = [other for team in teams if seat in team for other in team if other != seat]
        if len(partners) > len(beside):
            room = "too few seats for those partners" if beside else "no seat for a partner"
            raise Refusal("bad_request", f"with these options, this game has {room}")
        wishes = {seat: "me", **dict(zip(beside, partners, strict=False))}
        others = [other for other in range(count) if other not in wishes]
        if len(opponents) > len(others):
            too_few = f"this game has {count} seats: too few for those opponents"
            raise Refusal("bad_request", too_few)
        wishes |= dict.fromkeys(others, fill) | dict(zip(others, opponents, strict=False))
        occupants = {s: self._occupant(player_id, it) for s, it in wishes.items() if it != ANYONE}
        is_alone = [*occupants.values()] == [player_id] * count
        if start is not None and has_secrets(game, start.position) and not is_alone:
            why = "whoever gives the moves knows this game's secrets, and so must take every seat"
            raise Refusal("not_allowed", why)
        return self._open_and_invite(player_id, terms, occupants, start)

    def join(self, player_id: int, table: Table, seat: int | None = None) -> Table:
        number, state = table.spec.number, table.pending
        if seat is not None:
            _check_seat(seat, len(state.seats))
        own, (kept, anyones) = state.seats_of(player_id), self._free_seats(player_id, table)
        free = kept + anyones
        if own and not state.finished and (seat is None or seat in own):
            return table
        if state.status != "open":
            what = "has finished" if state.finished else "is full; you can watch it"
            raise Refusal("not_allowed", f"table {number} {what}")
        if own:
            raise Refusal("not_allowed", f"you already have seat {own[0]} at table {number}")
        if not free or (seat is not None and seat not in free):
            which = "every free seat" if seat is None else f"seat {seat}"
            raise Refusal("not_allowed", f"{which} at table {number} is taken or kept for someone")
        first = free[0] if seat is None else seat
        self._sit(table, [self._seated(s, player_id) for s in (kept if first in kept else [first])])
        return table

    def join_by_token(self, player_id: int, table: Table, token: str) -> Table:
        """Take the seat that an invitation's link is for, whomever it is kept for."""
        state = table.pending
        if state.seats_of(player_id):
            return table
        seats = [seat for seat, unused in unused_tokens(table, state).items() if unused == token]
        if not seats:
            raise Refusal("not_allowed", "this invitation has been used, or has ended")
        self._sit(table, [self._seated(seats[0], player_id)])
        return table

    def may_join(self, player_id: int, table: Table) -> bool:
        """Whether a connected player could sit down there, as the table is shown."""
        return (
            table.committed.status == table.pending.status == "open"
            and player_id in self._roster.here
            and player_id not in table.pending.people
            and any(self._free_seats(player_id, table))
        )

    def seek(self, player_id: int, terms: Terms) -> Table:
        """Join the oldest open table on these terms whose players are here, or open one."""
        free = [
            table
            for table in self._tables.open.values()
            if table.spec.terms == terms
            and table.pending.status == "open"
            and any(self._free_seats(player_id, table))
            and (player_id in table.pending.people or self._is_attended(table, player_id))
        ]
        if not free:
            return self.open(terms, {0: player_id})
        first = min(free, key=lambda t: (not t.pending.seats_of(player_id), t.spec.number))
        return self.join(player_id, first)

    def waiting(self, player_id: int, game: str) -> list[Table]:
        """The oldest open tables, on any terms, with others here, where the player could sit."""
        tables = (
            table
            for table in self._tables.open.values()
            if table.spec.terms.game == game
            and table.committed.people
            and not table.spec.terms.opening
            and self._is_attended(table, player_id)
            and self.may_join(player_id, table)
        )
        return [*islice(tables, MOST_OFFERED)]

    def rematch(self, player_id: int, old: Table) -> Table:
        if not old.committed.seats_of(player_id):
            raise Refusal("not_allowed", f"you did not play at table {old.spec.number}")
        if old.committed.status != "over":
            raise Refusal("not_allowed", "a rematch comes after the game is over")
        count = len(old.committed.seats)
        occupants = {
            (seated.seat + 1) % count: self._again(player_id, seated)
            for seated in filter(None, old.committed.seats)
        }
        before = old.spec.terms
        terms = Terms(before.game, before.options, before.clock).completed(old.game)
        for offered in [*self._tables.tables_of(player_id), *self._tables.open.values()]:
            if not offered.pending.finished and _is_rematch(offered, old, terms):
                return self.join(player_id, offered)
        table = self._open_and_invite(player_id, terms, occupants)
        table.rematch_of = old.spec.number
        return table

    def leave(self, player_id: int, table: Table) -> None:
        """Free a player's seats at an open table, and close it if no person is left."""
        state = table.pending
        if state.status == "open" and (seats := state.seats_of(player_id)):
            closing = [Closed("everyone_left")] if len(state.people) == 1 else []
            self._ledger.note(table, *map(Unseated, seats), *closing)

    def expire(self, player_id: int, table: Table) -> None:
        """A player has been away from an open table for too long.

        The last one keeps their seat as it closes, so that their inbox tells them.
        """
        if len(table.pending.people) == 1:
            self._ledger.close(table, "expired")
        else:
            self.leave(player_id, table)

    def _is_attended(self, table: Table, seeker_id: int) -> bool:
        """Bots may be matched with bots that are away, since those reconnect by themselves."""
        away = (it for it in table.pending.seats if it and self._is_away(it))
        seeker = self._roster.account(seeker_id)
        return all(it.kind == seeker.kind == "bot" for it in away)

    def _is_away(self, seated: Seated) -> bool:
        return seated.player_id is not None and seated.player_id not in self._roster.here

    def _open_and_invite(
        self,
        player_id: int,
        terms: Terms,
        seats: Mapping[int, Occupant],
        start: History | None = None,
    ) -> Table:
        table = self.open(terms, seats, start)
        if any(table.spec.reserved):
            self.invitations.publish(player_id, table)
        return table

    def _occupant(self, player_id: int, wish: str) -> Occupant:
        """`wish` is `me`, a computer level or a name."""
        if name_key(wish) in ("me", name_key(self._roster.account(player_id).name)):
            return player_id
        if not names_a_level(wish):
            known = self._roster.account_named(name := checked_name(wish))
            if known is not None and known.id == player_id:
                return player_id
            return Invited(known.name, known.id) if known else Invited(name, None)
        check_thinking_time(level := Level.parse(wish), self._limits)
        return level

    def _again(self, player_id: int, seated: Seated) -> Occupant:
        """Who takes over a seat in a rematch that `player_id` asks for."""
        if seated.player_id is None:
            return self._occupant(player_id, seated.name)
        name = self._roster.account(seated.player_id).name
        return player_id if seated.player_id == player_id else Invited(name, seated.player_id)

    def _seated(self, seat: int, occupant: int | Level, is_limited: bool = True) -> Seated:
        if isinstance(occupant, Level):
            return Seated(seat, None, str(occupant), "computer")
        player, limit = self._roster.player(occupant), self._limits.tables_per_player
        if is_limited and len(player.tables) >= limit:
            raise Refusal("limit", f"you can sit at {limit} tables at once; finish or leave one")
        return Seated(seat, occupant, player.account.name, player.account.kind)

    def _sit(self, table: Table, arrivals: Sequence[Seated]) -> None:
        """Fill seats, and start the game if none is left."""
        if len(arrivals) < table.pending.seats.count(None):
            self._ledger.note(table, *arrivals)
        else:
            self._start(table, arrivals)
        self._tables.refile(table)
        for arrival in arrivals:
            if arrival.player_id is not None:
                self._roster.store(self._roster.by_id[arrival.player_id])

    def _start(self, table: Table, arrivals: Sequence[Seated]) -> None:
        terms, seats = table.spec.terms, [*filter(None, table.pending.seats), *arrivals]
        events: list[Event] = [*arrivals]
        if self._ratings.has_guest(seats):
            events.append(StartedWithGuest())
        # A tournament has rules of its own for those who don't come.
        if terms.tournament is None and (away := [it.seat for it in seats if self._is_away(it)]):
            events.append(Expected(tuple(sorted(away))))
        history, table.start = table.start, None
        if history is None:
            history = reduce(History.play, terms.opening, History(table.game.setup(terms.options)))
        history = history.play_chance(self._ledger.dice)
        views, revision = Views(history, table.game, len(seats)), self._ledger.new_revision()
        clocks = terms.clock and (terms.clock.start_ms,) * len(seats)
        events.append(
            Moved(None, (), history.moves(), revision, clocks, views.fingerprint, views.is_public)
        )
        self._ledger.enter(table, events, self._runtime.now(), views)

    def _free_seats(self, player_id: int, table: Table) -> tuple[list[int], list[int]]:
        """Those that are kept for the player, and those that anyone may take."""
        reserved, seats = table.spec.reserved, table.pending.seats
        anyones = [seat for seat, name in enumerate(reserved) if name is None and not seats[seat]]
        return kept_seats(self._roster.account(player_id), table), anyones


def check_thinking_time(level: Level, limits: Limits) -> None:
    """A level with its usual time is always allowed."""
    if level != Level(level.name) and level.seconds > (limit := limits.think_seconds):
        raise Refusal("limit", f"on this hub the computer thinks for at most {limit:g}s a move")


def _is_rematch(table: Table, old: Table, terms: Terms) -> bool:
    """A restart forgets `rematch_of`, so an offer is also known by its terms and its names."""
    if table.rematch_of is not None or table.pending.status != "open":
        return table.rematch_of == old.spec.number
    names = [
        name or kept for name, kept in zip(table.pending.names, table.spec.reserved, strict=True)
    ]
    return table.spec.terms == terms and names[1:] + names[:1] == old.committed.names


def _check_seat(seat: int, count: int) -> None:
    if not 0 <= seat < count:
        raise Refusal("bad_request", f"the seats of this game are 0 to {count - 1}")
