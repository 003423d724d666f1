"""Methods for opening a table, sitting down, watching and getting up."""

from dataclasses import dataclass
from typing import Any

from kaboard.core.journal import Journal
from kaboard.core.tables.seating import ANYONE, Seating
from kaboard.core.tables.table import Table
from kaboard.core.tables.terms import Terms
from kaboard.feeds.caller import Caller
from kaboard.feeds.followers import Followers
from kaboard.feeds.states import States
from kaboard.methods.catalogue import method
from kaboard.protocol.tables import Listing, State
from kaboard.registry import Registry


@dataclass
class Sitting:
    registry: Registry
    journal: Journal
    seating: Seating
    states: States
    followers: Followers

    @method()
    async def create(
        self,
        caller: Caller,
        game: str,
        options: dict[str, Any] | None = None,
        seat: int | None = None,
        opponents: list[str] | None = None,
        clock: str | None = None,
        preset: str | None = None,
        partners: list[str] | None = None,
        fill: str | None = None,
    ) -> State:
        terms = Terms.of(self.registry.find(game), options, clock, preset)
        table = self.seating.create(
            caller.player_id, terms, seat or 0, opponents or (), partners or (), fill or ANYONE
        )
        return await self._once_stored(caller, table)

    @method()
    async def join(self, caller: Caller, table: Table, seat: int | None = None) -> State:
        return await self._once_stored(caller, self.seating.join(caller.player_id, table, seat))

    @method()
    async def seek(
        self,
        caller: Caller,
        game: str,
        options: dict[str, Any] | None = None,
        clock: str | None = None,
        preset: str | None = None,
    ) -> State:
        terms = Terms.of(self.registry.find(game), options, clock, preset)
        return await self._once_stored(caller, self.seating.seek(caller.player_id, terms))

    @method()
    def waiting(self, caller: Caller, game: str) -> list[Listing]:
        tables = self.seating.waiting(caller.player_id, self.registry.find(game).name)
        return [*map(self.states.listing, tables)]

    @method()
    async def rematch(self, caller: Caller, table: Table) -> State:
        return await self._once_stored(caller, self.seating.rematch(caller.player_id, table))

    @method()
    def watch(self, caller: Caller, table: Table) -> State:
        state = self.followers.state(caller, table)
        self.followers.watch(caller, table)
        return state

    @method()
    def unwatch(self, caller: Caller, table: int) -> None:
        self.followers.stop_watching(caller, table)

    @method()
    async def leave(self, caller: Caller, table: Table) -> State:
        self.seating.leave(caller.player_id, table)
        state = await self._once_stored(caller, table)
        self.followers.stop_watching(caller, table.spec.number)
        return state

    async def _once_stored(self, caller: Caller, table: Table) -> State:
        await self.journal.settled()
        return self.followers.state(caller, table)
