"""Where every change to a table is entered, and where others hear of it once it is stored."""

import itertools
import math
from collections.abc import Sequence
from random import Random

from msgspec import Struct

from kaboard.core.journal import Journal
from kaboard.core.runtime import Runtime
from kaboard.core.signals import Signal
from kaboard.core.tables.endings import STAND_IN, placeholders
from kaboard.core.tables.events import (
    ClocksRead,
    Closed,
    CloseReason,
    Ended,
    Event,
    Forfeit,
    HandedOver,
    Paused,
)
from kaboard.core.tables.ratings import Ratings
from kaboard.core.tables.state import TableState
from kaboard.core.tables.table import Table
from kaboard.core.tables.views import Views
from kaboard.records.text import plain


class TableChange(Struct):
    """The journal's entry for some events at one table."""

    table: Table
    """The store may read only the table's `spec`, since its states may have changed again."""
    first_index: int
    """The place of the first event in the table's log. At 0 the table is new."""
    events: Sequence[Event]
    state: TableState
    at: float


class Ledger:
    """Each method changes a table's pending state, or raises having changed nothing."""

    def __init__(self, journal: Journal, ratings: Ratings, runtime: Runtime, dice: Random) -> None:
        self.endings: Signal[Table] = Signal()
        """A table's pending state has finished. What a subscriber saves shares the transaction."""
        self.seat_losses: Signal[int, Table] = Signal()
        """A player has lost a seat to the computer, by time or absence. The change is pending."""
        self.status_changes: Signal[Table] = Signal()
        """A table's seats, status or conduct may have changed, by a commit or a failure.

        It is published before `commits`.
        """
        self.commits: Signal[Table] = Signal()
        """A table has a new committed state."""
        self.dice = dice
        # A fresh prefix each run keeps revisions unique even if a power cut loses stored ones.
        revisions = map(f"{dice.getrandbits(40):010x}.{{:x}}".format, itertools.count())
        self.new_revision = revisions.__next__
        self._journal = journal
        self._ratings = ratings
        self._runtime = runtime
        journal.stored.subscribe(self._commit)
        journal.lost.subscribe(self._roll_back)

    def note(self, table: Table, *events: Event) -> None:
        """Enter events that leave the position as it is."""
        self.enter(table, [*events], self._runtime.now())

    def enter(
        self,
        table: Table,
        events: list[Event],
        clocks_from: float | None,
        views: Views | None = None,
    ) -> None:
        """Enter events, and queue them to be stored. With no `clocks_from`, clocks stay stopped.

        With `views`, the last event leads to that position, and the game ends if it is over.
        """
        state = table.pending
        for event in events:
            state = state.after(event, clocks_from, views)
        if views is not None and not views.movers:
            events.append(_ending_by_the_rules(state))
            state = state.after(events[-1], None)
        if state.ending is not None and (rated := self._ratings.rate_game(table.spec, state)):
            events.append(rated)
            state = state.after(rated, None)
        at = self._runtime.calendar_time()
        self._journal.save(TableChange(table, table.pending_events, events, state, at))
        table.pending = state
        table.pending_events += len(events)
        if state.status != "playing" and state.finished:
            self.endings.publish(table)

    def forfeit(self, table: Table, seat: int, reason: Forfeit) -> None:
        """End the game as a loss for a seat's side."""
        state, losers = table.pending, table.spec.team_of(seat)
        winners = tuple(other for other in range(len(state.seats)) if other not in losers)
        if reason == "time" and not any(map(state.history.position.can_win, winners)):
            winners = ()
        clocks = state.readings(self._runtime.now())
        self.note(table, Ended(reason, winners, "", clocks, gave_up=state.given_up, loser=seat))

    def give_up(self, table: Table, seats: Sequence[int], reason: Forfeit) -> None:
        """Among three sides or more, the computer takes these seats, so that people can play on.

        Otherwise the first of them forfeits.
        """
        state, control = table.pending, table.spec.terms.clock
        others = {seat for own in state.people.values() for seat in own} - {*seats}
        if len(table.spec.teams) <= 2 or not others:
            self.forfeit(table, seats[0], reason)
            return
        events: list[Event] = [
            HandedOver(seat, STAND_IN, reason) for seat in seats if seat not in state.given_up
        ]
        if reason == "time" and control and (left := state.readings(self._runtime.now())):
            refilled = (control.start_ms if seat in seats else ms for seat, ms in enumerate(left))
            events.append(ClocksRead(tuple(refilled)))
        self.note(table, *events)
        if reason != "resign":
            for player_id in state.people.keys() - table.pending.people.keys():
                self.seat_losses.publish(player_id, table)

    def pause(self, table: Table, paused: bool) -> None:
        """Stop or restart play at a running table."""
        state = table.pending
        if state.status == "playing" and state.paused != paused:
            clocks = state.readings(self._runtime.now())
            self.note(table, Paused(paused, self.new_revision(), clocks))

    def close(self, table: Table, reason: CloseReason, seat: int | None = None) -> None:
        """End a table with no result."""
        readings = table.pending.readings(self._runtime.now())
        self.note(table, *([ClocksRead(readings)] if readings else []), Closed(reason, seat))

    def _commit(self, entries: Sequence[object]) -> None:
        for change in entries:
            if type(change) is TableChange:
                table, state = change.table, change.state
                before, table.committed = table.committed, state
                table.committed_events += len(change.events)
                table.changed_at = change.at
                if not (
                    before.status == state.status == "playing"
                    and before.seats is state.seats
                    and before.conduct is state.conduct
                    and before.paused is state.paused
                    and before.expected is state.expected
                ):
                    self.status_changes.publish(table)
                self.commits.publish(table)

    def _roll_back(self, entries: Sequence[object]) -> None:
        for table in dict.fromkeys(entry.table for entry in entries if type(entry) is TableChange):
            # A player whose move can't be stored must not lose on time for it.
            stopped = table.committed.with_clocks_stopped(self._runtime.now())
            table.pending = table.committed = stopped
            table.pending_events = table.committed_events
            self.status_changes.publish(table)


def _ending_by_the_rules(state: TableState) -> Ended:
    history, seat_count = state.history, len(state.seats)
    result = history.position.result
    assert result is not None, "a position with nobody to move has a result"
    if result.scores and [*map(math.isfinite, result.scores)] != [True] * seat_count:
        raise ValueError(f"the scores {result.scores!r:.80} are not a number for each seat")
    return Ended(
        "rules",
        tuple(map(int, result.winners)),
        plain(history.result_text(placeholders(seat_count))),
        state.clocks and state.clocks.left_ms,
        tuple(result.scores),
        state.given_up,
    )
