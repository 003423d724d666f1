"""The way of a move: it is checked, played, stored and told.

`Play.move` does the first two, and hands the move to the ledger. That makes it *pending*: the next
move can build on it, but nobody sees it. The journal then stores all that is pending in one
transaction. Once that is on the disk the move is *committed*, and `Play._tell` passes it on.
"""

import functools
from collections.abc import Mapping, Sequence

from kaboard.api import CHANCE, IllegalMove
from kaboard.core.deadlines import Deadlines
from kaboard.core.journal import Journal
from kaboard.core.runtime import Runtime
from kaboard.core.signals import Signal
from kaboard.core.tables.computer_seats import ComputerSeats
from kaboard.core.tables.endings import ending_text
from kaboard.core.tables.events import Chose, Moved, Readings
from kaboard.core.tables.index import TableIndex
from kaboard.core.tables.ledger import Ledger
from kaboard.core.tables.moves import MAX_MOVES_AT_ONCE, play_all, play_moves
from kaboard.core.tables.state import TableState
from kaboard.core.tables.table import Table
from kaboard.core.tables.timekeeper import Timekeeper
from kaboard.core.tables.views import ChoosersTurn, Views
from kaboard.protocol.errors import Refusal
from kaboard.records.history import History


class Play:
    def __init__(
        self,
        tables: TableIndex,
        journal: Journal,
        ledger: Ledger,
        timekeeper: Timekeeper,
        deadlines: Deadlines,
        runtime: Runtime,
    ) -> None:
        self.news: Signal[Table] = Signal()
        """A table has a new committed state, for its players and watchers to be sent."""
        self._journal = journal
        self._ledger = ledger
        self._timekeeper = timekeeper
        self._runtime = runtime
        self.computer = ComputerSeats(self.move, journal, deadlines, runtime)
        ledger.commits.subscribe(self._tell)
        for table in tables.unfinished.values():
            # Not yet: a forced move could end the game before its tournament has subscribed.
            runtime.soon(functools.partial(self.computer.consider, table))

    def move(
        self,
        player_id: int | None,
        table: Table,
        revision: object,
        moves: Sequence[str],
        seat: int | None = None,
    ) -> tuple[str, int]:
        """Play for a player, or with None for the computer in `seat`. A repeat does no harm.

        It returns the new revision and ply. Those, or a refusal, rest on pending changes, so await
        `Journal.settled` before passing them on.
        """
        # Check.
        if not 0 < len(moves) <= MAX_MOVES_AT_ONCE:
            raise Refusal("bad_request", f"a list of moves holds 1 to {MAX_MOVES_AT_ONCE}")
        if table.spec.terms.clock:
            self._timekeeper.call_time(table)
        state = table.pending
        is_old = revision != state.revision_for(player_id)
        if is_old and (player_id is None or player_id in state.people):
            return _repeated_move(player_id, state, revision, moves)
        seat = check_turn(player_id, table, state, seat)
        if state.views and state.views.turns:
            return self._choose(player_id, table, seat, moves, state.views.turns)

        # Play.
        played = play_moves(table.game, state.history, moves, state.is_held_by(player_id))
        views, chance_moves = self._add_chance(table, played)
        clocks, clocks_from = self._press_clock(
            player_id, table, seat, seat not in views.movers[:1]
        )

        # Store.
        made, revision = tuple(moves[: played.ply - state.ply]), self._ledger.new_revision()
        event = Moved(
            seat, made, chance_moves, revision, clocks, views.fingerprint, views.is_public
        )
        self._ledger.enter(table, [event], clocks_from, views)
        return revision, views.history.ply

    def _tell(self, table: Table) -> None:
        """A move, or any other change to a table, has been committed."""
        if table.spec.terms.clock:
            self._timekeeper.watch_clock(table)
        self.computer.consider(table)
        self.news.publish(table)

    def _choose(
        self,
        player_id: int | None,
        table: Table,
        seat: int,
        moves: Sequence[str],
        turns: Mapping[int, ChoosersTurn],
    ) -> tuple[str, int]:
        """Where seats choose at once: keep a choice, and with the last one play them all."""
        state = table.pending
        if len(moves) > 1:
            raise Refusal("illegal_move", "everyone is choosing at once: play one move")
        play_all(turns[seat].history, moves)
        clocks, clocks_from = self._press_clock(player_id, table, seat, turn_is_over=True)
        answered, revision = state.revision_for(player_id), self._ledger.new_revision()
        choice = Chose(seat, (moves[0],), answered, revision, state.ply, clocks)
        if len(state.movers) > 1:
            self._ledger.enter(table, [choice], clocks_from)
            return revision, state.ply
        by_seat = {made.seat: made.moves[0] for made in (*state.chosen, choice)}
        made = tuple(by_seat[chooser] for chooser in turns)
        views, chance_moves = self._add_chance(table, _play_choices(state.history, made))
        event = Moved(
            None, made, chance_moves, revision, clocks, views.fingerprint, views.is_public
        )
        ply = views.history.ply
        self._ledger.enter(table, [choice._replace(ply=ply), event], clocks_from, views)
        return revision, ply

    def _add_chance(self, table: Table, played: History) -> tuple[Views, tuple[str, ...]]:
        """Make the chance moves that are due. It returns the views after them, and those moves."""
        game, seat_count = table.game, len(table.pending.seats)
        if played.to_move != CHANCE:
            return Views(played, game, seat_count), ()
        history = played.play_chance(self._ledger.dice)
        return Views(history, game, seat_count), history.moves(since=played.ply)

    def _press_clock(
        self, player_id: int | None, table: Table, seat: int, turn_is_over: bool
    ) -> tuple[Readings, float | None]:
        """The clocks after a seat's move, and when they run from."""
        state, control = table.pending, table.spec.terms.clock
        if control is None or state.clocks is None:
            return None, None
        now = self._runtime.now()
        left = [*state.clocks.reading(state.movers, now)]
        left[seat] += control.increment_ms * turn_is_over
        # Stopped clocks wait for a person, who may not be back yet.
        return tuple(left), None if state.clocks.since is None and player_id is None else now

    async def resign(self, player_id: int, table: Table, *, hand_over: bool = False) -> None:
        """With `hand_over`, the computer takes the seat if that lets other people play on."""
        seats, state = await self.seats_in_running_game(player_id, table), table.pending
        if not (living := [seat for seat in seats if not state.is_out(seat)]):
            raise Refusal(
                "not_allowed", "you are out already, and can leave while the rest play on"
            )
        seat = next((seat for seat in state.movers if seat in living), living[0])
        if hand_over:
            self._ledger.give_up(table, [*dict.fromkeys([seat, *seats])], "resign")
        else:
            self._ledger.forfeit(table, seat, "resign")
        await self._journal.settled()

    async def claim(self, player_id: int, table: Table) -> None:
        seats = await self.seats_in_running_game(player_id, table)
        self._timekeeper.claim(table, seats[0])
        await self._journal.settled()

    async def seats_in_running_game(self, player_id: int, table: Table) -> tuple[int, ...]:
        """The player's seats, once nothing about the table is pending, or a refusal."""
        self._timekeeper.call_time(table)
        while table.pending is not table.committed:
            await self._journal.settled()
            self._timekeeper.call_time(table)
        if not (seats := table.pending.seats_of(player_id)):
            raise _no_seat(table)
        if table.pending.status != "playing":
            raise Refusal("not_allowed", _why_not_running(table, table.pending))
        return seats


