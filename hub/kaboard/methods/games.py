"""Methods that describe the hub and its games. They need no hello."""

from dataclasses import asdict

import kaboard
from kaboard.api import Option
from kaboard.api.game import resolve_options
from kaboard.computer.levels import LEVELS
from kaboard.core.people.room import PHRASES
from kaboard.methods.group import MethodGroup
from kaboard.protocol.games import GameInfo, GameOption, GivenOptions, ListOption, TopicMap
from kaboard.protocol.lobby import About
from kaboard.records.formats import formats_of
from kaboard.sessions.method import EVERYONE, method
from kaboard.sessions.session import Session


class GameMethods(MethodGroup):
    @method(EVERYONE)
    def about(self, caller: Session) -> About:
        return {
            "version": kaboard.__version__,
            "addresses": {
                port_name: [{"host": host, "port": port} for host, port in addresses]
                for port_name, addresses in self.addresses.items()
            },
            "levels": [*LEVELS],
            "password": bool(self.core.settings.password),
            "chat": self.core.room.modes["chat"] != "off",
            "phrases": [*PHRASES] if self.core.room.modes["chat"] == "phrases" else [],
            "members_only": self.core.room.members_only,
            "door_shut": self.core.room.door_is_shut,
            "anyone_organises": self.core.room.anyone_organises,
            "sound": self.core.room.modes["sound"] == "on",
            "name": self.addresses.name or None,
        }

    @method(EVERYONE)
    def games(self, caller: Session) -> list[GameInfo]:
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
                "advanced": [option.name for option in game.options if option.advanced],
                "seats": list(game.seat_names),
                "formats": list(formats_of(game)),
                "secret_pictures": [*game.pictures] if game.has_secrets else [],
                "has_secrets": game.has_secrets,
            }
            for game in self.core.registry.games.values()
        ]

    @method(EVERYONE)
    def rules(self, caller: Session, game: str, options: GivenOptions | None = None) -> str:
        found = self.core.registry.find(game)
        complete = resolve_options(found, options or {})
        return found.rules_for(complete)

    @method(EVERYONE)
    def guide(
        self, caller: Session, game: str, options: GivenOptions | None = None
    ) -> list[TopicMap]:
        found = self.core.registry.find(game)
        complete = resolve_options(found, options or {})
        return [*map(asdict, found.guide(complete))]

    @method(EVERYONE)
    def ping(self, caller: Session) -> None:
        return None


def _describe(option: Option) -> GameOption:
    values = option.values
    if isinstance(values, range) and values.step == 1:
        return {"default": option.default, "help": option.help, "min": values[0], "max": values[-1]}
    listed: ListOption = {"default": option.default, "help": option.help, "values": list(values)}
    return listed | {"text": True} if option.parse else listed
