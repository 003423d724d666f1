"""Whose turn it is, and what a player may do in a game that is running."""

import functools
import math
from collections.abc import Mapping, Sequence

from kaboard.api import CHANCE, IllegalMove
from kaboard.core.journal import Journal
from kaboard.core.runtime import Runtime
from kaboard.core.tables.events import Chose, HandedOver, Moved, Readings
from kaboard.core.tables.ledger import Ledger
from kaboard.core.tables.moves import MAX_MOVES_AT_ONCE, play_all
from kaboard.core.tables.secrecy import play_moves
from kaboard.core.tables.showing import Turn
from kaboard.core.tables.state import Receipt, TableState
from kaboard.core.tables.table import Table
from kaboard.core.tables.timekeeper import Timekeeper
from kaboard.protocol.errors import Refusal
from kaboard.records.history import History
from kaboard.settings import Limits

STAND_IN = "medium"
"""The level that takes a seat which was given up."""


class Referee:
    def __init__(
        self,
        limits: Limits,
        journal: Journal,
        ledger: Ledger,
        timekeeper: Timekeeper,
        runtime: Runtime,
    ) -> None:
        self._limits = limits
        self._journal = journal
        self._ledger = ledger
        self._timekeeper = timekeeper
        self._runtime = runtime

    def move(
        self,
        player_id: int | None,
        table: Table,
        revision: object,
        moves: Sequence[str],
        seat: int | None = None,
    ) -> Receipt:
        """Play for a player, or with None for the computer in `seat`. A repeat does no harm.

        The receipt or the refusal rests on pending changes: await `Journal.settled` to tell it.
        """
        if not 0 < len(moves) <= MAX_MOVES_AT_ONCE:
            raise Refusal("bad_request", f"a list of moves holds 1 to {MAX_MOVES_AT_ONCE}")
        if table.spec.terms.clock:
            self._timekeeper.call_time(table)
        state = table.pending
        current = state.revision_for(player_id)
        if revision != current and (player_id is None or player_id in state.people):
            return _earlier_receipt(player_id, state, revision, moves)
        seat = check_turn(player_id, table, state, seat)
        if state.showing and state.showing.turns:
            return self._choose(player_id, table, seat, moves, state.showing.turns)
        played = play_moves(table.game, state.history, moves)
        history, chance_moves = self._add_chance(played)
        clocks, clocks_from = self._press_clock(player_id, table, seat, history.to_move != seat)
        made = tuple(moves[: played.ply - state.ply])
        event = Moved(seat, made, chance_moves, self._ledger.new_revision(), clocks)
        self._ledger.reach(table, [event], history, clocks_from)
        assert table.pending.receipt is not None
        return table.pending.receipt

    def _choose(
        self,
        player_id: int | None,
        table: Table,
        seat: int,
        moves: Sequence[str],
        turns: Mapping[int, Turn],
    ) -> Receipt:
        """Where seats choose at once: keep a choice, and with the last one play them all."""
        state = table.pending
        if len(moves) > 1:
            raise Refusal("illegal_move", "everyone is choosing at once: play one move")
        play_all(turns[seat].history, moves)
        clocks, clocks_from = self._press_clock(player_id, table, seat, turn_is_over=True)
        answered, revision = state.revision_for(player_id), self._ledger.new_revision()
        choice = Chose(seat, (moves[0],), answered, revision, state.ply, clocks)
        if len(state.movers) > 1:
            self._ledger.hold(table, choice, clocks_from)
        else:
            by_seat = {made.seat: made.moves[0] for made in (*state.chosen, choice)}
            in_order = tuple(by_seat[chooser] for chooser in turns)
            history, chance_moves = self._add_chance(_play_choices(state.history, in_order))
            choice = choice._replace(ply=history.ply)
            event = Moved(None, in_order, chance_moves, revision, clocks)
            self._ledger.reach(table, [choice, event], history, clocks_from)
        return Receipt(answered, choice, choice.ply, state.receipt)

    def _add_chance(self, played: History) -> tuple[History, tuple[str, ...]]:
        if played.to_move != CHANCE:
            return played, ()
        history = played.play_chance(self._ledger.dice)
        return history, history.moves(since=played.ply)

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
        if hand_over and can_hand_over(table, state):
            self._ledger.note(table, *(HandedOver(seat, STAND_IN) for seat in seats))
        else:
            seat = next((seat for seat in state.movers if seat in living), living[0])
            self._ledger.forfeit(table, seat, "resign")
        await self._journal.settled()

    async def claim(self, player_id: int, table: Table) -> None:
        seats = await self.seats_in_running_game(player_id, table)
        rival, away = self._timekeeper.longest_absent_rival(table, seats[0])
        needed = self._limits.claim_seconds
        if not away:
            raise Refusal("not_allowed", f"you can claim once an opponent is gone for {needed:g}s")
        if away < needed:
            name, left = table.pending.labels[rival], math.ceil(needed - away)
            raise Refusal("not_allowed", f"{name} may still come back; you can claim in {left}s")
        self._ledger.forfeit(table, rival, "abandoned")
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
            raise Refusal("not_allowed", _why_not_running(table.pending))
        return seats


def can_hand_over(table: Table, state: TableState) -> bool:
    return len(table.spec.teams) > 2 and len(state.people) > 1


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
        raise Refusal("not_your_turn", _why_not_running(state))
    if state.chosen:
        raise Refusal("not_your_turn", f"{seated.name} is still choosing")
    raise Refusal("not_your_turn", f"it is {seated.name}'s turn")


def _play_choices(history: History, moves: Sequence[str]) -> History:
    try:
        return functools.reduce(History.play, moves, history)
    except IllegalMove as error:  # its words could give away another seat's choice
        raise RuntimeError(f"the game refused a choice that it had allowed: {error}") from error


def _earlier_receipt(
    player_id: int | None, state: TableState, revision: object, moves: Sequence[str]
) -> Receipt:
    """The receipt of a move that is being sent again. Any other for an old revision is stale."""
    seats = () if player_id is None else state.seats_of(player_id)
    receipt = state.receipt
    while receipt is not None and not (
        receipt.answered == revision and receipt.event.seat in seats
    ):
        receipt = receipt.earlier
    if receipt is None or receipt.event.moves != tuple(moves):
        raise Refusal("stale", "the position has changed since that revision")
    return receipt


def _no_seat(table: Table) -> Refusal:
    return Refusal("not_allowed", f"you have no seat at table {table.spec.number}")


def _why_not_running(state: TableState) -> str:
    if state.ending is not None:
        return f"the game is over: {state.ending.text}"
    return "the table was closed" if state.finished else "the game has not started yet"
