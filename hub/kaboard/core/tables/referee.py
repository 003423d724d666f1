"""Whose turn it is, and what a player may do in a game that is running."""

import math
from collections.abc import Sequence

from kaboard.api import CHANCE
from kaboard.core.journal import Journal
from kaboard.core.runtime import Runtime
from kaboard.core.tables.events import Moved
from kaboard.core.tables.ledger import Ledger
from kaboard.core.tables.moves import MAX_MOVES_AT_ONCE, play_all
from kaboard.core.tables.state import Receipt, TableState
from kaboard.core.tables.table import Table
from kaboard.core.tables.timekeeper import Timekeeper
from kaboard.protocol.errors import Refusal
from kaboard.settings import Limits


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
        self, player_id: int | None, table: Table, revision: object, moves: Sequence[str]
    ) -> Receipt:
        """Play for a player, or with None for the computer. Sending it again does no harm.

        The receipt or the refusal rests on pending changes: await `Journal.settled` to tell it.
        """
        if not 0 < len(moves) <= MAX_MOVES_AT_ONCE:
            raise Refusal("bad_request", f"a list of moves holds 1 to {MAX_MOVES_AT_ONCE}")
        if control := table.spec.terms.clock:
            self._timekeeper.call_time(table)
        state = table.pending
        if revision != state.revision and (player_id is None or player_id in state.people):
            return _earlier_receipt(player_id, state, revision, moves)
        seat = check_turn(player_id, table, state)
        history = played = play_all(state.history, moves)
        chance_moves: tuple[str, ...] = ()
        if played.to_move == CHANCE:
            history = played.play_chance(self._ledger.dice)
            chance_moves = history.moves(since=played.ply)
        clocks = clocks_from = None
        if control and state.clocks:
            now = self._runtime.now()
            clocks = state.readings(now, control.increment_ms if history.to_move != seat else 0)
            # Stopped clocks wait for a person, who may not be back yet.
            clocks_from = None if state.clocks.since is None and player_id is None else now
        event = Moved(seat, tuple(moves), chance_moves, self._ledger.new_revision(), clocks)
        self._ledger.reach(table, [event], history, clocks_from)
        return Receipt(state.revision, event, history.ply, state.receipt)

    async def resign(self, player_id: int, table: Table) -> None:
        seats = await self.seats_in_running_game(player_id, table)
        to_move = table.pending.to_move
        seat = to_move if to_move is not None and to_move in seats else seats[0]
        self._ledger.forfeit(table, seat, "resign")
        await self._journal.settled()

    async def claim(self, player_id: int, table: Table) -> None:
        seats = await self.seats_in_running_game(player_id, table)
        rival, away = self._timekeeper.longest_absent_rival(table, seats[0])
        needed = self._limits.claim_seconds
        if not away:
            raise Refusal("not_allowed", f"you can claim once an opponent is gone for {needed:g}s")
        if away < needed:
            name, left = table.pending.names[rival], math.ceil(needed - away)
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


def check_turn(player_id: int | None, table: Table, state: TableState) -> int:
    """The seat to move, if it is the player's."""
    seated = None if state.to_move is None else state.seats[state.to_move]
    if seated is not None and seated.player_id == player_id:
        return seated.seat
    if player_id is not None and not state.seats_of(player_id):
        raise _no_seat(table)
    if seated is not None:
        raise Refusal("not_your_turn", f"it is {seated.name}'s turn")
    raise Refusal("not_your_turn", _why_not_running(state))


def _earlier_receipt(
    player_id: int | None, state: TableState, revision: object, moves: Sequence[str]
) -> Receipt:
    """The receipt of a move that is being sent again. Any other for an old revision is stale."""
    receipt = state.receipt
    while receipt is not None and receipt.answered != revision:
        receipt = receipt.earlier
    seats = () if player_id is None else state.seats_of(player_id)
    if receipt is None or receipt.event.seat not in seats or receipt.event.moves != tuple(moves):
        raise Refusal("stale", "the position has changed since that revision")
    return receipt


def _no_seat(table: Table) -> Refusal:
    return Refusal("not_allowed", f"you have no seat at table {table.spec.number}")


def _why_not_running(state: TableState) -> str:
    if state.ending is not None:
        return f"the game is over: {state.ending.text}"
    return "the table was closed" if state.finished else "the game has not started yet"
