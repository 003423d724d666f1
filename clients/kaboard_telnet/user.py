"""All that a command needs to know about the person who typed it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from kaboard.api.option import write_options
from kaboard.protocol.client import check_version
from kaboard_telnet.dialogue import Dialogue
from kaboard_telnet.drawing.layout import Data
from kaboard_telnet.link import Link
from kaboard_telnet.news.tables import Tables
from kaboard_telnet.news.tournaments import Tournaments


@dataclass
class Credentials:
    name: str
    secret: str | None = None
    """A resume code or a password."""
    hub_password: str | None = None


@dataclass
class User:
    hub: Link
    dialogue: Dialogue
    tables: Tables
    alone: bool
    """Whether the hub is this person's own, which nobody else can reach."""
    command_names: Collection[str]
    preferences_file: Path | None = None
    """Where to keep them if the hub won't last."""
    about: Data = field(default_factory=dict)
    name: str = ""
    is_member: bool = False
    credentials: Credentials | None = None
    """What lets them in again, once they have got in."""
    games: list[Data] = field(default_factory=list)
    replay: Data | None = None
    """The `table` being stepped through, with its `ply` and the `previous` and `next` ones."""
    reviews: dict[int, Data] = field(default_factory=dict)
    """The latest review, under its table's number. A replay of that table shows its verdicts."""
    exercise: Data | None = None
    """The lesson or puzzle in hand: its `kind` and `game`, and the hub's latest answer."""
    practised: str = ""
    """The game of the latest one."""
    warned_at: tuple[str, str] | None = None
    """The position and the request that they were last told had gone."""

    def __post_init__(self) -> None:
        self.tournaments = Tournaments(self.hub, self.dialogue, self.tables)

    async def fetch_about(self) -> None:
        self.about = await self.hub.call("about")
        check_version(self.about["version"])
        self.dialogue.terminal.room_is_silent = not self.about["sound"]

    async def fetch_games(self) -> None:
        self.games = await self.hub.call("games")
        self.tables.games_with_secrets = {it["name"] for it in self.games if it["has_secrets"]}

    def way_back(self) -> str:
        """A sentence with a guest's resume code. It is empty for anyone else."""
        code = self.credentials and self.credentials.secret
        if self.is_member or self.alone or not code:
            return ""
        return f"Your resume code is {code}. To come back, type: {self.name} {code}"

    def private_ways(self, name: str) -> str:
        """How to reach this hub so that nobody can listen in."""
        ways = [f"ssh -p {it['port']} {name}@{it['host']}" for it in self.about["addresses"]["ssh"]]
        return " or ".join([*ways[:1], "kaboard play --server"])

    async def at_table(self, method: str, /, **params: object) -> Any:
        return await self.hub.call(method, table=self.tables.number(), **params)

    async def turn_to(self, method: str, /, **params: object) -> Data:
        """Call a method that returns a state, and bring its table into view."""
        state: Data = await self.hub.call(method, **params)
        # It queues behind the states that arrived earlier, so that none is told out of order.
        self.dialogue.between_lines(partial(self.tables.turn_to, state))
        return state

    async def act(self, method: str, /, **params: object) -> Data:
        """Call a method on the table in view, and tell what it changed."""
        state: Data = await self.at_table(method, **params)
        self.dialogue.between_lines(partial(self.tables.update, state))
        return state

    def say_next(self, text: str) -> None:
        """Say it under whatever is about to be drawn."""
        self.dialogue.between_lines(partial(self.dialogue.say, text))

    def terms_of(self, listing: Data) -> str:
        """The game, and what sets this table apart, as they would be typed."""
        defaults = {
            name: option["default"]
            for game in self.games
            if game["name"] == listing["game"]
            for name, option in game["options"].items()
        }
        terms = [
            write_options({key: value})
            for key, value in listing.get("options", {}).items()
            if defaults.get(key) != value
        ]
        if "set_up" in listing:
            terms.append(f"(set up, after {listing['set_up']} moves)")
        return " ".join([listing["game"], *terms, listing.get("clock") or ""]).strip()
