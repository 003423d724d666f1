"""Help in a running game: hints, and taking back a step of the turn under way."""

from kaboard.api import Step
from kaboard.api.game import has_secrets
from kaboard.computer.levels import Level
from kaboard.core.journal import Journal
from kaboard.core.runtime import Runtime
from kaboard.core.tables.events import Hinted, Undone
from kaboard.core.tables.ledger import Ledger
from kaboard.core.tables.play import Play, check_turn
from kaboard.core.tables.state import TableState
from kaboard.core.tables.table import Table
from kaboard.core.tables.views import Views
from kaboard.core.throttles import AtOnce
from kaboard.protocol.errors import Refusal

HINT_LEVEL = Level("hard")
HINTS_PER_PLAYER = 4


class Assistance:
    def __init__(self, journal: Journal, ledger: Ledger, play: Play, runtime: Runtime) -> None:
        self._journal = journal
        self._ledger = ledger
        self._play = play
        self._runtime = runtime
        self._hints = AtOnce(HINTS_PER_PLAYER, "wait for the hints that you have asked for")

    async def hint(self, player_id: int, table: Table) -> list[Step]:
        """The rest of the turn where the game can plan one, or else the next move."""
        seat = check_turn(player_id, table, table.committed)
        check_turn(player_id, table, table.pending)
        check_help_is_allowed(table, "hints")
        revision = table.committed.revision_for(player_id)
        position = (table.committed.turn_of(seat) or table.committed.history).position
        with self._hints.counting(player_id):
            first, *rest = await self._play.computer.plan(table, seat, HINT_LEVEL)
        steps = [Step(position, first)]
        for move in rest:
            steps.append(Step(steps[-1].before.play(steps[-1].move), move))
        if table.pending.revision_for(player_id) != revision or table.pending.finished:
            raise Refusal("stale", "the position changed while the computer was thinking")
        if seat not in table.pending.conduct.hinted:
            self._ledger.note(table, Hinted(seat))
        await self._journal.settled()
        return steps

    async def take_back(self, player_id: int, table: Table, revision: object) -> None:
        """It is no undo: nobody is asked, the game stays rated, and the clock runs on."""
        await self._play.seats_in_running_game(player_id, table)
        state, now = table.pending, self._runtime.now()
        if revision != state.revision_for(player_id):
            raise Refusal("stale", "the position has changed since that revision")
        check_turn(player_id, table, state)
        if not can_take_back(table, state):
            raise Refusal("not_allowed", "this turn has no step to take back")
        target = state.history.at(state.ply - 1)
        event = Undone(target.ply, self._ledger.new_revision(), state.readings(now), is_undo=False)
        self._ledger.enter(table, [event], now, Views(target, table.game, len(state.seats)))
        await self._journal.settled()


def can_take_back(table: Table, state: TableState) -> bool:
    """Whether the seat to move can unmake its last step. In a game with secrets, it never can."""
    history = state.history
    return (
        history.can_take_back()
        and history.ply > len(table.spec.terms.opening)
        and not state.chosen
        and not has_secrets(table.game, history.position)
    )


def check_help_is_allowed(table: Table, what: str) -> None:
    if not table.spec.terms.allows_help:
        raise Refusal("not_allowed", f"this game has no {what}")
