"""Decides what may happen at a table, and writes the events into the journal.

Everything here works on a table's pending state. Each method either raises, having changed
nothing, or returns a promise of the commit.
"""

import itertools
from collections.abc import Sequence
from random import Random

from kaboard.api import CHANCE, IllegalMove
from kaboard.core.board import Board
from kaboard.core.events import (
    ClocksRead,
    Closed,
    Ended,
    Event,
    Hinted,
    Moved,
    Reason,
    Seated,
    Undone,
    Unseated,
)
from kaboard.core.journal import Journal
from kaboard.core.promise import Promise
from kaboard.core.runtime import Runtime
from kaboard.core.state import TableState
from kaboard.core.table import Table
from kaboard.history import History
from kaboard.text import plain
from kaboard.wire import Refusal

MAX_MOVE_LENGTH = 200
_FORFEITS: dict[Reason, str] = {
    "resign": "resigned",
    "time": "ran out of time",
    "abandoned": "left the game",
}


class Referee:
    def __init__(self, journal: Journal, runtime: Runtime, dice: Random) -> None:
        self._journal = journal
        self._runtime = runtime
        self._dice = dice
        # A fresh prefix each run keeps revisions unique even if a power cut loses stored ones.
        self._revisions = map(f"{dice.getrandbits(40):010x}.{{:x}}".format, itertools.count())

    def seat(self, table: Table, arrivals: Sequence[Seated]) -> Promise[None]:
        """Fill seats, and start the game if none is left."""
        state, events = table.pending, list[Event](arrivals)
        for arrival in arrivals:
            state = state.after(arrival, None)
        if all(state.seats):
            assert table.game is not None
            control = table.spec.clock
            clocks = (control.start_ms,) * len(state.seats) if control else None
            history = History(table.game.setup(table.spec.options)).play_chance(self._dice)
            start = Moved(None, (), history.moves(since=0), next(self._revisions), clocks)
            return self._reach(table, state, [*events, start], history, self._runtime.now())
        return self._journal.change(table, events, state)

    def unseat(self, table: Table, seats: Sequence[int]) -> Promise[None]:
        """Free seats at an open table, and close it if no person is left."""
        events: list[Event] = [Unseated(seat) for seat in seats]
        if not any(s and s.player_id and s.seat not in seats for s in table.pending.seats):
            events.append(Closed("everyone left"))
        return self._log(table, *events)

    def move(self, table: Table, moves: Sequence[str]) -> Promise[None]:
        """Play moves for the seat to move."""
        now, state = self._runtime.now(), table.pending
        seat = state.to_move
        history = played = play_all(history_of(state), moves)
        chance_moves: tuple[str, ...] = ()
        if played.to_move == CHANCE:
            history = played.play_chance(self._dice)
            chance_moves = history.moves(since=played.ply)
        control, clocks = table.spec.clock, None
        if control is not None:
            clocks = state.readings(now, control.increment_ms if history.to_move != seat else 0)
        event = Moved(seat, tuple(moves), chance_moves, next(self._revisions), clocks)
        # Stopped clocks wait for a person, who may not be back yet.
        stay_stopped = state.clocks and state.clocks.since is None and not _is_a_person(state, seat)
        return self._reach(table, state, [event], history, None if stay_stopped else now)

    def undo(self, table: Table, target: History) -> Promise[None]:
        now, state = self._runtime.now(), table.pending
        event = Undone(target.ply, next(self._revisions), state.readings(now))
        return self._reach(table, state, [event], target, now)

    def note_hint(self, table: Table, seat: int) -> Promise[None]:
        return self._log(table, Hinted(seat))

    def note_clocks(self, table: Table) -> Promise[None]:
        """Store the clocks as they read now, and let them run if they were stopped."""
        return self._log(table, ClocksRead(table.pending.readings(self._runtime.now())))

    def forfeit(self, table: Table, seat: int, reason: Reason) -> Promise[None]:
        state, losers = table.pending, table.spec.team_of(seat)
        winners = tuple(other for other in range(len(state.seats)) if other not in losers)
        text = f"{state.names[seat]} {_FORFEITS[reason]}."
        return self._log(table, Ended(reason, winners, text, state.readings(self._runtime.now())))

    def close(self, table: Table, why: str) -> Promise[None]:
        if table.pending.clocks:
            readings = ClocksRead(table.pending.readings(self._runtime.now()))
            return self._log(table, readings, Closed(why))
        return self._log(table, Closed(why))

    def call_time(self, table: Table) -> bool:
        """End the game if the seat to move has no time left, whether or not a timer has fired."""
        state = table.pending
        if state.clocks is None or (seat := state.to_move) is None:
            return False
        if state.clocks.reading(seat, self._runtime.now())[seat] > 0:
            return False
        self.forfeit(table, seat, "time")
        return True

    def settled(self) -> Promise[None]:
        return self._journal.settled()

    def _log(self, table: Table, *events: Event) -> Promise[None]:
        now, state = self._runtime.now(), table.pending
        for event in events:
            state = state.after(event, now)
        return self._journal.change(table, events, state)

    def _reach(
        self,
        table: Table,
        state: TableState,
        events: list[Event],
        history: History,
        now: float | None,
    ) -> Promise[None]:
        """Log events of which the last leads to a new position, and end the game if it is over."""
        assert table.game is not None
        seat_count, to_move = len(state.seats), history.to_move
        state = state.after(events[-1], now, Board(history, table.game.has_secrets, seat_count))
        if to_move is None:
            result = history.position.result
            assert result is not None, "a position with nobody to move has a result"
            winners = tuple(map(int, result.winners))
            events.append(
                Ended("rules", winners, plain(result.text), state.clocks and state.clocks.left_ms)
            )
            state = state.after(events[-1], now)
        elif not isinstance(to_move, int) or not 0 <= to_move < seat_count:
            raise ValueError(f"to_move is {to_move!r}, which is no seat at this table")
        return self._journal.change(table, events, state)


def _is_a_person(state: TableState, seat: int | None) -> bool:
    return any(seat in seats for seats in state.people.values())


def history_of(state: TableState) -> History:
    if state.board is None:
        raise Refusal("not_allowed", "this game has not started")
    return state.board.history


def play_all(history: History, moves: Sequence[str]) -> History:
    """Play one seat's moves, all or none."""
    seat = history.to_move
    for number, move in enumerate(moves, start=1):
        try:
            if number > 1:
                check_turn_goes_on(history, seat)
            if len(move) > MAX_MOVE_LENGTH or move.split() != [move]:
                raise IllegalMove(f"{move!r:.40} is not a move")
            history = history.play(move)
        except IllegalMove as error:
            raise illegal(error, move, number if len(moves) > 1 else None) from None
    return history


def check_turn_goes_on(history: History, seat: int | None) -> None:
    if history.to_move != seat:
        raise IllegalMove(f"your turn ends with {history.move}")


def illegal(error: IllegalMove, move: str, step: int | None) -> Refusal:
    place = "" if step is None else f"step {step} ({move:.40}): "
    return Refusal("illegal_move", plain(f"{place}{error}"))
