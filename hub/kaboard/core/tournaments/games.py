"""A tournament's tables: seating each game, waiting for its players, and taking its result."""

from functools import partial
from itertools import takewhile

from kaboard.api import Step
from kaboard.computer.levels import Level
from kaboard.core.deadlines import Deadlines
from kaboard.core.people.roster import Player, Roster
from kaboard.core.runtime import Runtime
from kaboard.core.tables.clock import TimeControl
from kaboard.core.tables.events import ClocksRead
from kaboard.core.tables.index import TableIndex
from kaboard.core.tables.ledger import Ledger
from kaboard.core.tables.seating import Occupant, Seating
from kaboard.core.tables.state import TableState
from kaboard.core.tables.table import Table
from kaboard.core.tables.terms import Terms
from kaboard.core.tournaments import events
from kaboard.core.tournaments.state import Leg
from kaboard.core.tournaments.tournament import Tournament, Tournaments
from kaboard.records.history import History
from kaboard.settings import Limits

_RETRY_SECONDS = 1.0


class TournamentGames:
    """A result is noted as its table ends, so the two are stored together or not at all."""

    def __init__(
        self,
        limits: Limits,
        roster: Roster,
        tables: TableIndex,
        ledger: Ledger,
        seating: Seating,
        tournaments: Tournaments,
        deadlines: Deadlines,
        runtime: Runtime,
    ) -> None:
        self._limits = limits
        self._roster = roster
        self._tables = tables
        self._ledger = ledger
        self._seating = seating
        self._tournaments = tournaments
        self._deadlines = deadlines
        self._runtime = runtime
        self._awaited_since: dict[int, dict[int | None, float]] = {}
        """By table, when the wait for its players began (under None), and each first turn."""
        ledger.endings.subscribe(self._score)
        ledger.commits.subscribe(self._look_at_new_turn)
        ledger.status_changes.subscribe(self._look_again)
        roster.presence.subscribe(self._look_at_tables_of)

    def seat(self, tournament: Tournament, index: int) -> None:
        """Open the next game of a match. Whoever has left by now loses it at once."""
        spec, state = tournament.spec, tournament.pending
        match = state.matches[index]
        entrants = [state.entrants[entrant] for entrant in match.next_seats]
        occupants: dict[int, Occupant] = {
            seat: it.player_id or Level.parse(it.level) for seat, it in enumerate(entrants)
        }
        terms = Terms(
            spec.game,
            spec.options,
            TimeControl.parse(spec.clock),
            opening=match.deal,
            allows_help=False,
            may_be_rated=spec.format != "ladder",  # which has ratings of its own
            tournament=spec.number,
        )
        table = self._seating.open(terms, occupants)
        deal = _deal(table.pending.history) if spec.games_per_match > len(match.legs) + 1 else ()
        self._tournaments.note(tournament, events.GameOpened(index, table.spec.number, deal))
        if table.pending.finished:
            self._score(table)
        elif gone := [seat for seat, it in enumerate(entrants) if it.status != "in"]:
            self._end_unplayed(tournament, table, gone)
        else:
            self._await_players(table, self._runtime.now())

    def resume(self, tournament: Tournament) -> None:
        """After a restart everyone has to connect again, so they get twice the usual wait."""
        for leg in tournament.pending.live_legs():
            if table := self._tables.unfinished.get(leg.table):
                self._await_players(table, self._runtime.now() + self._limits.no_show_seconds)

    def pause_or_go_on(self, tournament: Tournament) -> None:
        """Stop or restart its games, to match the tournament. A restart gives a fresh wait."""
        paused = tournament.pending.paused
        for leg in [*tournament.pending.live_legs()]:
            table = self._tables.unfinished.get(leg.table)
            if table and not table.pending.finished and table.pending.paused != paused:
                self._ledger.pause(table, paused)
                self._await_players(table, self._runtime.now())

    def seconds_to_start(self, table: Table) -> float | None:
        """How long is left for the first move of a player who is to make it."""
        if table.spec.number not in self._awaited_since:
            return None
        return min(self._waits_for_first_move(table, table.committed).values(), default=None)

    def concede(self, tournament: Tournament, entrant: int) -> None:
        """An entrant loses the game that they are playing, if any."""
        for leg in [leg for leg in tournament.pending.live_legs() if entrant in leg.seats]:
            self._end_unplayed(tournament, self._table_of(leg), [leg.seats.index(entrant)])

    def finish(self, tournament: Tournament, reason: events.EndReason) -> None:
        live = list(map(self._table_of, tournament.pending.live_legs()))
        self._tournaments.note(tournament, events.Finished(reason))
        for table in live:
            self._ledger.close(table, "tournament_ended")

    def _table_of(self, leg: Leg) -> Table:
        return self._tables.unfinished.get(leg.table) or self._tables.suspended[leg.table]

    def _end_unplayed(self, tournament: Tournament, table: Table, seats: list[int]) -> None:
        """End a game that these seats aren't going to play."""
        if tournament.spec.format == "ladder":
            self._ledger.close(table, "bot_left")
        elif len(seats) == 1:
            self._ledger.forfeit(table, seats[0], "abandoned")
        else:
            self._ledger.close(table, "no_show")

    def _score(self, table: Table) -> None:
        tournament = self._tournaments.current.get(table.spec.terms.tournament or 0)
        if tournament is None or (leg := tournament.pending.live_leg_at(table.spec.number)) is None:
            return
        state, is_ladder = table.pending, tournament.spec.format == "ladder"
        points, played, missing = (0.0, 0.0), False, []
        if (ending := state.ending) is not None:
            won = [float(seat in ending.winners) for seat in (0, 1)]
            points = (0.5, 0.5) if won[0] == won[1] else (won[0], won[1])
            ran_out = ending.reason in ("abandoned", "time")
            losers = [seat for seat in (0, 1) if not points[seat]]
            played = not ran_out or is_ladder or len(_seats_that_moved(state)) == 2
            away = self._seats_away(state) if played else losers
            missing = [seat for seat in losers if seat in away] if ran_out else []
            if is_ladder and ran_out and away:
                points, played = (0.0, 0.0), False
        scored = events.Scored(leg.table, points, played, self._runtime.calendar_time())
        self._tournaments.note(tournament, scored)
        self._stop_pairing(tournament, [leg.seats[seat] for seat in missing])

    def _stop_pairing(self, tournament: Tournament, entrants: list[int]) -> None:
        """Leave no-shows out until they are back. A ladder never pairs an absent bot anyway."""
        for index in entrants if tournament.spec.format != "ladder" else ():
            entrant = tournament.pending.entrants[index]
            if entrant.status == "in" and entrant.player_id is not None:
                tournament.no_shows.add(entrant.player_id)
                self._tournaments.note(tournament, events.Left(index, "paused"))

    def _await_players(self, table: Table, since: float) -> None:
        self._awaited_since[table.spec.number] = dict.fromkeys((None, *table.pending.movers), since)
        self._look_at(table)

    def _look_at_new_turn(self, table: Table) -> None:
        since = self._awaited_since.get(table.spec.number)
        if since is not None and not since.keys() >= {0, 1}:
            self._waits_for_first_move(table, table.committed)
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
            table = self._tables.unfinished[number]
            ladder = self._tournaments.current.get(table.spec.terms.tournament or 0)
            if ladder and ladder.spec.format == "ladder":  # where time spent away costs nothing
                since = max(self._runtime.now(), self._awaited_since[number][None])
                self._awaited_since[number] = {None: since}
            self._book(table, 0)

    def _book(self, table: Table, seconds: float) -> None:
        due = self._runtime.now() + seconds
        self._deadlines.book((self, table), due, partial(self._look_at, table))

    def _look_at(self, table: Table) -> None:
        """Give up on whoever has been waited for long enough, or book the next look."""
        state, now = table.pending, self._runtime.now()
        if state.finished or state.paused:
            return
        tournament = self._tournaments.current[table.spec.terms.tournament or 0]
        is_ladder = tournament.spec.format == "ladder"
        no_show = self._limits.no_show_seconds
        patience = self._awaited_since[table.spec.number][None] + no_show - now
        waits = self._waits_for_first_move(table, state)
        absences = {
            seat: max(patience, no_show - self._roster.absence(player_id))
            for seat, player_id in self._seats_away(state).items()
        }
        if is_ladder:
            waits |= absences
        if late := {seat for seat, seconds in waits.items() if seconds <= 0}:
            if is_ladder and not absences:
                self._ledger.forfeit(table, min(late), "abandoned")
                return
            # Someone who is away and hasn't moved either doesn't win by it.
            gone = {seat for seat, seconds in absences.items() if seconds <= 0}
            seats = sorted(late | (gone - _seats_that_moved(state)))
            leg = tournament.pending.live_leg_at(table.spec.number)
            self._end_unplayed(tournament, table, seats)
            self._stop_pairing(tournament, [leg.seats[seat] for seat in seats] if leg else [])
        elif state.clocks and state.clocks.since is None and patience <= 0:
            # A restart stopped the clocks, and neither player has come back to start them.
            self._ledger.note(table, ClocksRead(state.readings(now)))
        elif coming := [seconds for seconds in (*waits.values(), patience) if seconds > 0]:
            self._book(table, min(coming))

    def _waits_for_first_move(self, table: Table, state: TableState) -> dict[int, float]:
        """By seat, the seconds left to each player whose first turn it is.

        After their first move only the clock decides, so that a phone may fall asleep.
        """
        since, now = self._awaited_since[table.spec.number], self._runtime.now()
        people = {seat for seats in state.people.values() for seat in seats}
        began = {seat: since.setdefault(seat, max(now, since[None])) for seat in state.movers}
        return {
            seat: began[seat] + self._limits.no_show_seconds - now
            for seat in people.intersection(began) - _seats_that_moved(state)
        }

    def _seats_away(self, state: TableState) -> dict[int, int]:
        """By seat, the id of each player who is not connected."""
        here = self._roster.here
        return {seat: who for who, (seat,) in state.people.items() if who not in here}


def _deal(history: History) -> tuple[str, ...]:
    """Chance's opening moves, up to the first that is secret or is a roll of dice."""

    def may_repeat(step: Step) -> bool:
        is_public = step.before.disclose(step.move, None) == step.move
        return is_public and not step.move.startswith("roll")

    return tuple(step.move for step in takewhile(may_repeat, history.steps()))


def _seats_that_moved(state: TableState) -> set[int]:
    seats: set[int] = set()
    move = state.last_move
    while move is not None and len(seats) < 2:
        if move.event.seat is not None:
            seats.add(move.event.seat)
        move = move.earlier
    return seats
