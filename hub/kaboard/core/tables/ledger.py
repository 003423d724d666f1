"""Where every change to a table is entered, and where others hear of it once it is stored."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from kaboard.api.places import scores_of
from kaboard.api.secrecy import has_secrets
from kaboard.core.journal import Journal
from kaboard.core.people.names import shown_name
from kaboard.core.runtime import Runtime
from kaboard.core.tables.events import Chose, ClocksRead, Closed, Ended, Event, Moved, Reason
from kaboard.core.tables.ratings import Ratings
from kaboard.core.tables.showing import Seal, Showing
from kaboard.core.tables.state import TableState
from kaboard.core.tables.table import Table
from kaboard.core.topic import Topic
from kaboard.records.history import History
from kaboard.records.text import plain

_FORFEITS: dict[Reason, str] = {
    "resign": "resigned",
    "time": "ran out of time",
    "abandoned": "left the game",
}


@dataclass(slots=True)
class TableChange:
    """The journal's entry for some events at one table."""

    table: Table
    """Whoever stores the change may read its `spec` alone, since the rest moves on."""
    first_index: int
    """The place of the first event in the table's log. At 0 the table is new."""
    events: Sequence[Event]
    state: TableState
    at: float


class Ledger:
    """Each method changes a table's pending state, or raises having changed nothing."""

    def __init__(
        self, journal: Journal, ratings: Ratings, runtime: Runtime, dice: Random, seal: Seal
    ) -> None:
        self.endings: Topic[Table] = Topic()
        """Its pending state has just finished. What a subscriber saves shares the transaction."""
        self.status_changes: Topic[Table] = Topic()
        """Its seats, status or conduct may have changed, by a commit or a failure.

        It is published before `commits`.
        """
        self.commits: Topic[Table] = Topic()
        """It has a new committed state."""
        self.dice = dice
        # A fresh prefix each run keeps revisions unique even if a power cut loses stored ones.
        revisions = map(f"{dice.getrandbits(40):010x}.{{:x}}".format, itertools.count())
        self.new_revision = revisions.__next__
        self._journal = journal
        self._ratings = ratings
        self._runtime = runtime
        self._seal = seal
        journal.stored.subscribe(self._commit)
        journal.lost.subscribe(self._roll_back)

    def note(self, table: Table, *events: Event) -> None:
        """Enter events that leave the position as it is."""
        now, state = self._runtime.now(), table.pending
        for event in events:
            state = state.after(event, now)
        self._enter(table, [*events], state)

    def hold(self, table: Table, choice: Chose, clocks_from: float | None) -> None:
        """Enter a choice that waits for other seats'."""
        self._enter(table, [choice], table.pending.after(choice, clocks_from))

    def reach(
        self, table: Table, events: list[Event], history: History, clocks_from: float | None
    ) -> None:
        """Enter events of which the last leads to a new position, and end the game if it is over.

        With no `clocks_from`, the clocks are left stopped.
        """
        state, game, to_move = table.pending, table.game, history.to_move
        seat_count = len(state.seats)
        showing = Showing(history, game, seat_count, self._seal)
        if type(moved := events[-1]) is Moved:
            public = not has_secrets(game, history.position)
            events[-1] = Moved(*moved[:5], showing.fingerprint(self._seal), public)
        for event in events:
            state = state.after(event, clocks_from, showing)
        if to_move is None:
            result = history.position.result
            assert result is not None, "a position with nobody to move has a result"
            winners = tuple(map(int, result.winners))
            text, clocks = plain(history.result_text(state.labels)), state.clocks
            scores = scores_of(result, seat_count)
            events.append(Ended("rules", winners, text, clocks and clocks.left_ms, scores))
            state = state.after(events[-1], None)
        elif not isinstance(to_move, int) or not 0 <= to_move < seat_count:
            raise ValueError(f"to_move is {to_move!r}, which is no seat at this table")
        self._enter(table, events, state)

    def forfeit(self, table: Table, seat: int, reason: Reason) -> None:
        state, losers = table.pending, table.spec.team_of(seat)
        winners = tuple(other for other in range(len(state.seats)) if other not in losers)
        text = f"{state.labels[seat]} {_FORFEITS[reason]}."
        position = state.history.position if reason == "time" else None
        if position is not None and winners and not any(map(position.can_win, winners)):
            others = " and ".join(state.labels[other] for other in winners)
            winners, text = (), f"{text[:-1]}, but {others} could not have won."
        self.note(table, Ended(reason, winners, text, state.readings(self._runtime.now())))

    def stop_clocks(self, table: Table) -> None:
        """Until the next event that reads them. Whatever is pending is dropped."""
        table.pending = table.committed = table.committed.paused(self._runtime.now())

    def close(self, table: Table, why: str) -> None:
        """End a table with no result."""
        readings = table.pending.readings(self._runtime.now())
        self.note(table, *([ClocksRead(readings)] if readings else []), Closed(why))

    def _enter(self, table: Table, events: list[Event], state: TableState) -> None:
        if state.ending is not None:
            state = self._conclude(table, events, state)
        at = self._runtime.calendar_time()
        self._journal.save(TableChange(table, table.pending_events, events, state, at))
        table.pending = state
        table.pending_events += len(events)
        if state.status != "playing" and state.finished:
            self.endings.publish(table)

    def _conclude(self, table: Table, events: list[Event], state: TableState) -> TableState:
        """Add to a game's last events who gave up, and what it does to the ratings."""
        if isinstance(ending := events[-1], Ended) and (quitters := state.conduct.quitters):
            names = " and ".join(dict.fromkeys(shown_name(seated.name) for seated in quitters))
            seats = tuple(seated.seat for seated in quitters)
            events[-1] = ending._replace(text=f"{ending.text} {names} had given up.", gave_up=seats)
            state = state.after(events[-1], None)
        if rated := self._ratings.settle(table.spec, state):
            events.append(rated)
            state = state.after(rated, None)
        return state

    def _commit(self, entries: Sequence[object]) -> None:
        for change in entries:
            if type(change) is TableChange:
                table = change.table
                before, table.committed = table.committed, change.state
                table.committed_events += len(change.events)
                table.changed_at = change.at
                plays_on = before.status == change.state.status == "playing"
                same_seats = before.seats is change.state.seats
                if not (plays_on and same_seats and before.conduct is change.state.conduct):
                    self.status_changes.publish(table)
                self.commits.publish(table)

    def _roll_back(self, entries: Sequence[object]) -> None:
        for table in dict.fromkeys(entry.table for entry in entries if type(entry) is TableChange):
            # A player whose move can't be stored must not lose on time for it.
            self.stop_clocks(table)
            table.pending_events = table.committed_events
            self.status_changes.publish(table)
