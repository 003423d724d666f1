"""Methods that look at what is going on."""

from dataclasses import dataclass

from kaboard.core.people.roster import Player, Roster
from kaboard.core.runtime import Runtime, patiently
from kaboard.core.tables.lobby import Lobby
from kaboard.core.tables.table import Table
from kaboard.feeds.caller import Caller
from kaboard.feeds.followers import Followers
from kaboard.feeds.overview import Overview
from kaboard.feeds.states import States
from kaboard.methods.catalogue import method
from kaboard.protocol.lobby import Glance, Person
from kaboard.protocol.packing import packed
from kaboard.protocol.tables import Listing, State


@dataclass
class Browsing:
    roster: Roster
    hall: Lobby
    states: States
    followers: Followers
    overview: Overview
    runtime: Runtime

    @method()
    def lobby(self, caller: Caller, follow: bool | None = None) -> Glance:
        return self.overview.glance(caller, follow=bool(follow))

    @method()
    async def tables(self, caller: Caller) -> list[Listing]:
        shown = (table for table in [*self.hall.unfinished.values()] if table.committed_events)
        return await patiently(map(packed, map(self.states.listing, shown)), self.runtime)

    @method()
    def state(self, caller: Caller, table: Table) -> State:
        return self.followers.state(caller, table)

    @method()
    async def who(self, caller: Caller) -> list[Person]:
        return await patiently(
            map(packed, map(_person, [*self.roster.here.values()])), self.runtime
        )


def _person(player: Player) -> Person:
    account = player.account
    return {"name": account.name, "kind": account.kind, "tables": sorted(player.tables)}
