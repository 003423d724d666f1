"""The callers who have said hello, one for each player, and the onlookers."""

from collections import OrderedDict

from kaboard.core.people.accounts import Account
from kaboard.core.people.names import name_key
from kaboard.core.people.roster import Player, Roster
from kaboard.core.topic import Topic
from kaboard.feeds.caller import Caller
from kaboard.protocol import packing
from kaboard.protocol.errors import Refusal
from kaboard.protocol.people import Notice, Replacement

_ADDRESSES_KEPT = 10_000


class Callers:
    def __init__(self, roster: Roster) -> None:
        self.by_player: dict[int, Caller] = {}
        self.onlookers: set[Caller] = set()
        self.departures: Topic[Caller] = Topic()
        self._roster = roster
        self._left_from: OrderedDict[str, str] = OrderedDict()
        roster.evictions.subscribe(self._evict)

    def named(self, name: str) -> Caller | None:
        player = self._roster.named(name)
        return self.by_player.get(player.account.id) if player else None

    def address_of(self, name: str) -> str | None:
        """Where someone is, or was when they last left."""
        caller = self.named(name)
        return caller.peer.address if caller else self._left_from.get(name_key(name))

    def at(self, address: str) -> list[Caller]:
        return [c for c in (*self.by_player.values(), *self.onlookers) if c.peer.address == address]

    def enter(self, caller: Caller, account: Account) -> None:
        older = self.by_player.get(account.id)
        self.by_player[account.id] = caller
        caller.player, caller.player_id = self._roster.arrive(account), account.id
        if older is not None:
            reason = Replacement(message=f"{account.name} has connected from somewhere else")
            self._dismiss(older, packing.notification("replaced", reason))

    def enter_nameless(self, caller: Caller) -> None:
        caller.looks_on = True
        self.onlookers.add(caller)

    def leave(self, caller: Caller) -> None:
        """The connection has gone. Requests that have started still take effect."""
        if caller.closed:
            return
        caller.closed = True
        self.onlookers.discard(caller)
        self.departures.publish(caller)
        if self.by_player.get(caller.player_id) is caller:
            del self.by_player[caller.player_id]
            self._note_address(caller)
            self._roster.depart(caller.me)

    def send_away(self, caller: Caller, why: str) -> None:
        self._dismiss(caller, packing.error_notification(Refusal("not_allowed", why)))

    def announce(self, text: str) -> None:
        for caller in (*self.by_player.values(), *self.onlookers):
            caller.notify("notice", Notice(text=text))

    def _note_address(self, caller: Caller) -> None:
        self._left_from[key := name_key(caller.me.account.name)] = caller.peer.address
        self._left_from.move_to_end(key)
        if len(self._left_from) > _ADDRESSES_KEPT:
            self._left_from.popitem(last=False)

    def _evict(self, player: Player, why: str) -> None:
        if (caller := self.by_player.get(player.account.id)) is not None:
            self.send_away(caller, why)

    def _dismiss(self, caller: Caller, farewell: bytes) -> None:
        if not caller.closed:
            caller.peer.send(farewell)
            self.leave(caller)
            caller.peer.hang_up()
