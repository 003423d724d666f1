"""Methods that say what the hub has to offer. They need no hello."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import kaboard
from kaboard.api import Option
from kaboard.api.presets import resolve_options
from kaboard.core.people.room import PHRASES, Room
from kaboard.feeds.caller import Caller
from kaboard.methods.catalogue import method
from kaboard.protocol.games import GameInfo, GameOption, TopicMap
from kaboard.protocol.lobby import About
from kaboard.records.formats import formats_of
from kaboard.registry import Registry
from kaboard.settings import Settings


@dataclass
class Describing:
    settings: Settings
    room: Room
    registry: Registry
    addresses: Mapping[str, Sequence[tuple[str, int]]]

    @method(needs_hello=False)
    def about(self, caller: Caller) -> About:
        return {
            "version": kaboard.__version__,
            "addresses": {
                port_name: [{"host": host, "port": port} for host, port in addresses]
                for port_name, addresses in self.addresses.items()
            },
            "password": bool(self.settings.password),
            "chat": self.room.modes["chat"] != "off",
            "phrases": [*PHRASES] if self.room.modes["chat"] == "phrases" else [],
            "members_only": self.room.members_only,
        }

    @method(needs_hello=False)
    def games(self, caller: Caller) -> list[GameInfo]:
        return [
            {
                "name": game.name,
                "title": game.title,
                "summary": " ".join(game.rules.strip().partition("\n\n")[0].split()),
                "options": {option.name: _describe(option) for option in game.options},
                "native": game.native,
                "lessons": len(game.lessons),
                "puzzles": len(game.puzzles()),
                "presets": {name: dict(options) for name, options in game.presets.items()},
                "recommended": game.recommended or None,
                "advanced": [option.name for option in game.options if option.advanced],
                "seats": list(game.seat_names),
                "formats": list(formats_of(game)),
            }
            for game in self.registry.games.values()
        ]

    @method(needs_hello=False)
    def rules(self, caller: Caller, game: str, options: dict[str, Any] | None = None) -> str:
        found = self.registry.find(game)
        complete = resolve_options(found, options or {})
        return found.rules_for(complete)

    @method(needs_hello=False)
    def guide(
        self, caller: Caller, game: str, options: dict[str, Any] | None = None
    ) -> list[TopicMap]:
        found = self.registry.find(game)
        complete = resolve_options(found, options or {})
        return [*map(asdict, found.guide(complete))]

    @method(needs_hello=False)
    def ping(self, caller: Caller) -> None:
        return None


def _describe(option: Option) -> GameOption:
    values = option.values
    if isinstance(values, range) and values.step == 1:
        return {"default": option.default, "help": option.help, "min": values[0], "max": values[-1]}
    return {"default": option.default, "help": option.help, "values": list(values)}
