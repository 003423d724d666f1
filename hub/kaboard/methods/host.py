"""The host's methods for keeping order. `kaboard admin` and the console call them."""

import logging
from itertools import islice
from typing import TypeVar

from kaboard.core.people.console_keys import ConsoleKeys
from kaboard.core.people.sanctions import BANNED
from kaboard.core.tables.table import Table
from kaboard.methods.group import Addresses, MethodGroup
from kaboard.protocol.errors import Refusal
from kaboard.protocol.host import HubStatus, RoomReport
from kaboard.records.text import plain
from kaboard.sessions.method import HOST, method
from kaboard.sessions.session import Session

T = TypeVar("T")
_MOST_LINES = 200
_NEWS = {
    "chat": {"on": "Chat is on.", "phrases": "Chat is set phrases only.", "off": "Chat is off."},
    "door": {"open": "New names can come in.", "shut": "The door is shut to new names."},
    "members_only": {"on": "Only members can come in.", "off": "Guests can come in."},
    "organisers": {
        "anyone": "Anyone can open a tournament.",
        "host": "Only the host can open a tournament.",
    },
    "sound": {"on": "Sound is allowed.", "off": "Sound is off for everyone."},
}

log = logging.getLogger(__name__)


class HostMethods(MethodGroup):
    @method(HOST)
    def status(self, caller: Session, most: int | None = None) -> HubStatus:
        """With `most`, only so many of the latest people and tables."""
        return {
            "people": [
                {"name": c.me.account.name, "kind": c.me.account.kind, "address": c.peer.address}
                for c in _latest(self.sessions.by_player, most)
            ],
            "tables": [
                self.feeds.states.listing(table)
                for table in _latest(self.core.tables.unfinished, most)
            ],
            "problems": [
                *self.core.registry.problems.values(),
                *(table.suspended_because for table in self.core.tables.suspended.values()),
            ],
            "sanctions": [[*sanction] for sanction in sorted(self.core.sanctions.in_force)],
            "modes": self.core.room.modes,
            "door_changed_at": self.core.room.changed_at.get("door") or None,
            "turned_away": self.core.room.turned_away,
        }

    @method(HOST)
    def console_link(self, caller: Session) -> str:
        return console_link(self.addresses, self.core.console_keys)

    @method(HOST)
    async def lock(self, caller: Session) -> str:
        await self.feeds.key_holders.lock(caller, every_key=True)
        return "Every console is locked. For a new link, run: kaboard admin console"

    @method(HOST)
    def announce(self, caller: Session, text: str) -> str:
        self.sessions.announce(plain(text))
        return "Announced."

    @method(HOST)
    async def mute(self, caller: Session, name: str, shut_door: bool = False) -> str:
        name = self.core.members.find(name).name
        await self.core.sanctions.impose("mute", name)
        return f"{name} can no longer chat.{await self._shut_door(shut_door)}"

    @method(HOST)
    async def unmute(self, caller: Session, name: str) -> str:
        if not await self.core.sanctions.lift(["mute"], name):
            raise Refusal("not_found", f"{name!r:.60} is not muted")
        return f"{name} can chat again."

    @method(HOST)
    def kick(self, caller: Session, name: str) -> str:
        name = self.core.members.find(name).name
        self._send_away(self._connected(name), "the host has disconnected you")
        return f"{name} was disconnected, and keeps their seats."

    @method(HOST)
    async def ban(
        self, caller: Session, name: str, address: bool = False, shut_door: bool = False
    ) -> str:
        """With `address`, also send away and refuse anyone else from where they are, or were."""
        account = self.core.members.find(name)
        name, place = account.name, self.sessions.address_of(account.id) if address else None
        if address and place is None:
            raise Refusal(
                "not_found", f"nobody called {name!r:.40} has connected to this hub lately"
            )
        await self.core.sanctions.impose("ban", name)
        if place is not None:
            await self.core.sanctions.impose("ban_address", place)
        if offender := self.sessions.named(name):
            self._send_away(offender, BANNED)
        for neighbour in self.sessions.at(place) if place else ():
            self.sessions.send_away(neighbour, BANNED)
        done = f"{name} and the address {place} are banned." if place else f"{name} is banned."
        return done + await self._shut_door(shut_door)

    @method(HOST)
    async def unban(self, caller: Session, name: str) -> str:
        if not await self.core.sanctions.lift(["ban", "ban_address"], name):
            raise Refusal("not_found", f"{name!r:.60} is not banned")
        addresses = sorted(at for kind, at in self.core.sanctions.in_force if kind == "ban_address")
        still = f" Still banned, until you unban each address: {', '.join(addresses)}"
        return f"{name} is no longer banned.{still if addresses else ''}"

    @method(HOST, even_suspended=True)
    async def close(self, caller: Session, table: Table) -> str:
        number = table.spec.number
        if table.pending.finished:
            raise Refusal("not_allowed", f"table {number} has already finished")
        self.core.ledger.close(table, "host")
        await self.core.journal.settled()
        log.info("the host closed table %d", number)
        return f"Table {number} is closed, with no result."

    @method(HOST)
    def overhear(self, caller: Session) -> RoomReport:
        lines = self.core.complaints.recent_chat()[-_MOST_LINES:]
        return {
            "chat_mode": self.core.room.modes["chat"],
            "door_mode": self.core.room.modes["door"],
            "chat_minutes": self.core.complaints.chat_minutes,
            "chat": [
                {"at": it.at, "name": it.name, "text": it.text, "table": it.table, "to": it.to}
                for it in lines
            ],
            "reports": [
                {"at": it.at, "by": it.by, "name": it.name, "reason": it.reason, "lines": it.lines}
                for it in self.core.complaints.reports
            ],
        }

    @method(HOST)
    async def chat(self, caller: Session, mode: str) -> str:
        return await self._switch_and_announce("chat", mode)

    @method(HOST)
    async def door(self, caller: Session, mode: str) -> str:
        return _NEWS["door"][await self.core.room.set("door", mode)]

    @method(HOST)
    async def members_only(self, caller: Session, mode: str) -> str:
        """Whoever is here and couldn't come in now is sent away."""
        news = await self._switch_and_announce("members_only", mode)
        if self.core.room.members_only:
            guests = [it for it in self.sessions.by_player.values() if not it.me.account.is_member]
            keyless = [it for it in self.sessions.onlookers if it not in self.feeds.key_holders]
            for session in guests + keyless:
                self.sessions.send_away(session, "only members can come in now; ask the host")
        return news

    @method(HOST)
    async def organisers(self, caller: Session, mode: str) -> str:
        return await self._switch_and_announce("organisers", mode)

    @method(HOST)
    async def sound(self, caller: Session, mode: str) -> str:
        return await self._switch_and_announce("sound", mode)

    @method(HOST)
    async def unlist(self, caller: Session, name: str) -> str:
        name = self.core.members.find(name).name
        await self.core.sanctions.impose("unlist", name)
        return f"{name} is off the lists of ratings."

    @method(HOST)
    async def relist(self, caller: Session, name: str) -> str:
        if not await self.core.sanctions.lift(["unlist"], name):
            raise Refusal("not_found", f"{name!r:.60} is not off the lists")
        return f"{name} is back on the lists."

    @method(HOST)
    def dismiss(self, caller: Session, name: str) -> str:
        if not self.core.complaints.dismiss(name):
            raise Refusal("not_found", f"there is no report about {name!r:.40}")
        return f"The reports about {name} are cleared."

    async def _switch_and_announce(self, switch: str, mode: str) -> str:
        """Pages read `about` again when they hear a notice."""
        news = _NEWS[switch][await self.core.room.set(switch, mode)]
        self.sessions.announce(news)
        return news

    async def _shut_door(self, wanted: bool) -> str:
        return f" {_NEWS['door'][await self.core.room.set('door', 'shut')]}" if wanted else ""

    def _connected(self, name: str) -> Session:
        if (found := self.sessions.named(name)) is None:
            raise Refusal("not_found", f"nobody called {name!r:.40} is connected")
        return found

    def _send_away(self, offender: Session, why: str) -> None:
        log.info("%s was sent away by the host", offender.me.account.name)
        self.sessions.send_away(offender, why)


def console_link(addresses: Addresses, keys: ConsoleKeys) -> str:
    return f"{addresses.page_url()}#console/{keys.new_link()}"


def _latest(index: dict[int, T], most: int | None) -> list[T]:
    return [*islice(reversed(index.values()), None if most is None else max(0, most))][::-1]
