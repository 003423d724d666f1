"""Methods that look at what is going on."""

from dataclasses import dataclass

from kaboard.audience.caller import Caller
from kaboard.audience.followers import Followers
from kaboard.audience.states import States
from kaboard.core.people.roster import Player, Roster
from kaboard.core.runtime import Runtime, patiently
from kaboard.core.tables.lobby import Lobby
from kaboard.core.tables.table import Table
from kaboard.methods.catalogue import method
from kaboard.protocol.messages import Listing, Person, State
from kaboard.protocol.packing import packed


@dataclass
class Browsing:
    roster: Roster
    lobby: Lobby
    states: States
    followers: Followers
    runtime: Runtime

    @method()
    async def tables(self, caller: Caller) -> list[Listing]:
        shown = (table for table in [*self.lobby.unfinished.values()] if table.committed_events)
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
