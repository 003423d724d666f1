"""The host's methods. They are called by `kaboard admin` and by the console."""

import logging
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import islice
from typing import TypeVar

from kaboard.classroom.cards import cards_page
from kaboard.classroom.class_list import MAX_PEOPLE, read_class_list
from kaboard.classroom.results import games_sheet, result_row
from kaboard.classroom.sheet import BadList
from kaboard.core.people.names import checked_name
from kaboard.core.people.passes import Passes
from kaboard.core.people.sanctions import BANNED
from kaboard.core.runtime import patiently
from kaboard.core.tables.table import Table
from kaboard.methods.group import MethodGroup
from kaboard.protocol.errors import Refusal
from kaboard.protocol.host import Enrolled, HubStatus, NameList, RoomReport
from kaboard.protocol.people import Notice
from kaboard.records.text import plain
from kaboard.sessions.method import HOST, method
from kaboard.sessions.session import Session

T = TypeVar("T")
_MOST_LINES = 200
_CHAT_NEWS = {"on": "Chat is on.", "phrases": "Chat is set phrases only.", "off": "Chat is off."}
_DOOR_NEWS = {"open": "New names can come in.", "shut": "The door is shut to new names."}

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
        }

    @method(HOST)
    def console_link(self, caller: Session) -> str:
        return console_link(self.addresses, self.core.passes)

    @method(HOST)
    def announce(self, caller: Session, text: str) -> str:
        self.sessions.announce(plain(text))
        return "Announced."

    @method(HOST)
    async def mute(self, caller: Session, name: str) -> str:
        await self.core.sanctions.impose("mute", checked_name(name))
        return f"{name} can no longer chat."

    @method(HOST)
    async def unmute(self, caller: Session, name: str) -> str:
        if not await self.core.sanctions.lift(["mute"], name):
            raise Refusal("not_found", f"{name!r:.60} is not muted")
        return f"{name} can chat again."

    @method(HOST)
    def kick(self, caller: Session, name: str) -> str:
        self._send_away(self._connected(name), "the host has disconnected you")
        return f"{name} was disconnected, and keeps their seats."

    @method(HOST)
    async def ban(self, caller: Session, name: str, address: bool) -> str:
        """With `address`, also send away and refuse anyone else from where they are, or were."""
        checked = checked_name(name)
        place = self.sessions.address_of(name) if address else None
        if address and place is None:
            raise Refusal(
                "not_found", f"nobody called {name!r:.40} has connected to this hub lately"
            )
        await self.core.sanctions.impose("ban", checked)
        if place is not None:
            await self.core.sanctions.impose("ban_address", place)
        if offender := self.sessions.named(name):
            self._send_away(offender, BANNED)
        for neighbour in self.sessions.at(place) if place else ():
            self.sessions.send_away(neighbour, BANNED)
        return f"{name} and the address {place} are banned." if place else f"{name} is banned."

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
    async def reset(self, caller: Session, name: str) -> str:
        account, secret = await self.core.door.reset(name)
        if account.password_hash is None:
            return f"The resume code of {account.name} is now {secret}"
        return f"The password of {account.name} is now {secret} (they can change it with register)"

    @method(HOST)
    def overhear(self, caller: Session) -> RoomReport:
        lines = self.core.complaints.recent_chat()[-_MOST_LINES:]
        return {
            "chat_mode": self.core.room.modes["chat"],
            "door_mode": self.core.room.modes["door"],
            "chat_minutes": self.core.complaints.chat_minutes,
            "chat": [
                {"at": it.at, "name": it.name, "text": it.text, "table": it.table} for it in lines
            ],
            "reports": [
                {"at": it.at, "by": it.by, "name": it.name, "reason": it.reason, "lines": it.lines}
                for it in self.core.complaints.reports
            ],
        }

    @method(HOST)
    async def chat(self, caller: Session, mode: str) -> str:
        news = _CHAT_NEWS[await self.core.room.set("chat", mode)]
        self.sessions.announce(news)
        return news

    @method(HOST)
    async def door(self, caller: Session, mode: str) -> str:
        return _DOOR_NEWS[await self.core.room.set("door", mode)]

    @method(HOST)
    async def rename(self, caller: Session, name: str, to: str) -> str:
        if (account := self.core.roster.account_named(name)) is None:
            raise Refusal("not_found", f"nobody is called {name!r:.40}")
        renamed = await self.core.roster.rename(account.id, checked_name(to))
        await self.core.room.note_rename(account.name, renamed.name)
        log.info("the host renamed %s to %s", account.name, renamed.name)
        if told := self.sessions.by_player.get(account.id):
            news = f"The host has changed your name to {renamed.name}."
            told.notify("notice", Notice(text=news, name=renamed.name))
        return f"{account.name} is now called {renamed.name}."

    @method(HOST)
    async def unlist(self, caller: Session, name: str) -> str:
        await self.core.sanctions.impose("unlist", checked_name(name))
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

    @method(HOST)
    async def class_list(self, caller: Session, data: bytes, column: str | None = None) -> NameList:
        try:
            found = await self.core.runtime.offload(partial(read_class_list, data, column or ""))
        except BadList as error:
            raise Refusal("bad_request", str(error)) from None
        return {"names": found.names, "notes": found.notes}

    @method(HOST)
    async def roster(self, caller: Session, names: list[str]) -> Enrolled:
        if len(names) > MAX_PEOPLE:
            raise Refusal("limit", f"a class list can have up to {MAX_PEOPLE:,} people")
        passwords = await self.core.enrolment.enrol(names)
        new = [(name, password) for name, password in passwords.items() if password]
        return {
            "accounts": [{"name": name, "secret": secret} for name, secret in passwords.items()],
            "cards": await self.core.runtime.offload(
                partial(cards_page, new, page_url(self.addresses))
            ),
        }

    @method(HOST)
    async def results_csv(self, caller: Session) -> str:
        rows = await patiently(
            map(result_row, self.core.archive.finished_tables()), self.core.runtime
        )
        return await self.core.runtime.offload(partial(games_sheet, rows))

    def _connected(self, name: str) -> Session:
        if (found := self.sessions.named(name)) is None:
            raise Refusal("not_found", f"nobody called {name!r:.40} is connected")
        return found

    def _send_away(self, offender: Session, why: str) -> None:
        log.info("%s was sent away by the host", offender.me.account.name)
        self.sessions.send_away(offender, why)


def page_url(addresses: Mapping[str, Sequence[tuple[str, int]]]) -> str:
    scheme = "https" if "https" in addresses else "http"
    host, port = next(iter(addresses.get("https", addresses["web"])), ("localhost", 80))
    return f"{scheme}://[{host}]:{port}/" if ":" in host else f"{scheme}://{host}:{port}/"


def console_link(addresses: Mapping[str, Sequence[tuple[str, int]]], passes: Passes) -> str:
    return f"{page_url(addresses)}#console/{passes.new_link()}"


def _latest(index: dict[int, T], most: int | None) -> list[T]:
    return [*islice(reversed(index.values()), None if most is None else max(0, most))][::-1]
