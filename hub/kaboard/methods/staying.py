"""Methods for bots that stay at the hub, and for those who look for them."""

from dataclasses import dataclass

from kaboard.feeds.caller import Caller
from kaboard.feeds.residents import Residents
from kaboard.methods.catalogue import method
from kaboard.protocol.errors import Refusal
from kaboard.protocol.lobby import StayingBot
from kaboard.registry import Registry


@dataclass
class Staying:
    registry: Registry
    residents: Residents

    @method()
    def stay(self, caller: Caller, games: list[str] | None = None) -> list[str]:
        if caller.me.account.kind != "bot":
            raise Refusal("not_allowed", "only a bot can stay, and this name is a person's")
        names = sorted({self.registry.find(game).name for game in games or self.registry.games})
        self.residents.add(caller, names)
        return names

    @method()
    def bots(self, caller: Caller) -> list[StayingBot]:
        return self.residents.listing()
