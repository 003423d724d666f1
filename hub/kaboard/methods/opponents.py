"""Makes the computer's moves at the tables where it sits."""

import logging
from random import Random

from kaboard.computer.levels import Level
from kaboard.core.promise import Promise, Task, resolved
from kaboard.core.referee import Referee
from kaboard.core.runtime import Question, Runtime
from kaboard.core.table import Table
from kaboard.wire import Refusal

SHARE_OF_CLOCK = 1 / 25
"""The most of its remaining time that the computer spends on one move."""
RETRY_SECONDS = 2.0

log = logging.getLogger(__name__)


class Opponents:
    def __init__(self, referee: Referee, runtime: Runtime) -> None:
        self._referee = referee
        self._runtime = runtime
        self._rng = Random()
        self._searches: dict[int, tuple[str, Promise[str]]] = {}
        """By table: the revision that is being thought about, and the move to come."""

    def consider(self, table: Table) -> None:
        """Start or stop thinking, to suit the table's committed state."""
        number, state = table.spec.number, table.committed
        if number in self._searches:
            revision, search = self._searches[number]
            if revision == state.revision and not state.finished:
                return
            del self._searches[number]
            search.reject(Refusal("stale", "the position has changed"))
        seat = state.to_move
        if seat is not None and (seated := state.seats[seat]) and seated.player_id is None:
            Task(self._take_turn(table, Level.parse(seated.name)))

    def think(self, table: Table, level: Level) -> Promise[str]:
        """A move for the seat to move in the committed state."""
        spec, state = table.spec, table.committed
        board, seat = state.board, state.to_move
        assert board is not None and seat is not None
        legal = board.history.position.legal()
        if level.name == "random" or len(legal) == 1:
            return resolved(self._rng.choice(legal))
        seconds = level.seconds
        if readings := state.readings(self._runtime.now()):
            seconds = min(seconds, readings[seat] / 1000 * SHARE_OF_CLOCK)
        return self._runtime.think(
            Question(spec.game, spec.options, board.view(seat), seat, level.name, seconds)
        )

    async def _take_turn(self, table: Table, level: Level) -> None:
        revision = table.committed.revision
        while table.committed.revision == revision and not table.committed.finished:
            try:
                await self._search_and_move(table, level, revision)
            except Refusal as refusal:
                if refusal.code == "stale":
                    return
                if refusal.code == "illegal_move":
                    log.error("the search of %s chose badly: %s", table.spec.game, refusal)
                    level = Level("random")
            except (Exception, SystemExit):
                log.exception("the plugin of %s failed in the computer's turn", table.spec.game)
                level = Level("random")  # a weak move is better than a game that never goes on
            else:
                return
            await self._runtime.sleep(RETRY_SECONDS)

    async def _search_and_move(self, table: Table, level: Level, revision: str) -> None:
        search = self.think(table, level)
        self._searches[table.spec.number] = (revision, search)
        move = await search
        self._referee.call_time(table)
        if table.pending.revision == revision and not table.pending.finished:
            await self._referee.move(table, [move])
        else:
            await self._referee.settled()  # if that change fails, this turn is still to be taken
