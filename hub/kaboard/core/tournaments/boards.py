"""A tournament's tables: seating each game, waiting for its players, and taking its result."""

from functools import partial
from itertools import takewhile

from kaboard.api import Step
from kaboard.computer.levels import Level
from kaboard.core.deadlines import Deadlines
from kaboard.core.people.roster import Player, Roster
from kaboard.core.runtime import Runtime
from kaboard.core.tables.clock import TimeControl
from kaboard.core.tables.index import TableIndex
from kaboard.core.tables.ledger import Ledger
from kaboard.core.tables.seating import Occupant, Seating
from kaboard.core.tables.state import TableState
from kaboard.core.tables.table import Table
from kaboard.core.tables.terms import Terms
from kaboard.core.tournaments import events
from kaboard.core.tournaments.register import Register, Tournament
from kaboard.core.tournaments.state import Leg
from kaboard.records.history import History
from kaboard.settings import Limits

_RETRY_SECONDS = 1.0


class Boards:
    """A result is noted as its table ends, so the two are stored together or not at all."""

    def __init__(
        self,
        limits: Limits,
        roster: Roster,
        tables: TableIndex,
        ledger: Ledger,
        seating: Seating,
        register: Register,
        deadlines: Deadlines,
        runtime: Runtime,
    ) -> None:
        self._limits = limits
        self._roster = roster
        self._tables = tables
        self._ledger = ledger
        self._seating = seating
        self._register = register
        self._deadlines = deadlines
        self._runtime = runtime
        self._awaited_since: dict[int, dict[int | None, float]] = {}
        """By table, when the wait for its players began (under None), and each first turn."""
        ledger.endings.subscribe(self._score)
        ledger.commits.subscribe(self._note_first_turn)
        ledger.status_changes.subscribe(self._look_again)
        roster.presence.subscribe(self._look_at_tables_of)

    def seat(self, tournament: Tournament, index: int) -> None:
        """Open the next game of a match. Whoever has left by now loses it at once."""
        spec, state = tournament.spec, tournament.pending
        match = state.matches[index]
        entrants = [state.entrants[entrant] for entrant in match.next_seats]
        occupants: dict[int, Occupant] = {
            seat: it.player_id or Level.parse(it.name) for seat, it in enumerate(entrants)
        }
        terms = Terms(
            spec.game,
            spec.options,
            TimeControl.parse(spec.clock),
            opening=match.deal,
            allows_help=False,
            tournament=spec.number,
        )
        table = self._seating.open(terms, occupants)
        deal = _deal(table.pending.history) if spec.games_per_match > len(match.legs) + 1 else ()
        self._register.note(tournament, events.GameOpened(index, table.spec.number, deal))
        if table.pending.finished:
            self._score(table)
        elif gone := [seat for seat, it in enumerate(entrants) if it.status != "in"]:
            self._default(table, gone)
        else:
            self._await_players(table, self._runtime.now())

    def resume(self, tournament: Tournament) -> None:
        """After a restart everyone has to connect again, so they get twice the usual wait."""
        for leg in tournament.pending.live_legs():
            if table := self._tables.unfinished.get(leg.table):
                self._await_players(table, self._runtime.now() + self._limits.no_show_seconds)

    def concede(self, tournament: Tournament, entrant: int) -> None:
        """They lose the game that they are playing, if any."""
        for leg in [leg for leg in tournament.pending.live_legs() if entrant in leg.seats]:
            self._default(self._table_of(leg), [leg.seats.index(entrant)])

    def finish(self, tournament: Tournament, why: str) -> None:
        live = list(map(self._table_of, tournament.pending.live_legs()))
        self._register.note(tournament, events.Finished(why))
        for table in live:
            self._ledger.close(table, "tournament_ended")

    def _table_of(self, leg: Leg) -> Table:
        return self._tables.unfinished.get(leg.table) or self._tables.suspended[leg.table]

    def _default(self, table: Table, seats: list[int]) -> None:
        if len(seats) == 1:
            self._ledger.forfeit(table, seats[0], "abandoned")
        else:
            self._ledger.close(table, "no_show")

    def _score(self, table: Table) -> None:
        tournament = self._register.current.get(table.spec.terms.tournament or 0)
        if tournament is None or (leg := tournament.pending.live_leg_at(table.spec.number)) is None:
            return
        ending, moved = table.pending.ending, _seats_that_moved(table.pending)
        points, played, missing = (0.0, 0.0), False, []
        if ending is not None:
            won = [float(seat in ending.winners) for seat in (0, 1)]
            points = (0.5, 0.5) if won[0] == won[1] else (won[0], won[1])
            played = ending.reason not in ("abandoned", "time") or len(moved) == 2
            if ending.reason == "abandoned" or not played:
                missing = [leg.seats[seat] for seat in (0, 1) if not points[seat]]
        self._register.note(tournament, events.Scored(leg.table, points, played))
        self._pause(tournament, missing)

    def _pause(self, tournament: Tournament, entrants: list[int]) -> None:
        for index in entrants:
            entrant = tournament.pending.entrants[index]
            if entrant.status == "in" and entrant.player_id is not None:
                self._register.note(tournament, events.Left(index, "paused"))

    def _await_players(self, table: Table, since: float) -> None:
        self._awaited_since[table.spec.number] = dict.fromkeys((None, *table.pending.movers), since)
        self._look_at(table)

    def _note_first_turn(self, table: Table) -> None:
        since = self._awaited_since.get(table.spec.number)
        if since is not None and not since.keys() >= {0, 1}:
            for seat in table.committed.movers:
                since.setdefault(seat, max(self._runtime.now(), since[None]))
            self._book(table, 0)

    def _look_again(self, table: Table) -> None:
        """A forfeit that couldn't be stored is tried again."""
        if table.spec.number not in self._tables.unfinished:
            self._awaited_since.pop(table.spec.number, None)
            self._deadlines.cancel((self, table))
        elif table.spec.number in self._awaited_since:
            self._book(table, _RETRY_SECONDS)

    def _look_at_tables_of(self, player: Player) -> None:
        for number in player.tables & self._awaited_since.keys():
            self._book(self._tables.unfinished[number], 0)

    def _book(self, table: Table, seconds: float) -> None:
        due = self._runtime.now() + seconds
        self._deadlines.book((self, table), due, partial(self._look_at, table))

    def _look_at(self, table: Table) -> None:
        if table.pending.finished or not (waits := self._waits(table)):
            return
        if min(waits.values()) > 0:
            self._book(table, min(waits.values()))
            return
        tournament = self._register.current[table.spec.terms.tournament or 0]
        leg = tournament.pending.live_leg_at(table.spec.number)
        late = [seat for seat, seconds in waits.items() if seconds <= 0]
        self._default(table, late)
        self._pause(tournament, [leg.seats[seat] for seat in late] if leg else [])

    def _waits(self, table: Table) -> dict[int, float]:
        """By seat, for how much longer someone who is away, or yet to move, is waited for."""
        state, since = table.pending, self._awaited_since[table.spec.number]
        moved, now, waits = _seats_that_moved(state), self._runtime.now(), {}
        for player_id, (seat,) in state.people.items():
            waited = []
            if player_id not in self._roster.here:
                waited.append(min(self._roster.absence(player_id), now - since[None]))
            if seat in state.movers and seat not in moved and seat in since:
                waited.append(now - since[seat])
            if waited:
                waits[seat] = self._limits.no_show_seconds - max(waited)
        return waits


def _deal(history: History) -> tuple[str, ...]:
    """Chance's opening moves, up to the first that is secret or is a roll of dice."""

    def may_repeat(step: Step) -> bool:
        is_public = step.before.disclose(step.move, None) == step.move
        return is_public and not step.move.startswith("roll")

    return tuple(step.move for step in takewhile(may_repeat, history.steps()))


def _seats_that_moved(state: TableState) -> set[int]:
    seats: set[int] = set()
    receipt = state.last_move
    while receipt is not None and len(seats) < 2:
        if receipt.event.seat is not None:
            seats.add(receipt.event.seat)
        receipt = receipt.earlier
    return seats
