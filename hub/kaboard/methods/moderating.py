"""The host's methods for keeping order in the room."""

import logging
from dataclasses import dataclass

from kaboard.core.people.complaints import Complaints
from kaboard.core.people.names import checked_name
from kaboard.core.people.room import Room
from kaboard.core.people.roster import Roster
from kaboard.core.people.sanctions import Sanctions
from kaboard.feeds.caller import Caller
from kaboard.feeds.callers import Callers
from kaboard.methods.catalogue import method
from kaboard.protocol.errors import Refusal
from kaboard.protocol.host import RoomReport
from kaboard.protocol.people import Notice

_MOST_LINES = 200
_CHAT_NEWS = {"on": "Chat is on.", "phrases": "Chat is set phrases only.", "off": "Chat is off."}
_DOOR_NEWS = {"open": "New names can come in.", "shut": "The door is shut to new names."}

log = logging.getLogger(__name__)


@dataclass
class Moderating:
    room: Room
    roster: Roster
    sanctions: Sanctions
    complaints: Complaints
    callers: Callers

    @method()
    def overhear(self, caller: Caller) -> RoomReport:
        lines = self.complaints.recent_chat()[-_MOST_LINES:]
        return {
            "chat_mode": self.room.modes["chat"],
            "door_mode": self.room.modes["door"],
            "chat_minutes": self.complaints.chat_minutes,
            "chat": [
                {"at": it.at, "name": it.name, "text": it.text, "table": it.table} for it in lines
            ],
            "reports": [
                {"at": it.at, "by": it.by, "name": it.name, "reason": it.reason, "lines": it.lines}
                for it in self.complaints.reports
            ],
        }

    @method()
    async def chat(self, caller: Caller, mode: str) -> str:
        news = _CHAT_NEWS[await self.room.set("chat", mode)]
        self.callers.announce(news)
        return news

    @method()
    async def door(self, caller: Caller, mode: str) -> str:
        return _DOOR_NEWS[await self.room.set("door", mode)]

    @method()
    async def rename(self, caller: Caller, name: str, to: str) -> str:
        if (account := self.roster.account_named(name)) is None:
            raise Refusal("not_found", f"nobody is called {name!r:.40}")
        renamed = await self.roster.rename(account.id, checked_name(to))
        await self.room.note_rename(account.name, renamed.name)
        log.info("the host renamed %s to %s", account.name, renamed.name)
        if told := self.callers.by_player.get(account.id):
            news = f"The host has changed your name to {renamed.name}."
            told.notify("notice", Notice(text=news, name=renamed.name))
        return f"{account.name} is now called {renamed.name}."

    @method()
    async def unlist(self, caller: Caller, name: str) -> str:
        await self.sanctions.impose("unlist", checked_name(name))
        return f"{name} is off the lists of ratings."

    @method()
    async def relist(self, caller: Caller, name: str) -> str:
        if not await self.sanctions.lift(["unlist"], name):
            raise Refusal("not_found", f"{name!r:.60} is not off the lists")
        return f"{name} is back on the lists."

    @method()
    def dismiss(self, caller: Caller, name: str) -> str:
        if not self.complaints.dismiss(name):
            raise Refusal("not_found", f"there is no report about {name!r:.40}")
        return f"The reports about {name} are cleared."
