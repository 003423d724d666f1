"""Help in a running game."""

from kaboard.computer.levels import Level
from kaboard.core.journal import Journal
from kaboard.core.runtime import Runtime
from kaboard.core.tables.computer_seats import ComputerSeats
from kaboard.core.tables.events import Hinted
from kaboard.core.tables.ledger import Ledger
from kaboard.core.tables.referee import Referee, check_turn
from kaboard.core.tables.table import Table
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
        self._journal = journal
        self._ledger = ledger
        self._referee = referee
        self._computer = computer
        self._runtime = runtime

    async def hint(self, player_id: int, table: Table) -> str:
        seat = check_turn(player_id, table, table.committed)
        check_turn(player_id, table, table.pending)
        check_help_is_allowed(table, "hints")
        revision = table.committed.revision_for(player_id)
        suggestion = await self._computer.think(table, seat, HINT_LEVEL)
        if table.pending.revision_for(player_id) != revision or table.pending.finished:
            raise Refusal("stale", "the position changed while the computer was thinking")
        if not table.pending.assisted:
            self._ledger.note(table, Hinted(seat))
        await self._journal.settled()
        return suggestion


def check_help_is_allowed(table: Table, what: str) -> None:
    if not table.spec.terms.allows_help:
        raise Refusal("not_allowed", f"this game has no {what}")
