"""The host's commands. They come from `kaboard admin` or from the console."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from kaboard.core.journal import Journal
from kaboard.core.people.door import Door
from kaboard.core.people.names import checked_name
from kaboard.core.people.passes import Passes
from kaboard.core.people.sanctions import BANNED, Sanctions
from kaboard.core.tables.ledger import Ledger
from kaboard.core.tables.lobby import Lobby
from kaboard.core.tables.table import Table
from kaboard.feeds.caller import Caller
from kaboard.feeds.callers import Callers
from kaboard.feeds.states import States
from kaboard.methods.catalogue import method
from kaboard.protocol.errors import Refusal
from kaboard.protocol.host import HubStatus
from kaboard.records.text import plain
from kaboard.registry import Registry

T = TypeVar("T")

log = logging.getLogger(__name__)


@dataclass
class Hosting:
    registry: Registry
    journal: Journal
    door: Door
    sanctions: Sanctions
    lobby: Lobby
    ledger: Ledger
    callers: Callers
    states: States
    passes: Passes
    addresses: Mapping[str, Sequence[tuple[str, int]]]

    @method()
    def status(self, caller: Caller, most: int | None = None) -> HubStatus:
        """With `most`, only so many of the latest people and tables."""
        return {
            "people": [
                {"name": c.me.account.name, "kind": c.me.account.kind, "address": c.peer.address}
                for c in _latest(self.callers.by_player, most)
            ],
            "tables": [
                self.states.listing(table) for table in _latest(self.lobby.unfinished, most)
            ],
            "problems": [
                *self.registry.problems.values(),
                *(table.shelved_because for table in self.lobby.shelved.values()),
            ],
            "sanctions": [[*sanction] for sanction in sorted(self.sanctions.in_force)],
        }

    @method()
    def console_link(self, caller: Caller) -> str:
        return console_link(self.addresses, self.passes)

    @method()
    def announce(self, caller: Caller, text: str) -> str:
        self.callers.announce(plain(text))
        return "Announced."

    @method()
    async def mute(self, caller: Caller, name: str) -> str:
        await self.sanctions.impose("mute", checked_name(name))
        return f"{name} can no longer chat."

    @method()
    async def unmute(self, caller: Caller, name: str) -> str:
        if not await self.sanctions.lift(["mute"], name):
            raise Refusal("not_found", f"{name!r:.60} is not muted")
        return f"{name} can chat again."

    @method()
    def kick(self, caller: Caller, name: str) -> str:
        self._send_away(self._connected(name), "the host has disconnected you")
        return f"{name} was disconnected, and keeps their seats."

    @method()
    async def ban(self, caller: Caller, name: str, address: bool) -> str:
        """With `address`, also send away and refuse anyone else from where they are, or were."""
        checked = checked_name(name)
        place = self.callers.address_of(name) if address else None
        if address and place is None:
            raise Refusal(
                "not_found", f"nobody called {name!r:.40} has connected to this hub lately"
            )
        await self.sanctions.impose("ban", checked)
        if place is not None:
            await self.sanctions.impose("ban_address", place)
        if offender := self.callers.named(name):
            self._send_away(offender, BANNED)
        for neighbour in self.callers.at(place) if place else ():
            self.callers.send_away(neighbour, BANNED)
        return f"{name} and the address {place} are banned." if place else f"{name} is banned."

    @method()
    async def unban(self, caller: Caller, name: str) -> str:
        if not await self.sanctions.lift(["ban", "ban_address"], name):
            raise Refusal("not_found", f"{name!r:.60} is not banned")
        addresses = sorted(at for kind, at in self.sanctions.in_force if kind == "ban_address")
        still = f" Still banned, until you unban each address: {', '.join(addresses)}"
        return f"{name} is no longer banned.{still if addresses else ''}"

    @method(even_shelved=True)
    async def close(self, caller: Caller, table: Table) -> str:
        number = table.spec.number
        if table.pending.finished:
            raise Refusal("not_allowed", f"table {number} has already finished")
        self.ledger.close(table, "the host closed it")
        await self.journal.settled()
        log.info("the host closed table %d", number)
        return f"Table {number} is closed, with no result."

    @method()
    async def reset(self, caller: Caller, name: str) -> str:
        account, secret = await self.door.reset(name)
        if account.password_hash is None:
            return f"The resume code of {account.name} is now {secret}"
        return f"The password of {account.name} is now {secret} (they can change it with register)"

    def _connected(self, name: str) -> Caller:
        if (found := self.callers.named(name)) is None:
            raise Refusal("not_found", f"nobody called {name!r:.40} is connected")
        return found

    def _send_away(self, offender: Caller, why: str) -> None:
        log.info("%s was sent away by the host", offender.me.account.name)
        self.callers.send_away(offender, why)


def page_url(addresses: Mapping[str, Sequence[tuple[str, int]]]) -> str:
    host, port = next(iter(addresses["web"]), ("localhost", 80))
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def console_link(addresses: Mapping[str, Sequence[tuple[str, int]]], passes: Passes) -> str:
    return f"{page_url(addresses)}#console/{passes.new_link()}"


def _latest(index: dict[int, T], most: int | None) -> list[T]:
    return [*islice(reversed(index.values()), None if most is None else max(0, most))][::-1]