def check_turn(
    player_id: int | None, table: Table, state: TableState, only: int | None = None
) -> int:
    """The first of the player's seats that may move, or `only` that one."""
    seated = None
    for seat in state.movers:
        seated = state.seats[seat]
        if seated is not None and seated.player_id == player_id and only in (None, seat):
            return seat
    if player_id is not None and not state.seats_of(player_id):
        raise _no_seat(table)
    if seated is None:
        raise Refusal("not_your_turn", _why_not_running(table, state))
    if state.chosen:
        raise Refusal("not_your_turn", f"{seated.name} is still choosing")
    raise Refusal("not_your_turn", f"it is {seated.name}'s turn")


def _play_choices(history: History, moves: Sequence[str]) -> History:
    try:
        return functools.reduce(History.play, moves, history)
    except IllegalMove as error:  # the game's words could give away another seat's choice
        raise RuntimeError(f"the game refused a choice that it had allowed: {error}") from error


def _repeated_move(
    player_id: int | None, state: TableState, revision: object, moves: Sequence[str]
) -> tuple[str, int]:
    """The first answer to a move that is sent again. Any other for an old revision is stale."""
    seats = () if player_id is None else state.seats_of(player_id)
    played = state.last_move
    while played is not None and not (played.answered == revision and played.event.seat in seats):
        played = played.earlier
    if played is None or played.event.moves != tuple(moves):
        raise Refusal("stale", "the position has changed since that revision")
    return played.event.revision, played.ply


def _no_seat(table: Table) -> Refusal:
    return Refusal("not_allowed", f"you have no seat at table {table.spec.number}")


def _why_not_running(table: Table, state: TableState) -> str:
    if state.ending is not None:
        return f"the game is over: {ending_text(table.spec, state, state.ending)}"
    if state.paused:
        return "the game is paused"
    return "the table was closed" if state.finished else "the game has not started yet"
