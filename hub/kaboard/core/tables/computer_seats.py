"""Makes the computer's moves at the tables where it sits."""

import logging
from collections.abc import Callable
from random import Random
from typing import TypeVar

from kaboard.api import Position
from kaboard.api.game import has_secrets
from kaboard.computer.jobs import Job, choose_move, choose_turn
from kaboard.computer.levels import Level
from kaboard.core.deadlines import Deadlines
from kaboard.core.journal import Journal
from kaboard.core.promise import Promise, in_background, resolved
from kaboard.core.runtime import Runtime
from kaboard.core.tables.table import Table
from kaboard.protocol.errors import Refusal

SHARE_OF_CLOCK = 1 / 25
"""The most of its remaining time that the computer spends on one move."""
RETRY_SECONDS = 2.0

T = TypeVar("T")

log = logging.getLogger(__name__)


class ComputerSeats:
    def __init__(
        self,
        move: Callable[[None, Table, str, list[str], int], object],
        journal: Journal,
        deadlines: Deadlines,
        runtime: Runtime,
    ) -> None:
        self._journal = journal
        self._move = move
        self._deadlines = deadlines
        self._runtime = runtime
        self._rng = Random()
        self._searches: dict[Table, tuple[str, int, Promise[str]]] = {}
        """The revision and seat that are being thought about, and the move to come."""

    def think(self, table: Table, seat: int, level: Level) -> Promise[str]:
        """A move for a seat that may move in the committed state."""
        legal = _position_of(table, seat).legal()
        if level.name == "random" or len(legal) == 1:
            return resolved(self._rng.choice(legal))
        return self._ask(choose_move, table, seat, level)

    async def plan(self, table: Table, seat: int, level: Level) -> list[str]:
        """The rest of the turn if the game can plan one and hides nothing, or else one move."""
        position = _position_of(table, seat)
        if len(position.legal()) == 1 or has_secrets(table.game, position):
            return [await self.think(table, seat, level)]
        return await self._ask(choose_turn, table, seat, level)

    def _ask(self, work: Callable[..., T], table: Table, seat: int, level: Level) -> Promise[T]:
        terms, state = table.spec.terms, table.committed
        seconds = level.seconds
        if readings := state.readings(self._runtime.now()):
            seconds = min(seconds, readings[seat] / 1000 * SHARE_OF_CLOCK)
        view = _position_of(table, seat).view(seat if table.game.has_secrets else None)
        question = (terms.game, terms.options, view, seat, level.name)
        return self._runtime.run(Job(work, question, seconds, min(state.people, default=0)))

    def consider(self, table: Table) -> None:
        """Start or stop thinking, to suit the table's committed state."""
        state = table.committed
        if table in self._searches:
            revision, seat, search = self._searches[table]
            if not _has_moved_on(table, revision, seat):
                return
            del self._searches[table]
            search.reject(Refusal("stale", "the position has changed"))
        if len(state.people) == len(state.seats):
            return
        for seat in state.movers:
            if (seated := state.seats[seat]) and seated.player_id is None:
                in_background(self._take_turn(table, seat, Level.parse(seated.name)))
                return

    async def _take_turn(self, table: Table, seat: int, level: Level) -> None:
        """It tries until the committed state moves on, since any commit may fail."""
        game, revision = table.spec.terms.game, table.committed.revision
        while True:
            try:
                search = self.think(table, seat, level)
                self._searches[table] = (revision, seat, search)
                self._move(None, table, revision, [await search], seat)
                await self._journal.settled()
            except Refusal as refusal:
                if refusal.code == "illegal_move":
                    log.error("the search of %s chose badly: %s", game, refusal)
                    level = Level("random")
            except (Exception, SystemExit):
                log.exception("the plugin of %s failed in the computer's turn", game)
                level = Level("random")  # a weak move is better than a game that never goes on
            if _has_moved_on(table, revision, seat):
                return
            await self._deadlines.sleep(RETRY_SECONDS)
            if _has_moved_on(table, revision, seat):
                return


def _position_of(table: Table, seat: int) -> Position:
    state = table.committed
    return (state.turn_of(seat) or state.history).position


def _has_moved_on(table: Table, revision: str, seat: int) -> bool:
    return table.committed.revision != revision or seat not in table.committed.movers
