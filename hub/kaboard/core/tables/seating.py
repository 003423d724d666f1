"""Opening a table, sitting down and getting up.

Each method works on pending states: await `Journal.settled` before showing what it returns.
"""

from collections.abc import Mapping, Sequence

from kaboard.api.option import complete_options
from kaboard.computer.levels import Level, names_a_level
from kaboard.core.people.names import checked_name, name_key
from kaboard.core.people.roster import Roster
from kaboard.core.runtime import Runtime
from kaboard.core.tables.events import Closed, Event, Moved, Seated, Unseated
from kaboard.core.tables.ledger import Ledger
from kaboard.core.tables.lobby import Lobby
from kaboard.core.tables.table import Table
from kaboard.core.tables.terms import Terms
from kaboard.core.topic import Topic
from kaboard.history import History
from kaboard.protocol.errors import Refusal
from kaboard.registry import Registry
from kaboard.settings import Limits

Occupant = int | Level | str
"""A player's id, the computer, or a name to keep the seat for."""


class Seating:
    def __init__(
        self,
        limits: Limits,
        registry: Registry,
        roster: Roster,
        lobby: Lobby,
        ledger: Ledger,
        runtime: Runtime,
    ) -> None:
        self.invitations: Topic[int, Table] = Topic()
        """A player has opened a table, still pending, that keeps seats for others."""
        self._limits = limits
        self._registry = registry
        self._roster = roster
        self._lobby = lobby
        self._ledger = ledger
        self._runtime = runtime

    def open(self, terms: Terms, occupants: Mapping[int, Occupant]) -> Table:
        """Open a table with these occupants by seat. Players needn't be here to be seated."""
        if len(self._lobby.unfinished) >= self._limits.tables:
            raise Refusal("limit", "this hub has as many tables as it allows")
        kept = {seat: name for seat, name in occupants.items() if isinstance(name, str)}
        arrivals = [
            self._seated(seat, who) for seat, who in occupants.items() if not isinstance(who, str)
        ]
        table = self._lobby.new_table(terms, kept)
        self._sit(table, arrivals)
        return table

    def create(
        self, player_id: int, terms: Terms, seat: int = 0, opponents: Sequence[str] = ()
    ) -> Table:
        """Open a table as a player asks. `opponents` fill the other seats in order."""
        game = self._registry.games[terms.game]
        count = sum(map(len, game.teams(complete_options(game.options, terms.options))))
        _check_seat(seat, count)
        others = [other for other in range(count) if other != seat]
        if len(opponents) > len(others):
            too_few = f"this game has {count} seats: too few for those opponents"
            raise Refusal("bad_request", too_few)
        wishes = {seat: "me", **dict(zip(others, opponents, strict=False))}
        return self._open_as_wished(player_id, terms, wishes)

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

    def seek(self, player_id: int, terms: Terms) -> Table:
        """Join the oldest open table on these terms, or open one."""
        free = [
            table
            for table in self._lobby.open.values()
            if table.spec.terms == terms
            and table.pending.status == "open"
            and any(self._free_seats(player_id, table))
        ]
        if not free:
            return self.open(terms, {0: player_id})
        first = min(free, key=lambda t: (not t.pending.seats_of(player_id), t.spec.number))
        return self.join(player_id, first)

    def rematch(self, player_id: int, old: Table) -> Table:
        if not old.committed.seats_of(player_id):
            raise Refusal("not_allowed", f"you did not play at table {old.spec.number}")
        if old.committed.status != "over":
            raise Refusal("not_allowed", "a rematch comes after the game is over")
        names = old.committed.names
        wishes = {(seat + 1) % len(names): name for seat, name in enumerate(names)}
        terms = Terms(old.spec.terms.game, old.spec.terms.options, old.spec.terms.clock)
        for offered in [*self._lobby.tables_of(player_id), *self._lobby.open.values()]:
            if not offered.pending.finished and _is_rematch(offered, old, terms, wishes):
                return self.join(player_id, offered)
        table = self._open_as_wished(player_id, terms, wishes)
        table.rematch_of = old.spec.number
        return table

    def leave(self, player_id: int, table: Table) -> None:
        """Free a player's seats at an open table, and close it if no person is left."""
        state = table.pending
        if state.status == "open" and (seats := state.seats_of(player_id)):
            closing = [Closed("everyone left")] if len(state.people) == 1 else []
            self._ledger.note(table, *map(Unseated, seats), *closing)

    def _open_as_wished(self, player_id: int, terms: Terms, wishes: Mapping[int, str]) -> Table:
        table = self.open(terms, {s: self._occupant(player_id, wish) for s, wish in wishes.items()})
        if any(table.spec.reserved):
            self.invitations.publish(player_id, table)
        return table

    def _occupant(self, player_id: int, wish: str) -> Occupant:
        """`wish` is `me`, a computer level or a name."""
        if name_key(wish) in ("me", name_key(self._roster.player(player_id).account.name)):
            return player_id
        if not names_a_level(wish):
            return checked_name(wish)
        level, limit = Level.parse(wish), self._limits.think_seconds
        if level.seconds > limit and ":" in wish:
            raise Refusal("limit", f"on this hub the computer thinks for at most {limit:g}s a move")
        return level

    def _seated(self, seat: int, occupant: int | Level) -> Seated:
        if isinstance(occupant, Level):
            return Seated(seat, None, str(occupant), "computer")
        player, limit = self._roster.player(occupant), self._limits.tables_per_player
        if len(player.tables) >= limit:
            raise Refusal("limit", f"you can sit at {limit} tables at once; finish or leave one")
        return Seated(seat, occupant, player.account.name, player.account.kind)

    def _sit(self, table: Table, arrivals: Sequence[Seated]) -> None:
        """Fill seats, and start the game if none is left."""
        if len(arrivals) < table.pending.seats.count(None):
            self._ledger.note(table, *arrivals)
        else:
            self._start(table, [*arrivals])
        self._lobby.refile(table)
        for arrival in arrivals:
            if arrival.player_id is not None:
                self._roster.store(self._roster.by_id[arrival.player_id])

    def _start(self, table: Table, events: list[Event]) -> None:
        terms = table.spec.terms
        history = History(table.game.start(**terms.options))
        for move in terms.opening:
            history = history.play(move)
        history = history.play_chance(self._ledger.dice)
        clocks = terms.clock and (terms.clock.start_ms,) * len(table.pending.seats)
        events.append(Moved(None, (), history.moves(), self._ledger.new_revision(), clocks))
        self._ledger.reach(table, events, history, self._runtime.now())

    def _free_seats(self, player_id: int, table: Table) -> tuple[list[int], list[int]]:
        """Those that are kept for the player, and those that anyone may take."""
        key, seats = name_key(self._roster.player(player_id).account.name), table.pending.seats
        empty = [(seat, name) for seat, name in enumerate(table.spec.reserved) if not seats[seat]]
        kept = [seat for seat, name in empty if name is not None and name_key(name) == key]
        return kept, [seat for seat, name in empty if name is None]


def _is_rematch(table: Table, old: Table, terms: Terms, wishes: Mapping[int, str]) -> bool:
    """A restart forgets `rematch_of`, so an offer is also known by its terms and its names."""
    if table.rematch_of is not None or table.pending.status != "open":
        return table.rematch_of == old.spec.number
    names = [
        name or kept for name, kept in zip(table.pending.names, table.spec.reserved, strict=True)
    ]
    return table.spec.terms == terms and dict(enumerate(names)) == wishes


def _check_seat(seat: int, count: int) -> None:
    if not 0 <= seat < count:
        raise Refusal("bad_request", f"the seats of this game are 0 to {count - 1}")
