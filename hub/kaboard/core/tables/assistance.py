"""Help in a running game: hints, and undos that the other side agrees to."""

from kaboard.computer.levels import Level
from kaboard.core.journal import Journal
from kaboard.core.runtime import Runtime
from kaboard.core.tables.computer_seats import ComputerSeats
from kaboard.core.tables.events import Hinted, Undone
from kaboard.core.tables.ledger import Ledger
from kaboard.core.tables.referee import Referee, check_turn
from kaboard.core.tables.table import Table
from kaboard.core.tables.undo import ask_or_agree
from kaboard.core.topic import Topic
from kaboard.protocol.errors import Refusal

HINT_LEVEL = Level("hard")


class Assistance:
    def __init__(
        self,
        journal: Journal,
        ledger: Ledger,
        referee: Referee,
        computer: ComputerSeats,
        runtime: Runtime,
    ) -> None:
        self.requests: Topic[Table] = Topic()
        """A request at the table was made or refused. That is not stored."""
        self._journal = journal
        self._ledger = ledger
        self._referee = referee
        self._computer = computer
        self._runtime = runtime

    async def hint(self, player_id: int, table: Table) -> str:
        seat = check_turn(player_id, table, table.committed)
        check_turn(player_id, table, table.pending)
        _check_allowed(table, "hints")
        revision = table.committed.revision_for(player_id)
        suggestion = await self._computer.think(table, seat, HINT_LEVEL)
        if table.pending.revision_for(player_id) != revision or table.pending.finished:
            raise Refusal("stale", "the position changed while the computer was thinking")
        if not table.pending.assisted:
            self._ledger.note(table, Hinted(seat))
        await self._journal.settled()
        return suggestion

    async def undo(self, player_id: int, table: Table) -> None:
        """Ask to take back the player's last turn, or agree to another's request."""
        seats = await self._referee.seats_in_running_game(player_id, table)
        _check_allowed(table, "undos")
        state, asker = table.pending, table.undo_asker()
        target = ask_or_agree(table, state.history, seats)
        if target is not None:
            table.undo_request = None
            now = self._runtime.now()
            event = Undone(target.ply, self._ledger.new_revision(), state.readings(now))
            self._ledger.reach(table, [event], target, now)
            await self._journal.settled()
        elif asker is None:
            self.requests.publish(table)

    async def decline(self, player_id: int, table: Table) -> None:
        await self._referee.seats_in_running_game(player_id, table)
        if table.undo_request is None or table.undo_asker() is None:
            raise Refusal("not_allowed", "nobody is asking to undo")
        table.undo_request.seat = None
        self.requests.publish(table)


def _check_allowed(table: Table, what: str) -> None:
    if not table.spec.terms.allows_help:
        raise Refusal("not_allowed", f"this game has no {what}")
