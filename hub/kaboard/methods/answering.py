"""Methods for what waits for a player, and for asking and answering."""

from dataclasses import dataclass
from typing import Literal, cast

from kaboard.core.journal import Journal
from kaboard.core.tables.agreements import Agreements
from kaboard.core.tables.invitations import Invitations
from kaboard.core.tables.table import Table
from kaboard.feeds.caller import Caller
from kaboard.feeds.followers import Followers
from kaboard.feeds.inboxes import Inboxes
from kaboard.methods.catalogue import method
from kaboard.protocol.errors import Refusal
from kaboard.protocol.tables import InboxItem, State


@dataclass
class Answering:
    journal: Journal
    agreements: Agreements
    invitations: Invitations
    inboxes: Inboxes
    followers: Followers

    @method()
    def inbox(self, caller: Caller, follow: bool | None = None) -> list[InboxItem]:
        if follow and not caller.push:
            raise Refusal("bad_request", "to follow the inbox, say hello with push")
        return self.inboxes.items(caller, follow=bool(follow))

    @method()
    async def undo(self, caller: Caller, table: Table, accept: bool | None = None) -> State:
        await self.agreements.undo(caller.player_id, table, accept)
        return self.followers.state(caller, table)

    @method()
    async def draw(self, caller: Caller, table: Table, accept: bool | None = None) -> State:
        await self.agreements.draw(caller.player_id, table, accept)
        return self.followers.state(caller, table)

    @method()
    async def decline(self, caller: Caller, table: Table, what: str | None = None) -> State:
        if what not in (None, "undo", "draw", "invitation"):
            raise Refusal("bad_request", "what must be undo, draw or invitation")
        if what == "invitation" or (what is None and table.pending.status == "open"):
            self.invitations.decline(caller.me.account, table)
            await self.journal.settled()
        else:
            subject = cast(Literal["undo", "draw"] | None, what)
            await self.agreements.decline(caller.player_id, table, subject)
        return self.followers.state(caller, table)
