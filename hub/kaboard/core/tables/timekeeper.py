"""What happens to tables as time passes: clocks run out, and deserted tables are let go."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from kaboard.core.deadlines import Deadlines
from kaboard.core.people.absences import GRACE_SECONDS, Absences
from kaboard.core.people.roster import Player, Roster
from kaboard.core.people.sanctions import Sanctions
from kaboard.core.runtime import Runtime
from kaboard.core.tables.events import ClocksRead, CloseReason, Expected, Seated
from kaboard.core.tables.index import TableIndex
from kaboard.core.tables.ledger import Ledger
from kaboard.core.tables.seating import Seating
from kaboard.core.tables.table import Table
from kaboard.protocol.errors import Refusal
from kaboard.settings import Limits

RETRY_SECONDS = 0.1
"""The least wait after a change of status, so that a full disk isn't retried in a tight loop."""
_SECONDS_IN_A_DAY = 86_400

_Consequence = tuple[float, Callable[[], None]]
"""In how many seconds something is to happen, and what."""


class Timekeeper:
    """Each unfinished table has at most one deadline: when it next needs a look."""

    def __init__(
        self,
        limits: Limits,
        roster: Roster,
        absences: Absences,
        sanctions: Sanctions,
        tables: TableIndex,
        ledger: Ledger,
        seating: Seating,
        deadlines: Deadlines,
        runtime: Runtime,
    ) -> None:
        self._limits = limits
        self._roster = roster
        self._absences = absences
        self._tables = tables
        self._ledger = ledger
        self._seating = seating
        self._deadlines = deadlines
        self._runtime = runtime
        self._started_at = runtime.now()
        ledger.status_changes.subscribe(partial(self._plan, least=RETRY_SECONDS))
        roster.presence.subscribe(self._plan_tables_of)
        sanctions.bans.subscribe(self._plan_for_ban)
        for table in tables.unfinished.values():
            self._plan(table)

    def call_time(self, table: Table) -> None:
        """A seat to move that has no time left gives up, whether or not a timer has fired."""
        state = table.pending
        readings = state.readings(self._runtime.now())
        if state.clocks and readings and not all(readings[seat] for seat in state.movers):
            first_out = min(state.movers, key=state.clocks.left_ms.__getitem__)
            self._ledger.give_up(table, [first_out], "time")

    def watch_clock(self, table: Table) -> None:
        """After a move, look at the table again by the time that the running clock runs out."""
        for seconds, _ in self._by_the_clock(table):
            self._book(table, seconds)

    def save_clocks(self) -> None:
        """Store the clocks and absences before a clean stop, to come back as they stood."""
        self._absences.save()
        for table in self._tables.unfinished.values():
            clocks = table.pending.clocks
            if clocks and clocks.since is not None and table.pending.status == "playing":
                self._read_clocks(table)

    def may_claim(self, table: Table, seat: int) -> bool:
        """Whether an opponent is away, so that `claim` works now or after a wait."""
        rivals = {it.player_id for it in _living_rivals(table, seat) if it.player_id is not None}
        return table.spec.terms.tournament is None and not rivals.issubset(self._roster.here)

    def claim(self, table: Table, seat: int) -> None:
        """A seat's player gives up waiting for whichever opponent has been away longest."""
        if table.spec.terms.tournament is not None:
            raise Refusal("not_allowed", "in a tournament the clock decides, so nobody can claim")
        absences = [(self._absences.of(it.player_id), it) for it in _living_rivals(table, seat)]
        away, rival = max(absences, key=lambda absence: absence[0], default=(0, None))
        needed = self._limits.claim_seconds
        if not away or rival is None:
            raise Refusal("not_allowed", f"you can claim once an opponent is gone for {needed:g}s")
        if away < needed:
            name, left = table.pending.labels[rival.seat], math.ceil(needed - away)
            raise Refusal("not_allowed", f"{name} may still come back; you can claim in {left}s")
        self._abandon(table, rival)

    def _abandon(self, table: Table, absent: Seated) -> None:
        """Nobody loses a game whose players have never all been here at once."""
        state = table.pending
        if state.expected:
            self._ledger.close(table, "cannot_come", absent.seat)
        else:
            seats = dict.fromkeys([absent.seat, *state.seats_of(absent.player_id or 0)])
            self._ledger.give_up(table, [*seats], "abandoned")

    def _plan_tables_of(self, player: Player) -> None:
        for number in player.tables & self._tables.unfinished.keys():
            self._plan(self._tables.unfinished[number])

    def _plan_for_ban(self, name: str) -> None:
        if player := self._roster.named(name):
            self._plan_tables_of(player)

    def _plan(self, table: Table, least: float = 0) -> None:
        if table.spec.number not in self._tables.unfinished:
            self._deadlines.cancel(table)
        elif (first := self._first_consequence(table)) is not None:
            self._book(table, max(first[0], least))

    def _book(self, table: Table, seconds: float) -> None:
        self._deadlines.book(table, self._runtime.now() + seconds, partial(self._look_at, table))

    def _look_at(self, table: Table) -> None:
        while (first := self._first_consequence(table)) is not None:
            seconds, happen = first
            if seconds > 0:
                self._book(table, max(seconds, 0.001))
                return
            happen()

    def _first_consequence(self, table: Table) -> _Consequence | None:
        consequences = [
            *self._by_arrival(table),
            *self._by_the_clock(table),
            *self._by_absence(table),
        ]
        return min(consequences, key=lambda consequence: consequence[0], default=None)

    def _by_arrival(self, table: Table) -> Iterator[_Consequence]:
        """Once someone who was expected has come, anyone who has left meanwhile is expected too."""
        state, here = table.pending, self._roster.here
        away = {seat for who, seats in state.people.items() if who not in here for seat in seats}
        if not away.issuperset(state.expected):
            yield 0, partial(self._ledger.note, table, Expected(tuple(sorted(away))))

    def _by_the_clock(self, table: Table) -> Iterator[_Consequence]:
        state = table.pending
        if state.clocks is None or not (movers := state.movers):
            return
        if state.clocks.since is not None:
            left_ms = state.clocks.reading(movers, self._runtime.now())
            yield min(left_ms[seat] for seat in movers) / 1000, partial(self.call_time, table)
        elif state.offers.stop_clocks or state.expected:
            return
        elif not self._roster.here.keys().isdisjoint(state.people):
            yield 0, partial(self._read_clocks, table)  # stopped by a restart or a failed commit

    def _by_absence(self, table: Table) -> Iterator[_Consequence]:
        state, limits, here = table.pending, self._limits, self._roster.here
        away = {who: self._absences.of(who) for who in state.people if who not in here}
        if not away or state.finished or table.spec.terms.tournament is not None:
            return  # a tournament has its own rules for those who are away
        if state.status == "open":
            for who, seconds in away.items():
                yield limits.open_table_seconds - seconds, partial(self._seating.expire, who, table)
            return
        if len(away) == len(state.people) and min(away.values()) == math.inf:
            have_signed_out = all(self._roster.account(who).is_abandoned for who in away)
            why: CloseReason = "everyone_left" if have_signed_out else "banned"
            yield 0, partial(self._ledger.close, table, why)
        kept_for = limits.keep_days * _SECONDS_IN_A_DAY
        to_keep = kept_for - (self._runtime.calendar_time() - table.changed_at)
        to_wait = min(GRACE_SECONDS, kept_for) - max(away.values())
        # However long they were away before, they get a moment to connect after a restart.
        to_start = self._started_at + min(limits.claim_seconds, kept_for) - self._runtime.now()
        # The calendar runs on while the machine sleeps, so a far deadline is looked at again.
        left = max(to_wait, to_start, min(to_keep, GRACE_SECONDS))
        yield left, partial(self._ledger.close, table, "deserted")
        # A bot sits in `wait` and can't claim for itself.
        for bot in (s for s in state.seats if s and s.kind == "bot" and s.player_id in here):
            for rival in _living_rivals(table, bot.seat):
                if rival.player_id in away:
                    left = limits.claim_seconds - away[rival.player_id]
                    yield left, partial(self._abandon, table, rival)

    def _read_clocks(self, table: Table) -> None:
        """Store the clocks as they read now, and let them run if they were stopped."""
        self._ledger.note(table, ClocksRead(table.pending.readings(self._runtime.now())))


def _living_rivals(table: Table, seat: int) -> list[Seated]:
    """Someone who is out may leave, so nobody can claim a win for that."""
    state, own_side = table.pending, table.spec.team_of(seat)
    return [s for s in state.seats if s and s.seat not in own_side and not state.is_out(s.seat)]
