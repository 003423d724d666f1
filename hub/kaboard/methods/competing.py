"""Methods for playing in tournaments."""

from dataclasses import dataclass

from kaboard.core.journal import Journal
from kaboard.core.tables.lobby import Lobby
from kaboard.core.tournaments.director import Director
from kaboard.core.tournaments.register import Register
from kaboard.feeds.caller import Caller
from kaboard.feeds.followers import Followers
from kaboard.feeds.gallery import Gallery
from kaboard.feeds.scoreboard import Scoreboard
from kaboard.methods.catalogue import method
from kaboard.protocol.tables import State
from kaboard.protocol.tournaments import Tournament


@dataclass
class Competing:
    journal: Journal
    lobby: Lobby
    register: Register
    director: Director
    scoreboard: Scoreboard
    gallery: Gallery
    followers: Followers

    @method()
    async def enter(self, caller: Caller, tournament: int) -> Tournament:
        found = await self.register.fetch(tournament)
        self.director.enter(caller.me, found)
        await self.journal.settled()
        return self.scoreboard.whole(found)

    @method()
    async def withdraw(self, caller: Caller, tournament: int) -> Tournament:
        found = await self.register.fetch(tournament)
        self.director.withdraw(caller.player_id, found)
        await self.journal.settled()
        return self.scoreboard.whole(found)

    @method("background")
    async def next_game(self, caller: Caller, tournament: int) -> State | None:
        found = await self.register.fetch(tournament)
        self.director.unpause(caller.player_id, found)
        table = await self.gallery.next_table(caller, found)
        return (
            None if table is None else self.followers.state(caller, await self.lobby.fetch(table))
        )
