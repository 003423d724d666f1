"""Methods for playing in tournaments, looking at them and running them."""

from collections.abc import Callable

from kaboard.classroom.results import standings_sheet
from kaboard.computer.levels import Level
from kaboard.core.tables.terms import Terms
from kaboard.core.tournaments.plan import Plan
from kaboard.feeds.tournaments import tie_break_sums
from kaboard.methods.group import MethodGroup
from kaboard.protocol.games import GivenOptions
from kaboard.protocol.tables import State
from kaboard.protocol.tournaments import TieBreakSums, Tournament, TournamentNews
from kaboard.sessions.method import HOST, ONLOOKERS, PLAYERS, method
from kaboard.sessions.session import Session


class TournamentMethods(MethodGroup):
    @method()
    async def enter(self, caller: Session, tournament: int) -> Tournament:
        found = await self.core.register.fetch(tournament)
        self.core.director.enter(caller.me, found)
        await self.core.journal.settled()
        return self.feeds.scoreboard.whole(found)

    @method()
    async def withdraw(self, caller: Session, tournament: int) -> Tournament:
        found = await self.core.register.fetch(tournament)
        self.core.director.withdraw(caller.player_id, found)
        await self.core.journal.settled()
        return self.feeds.scoreboard.whole(found)

    @method(order="background")
    async def next_game(self, caller: Session, tournament: int) -> State | None:
        found = await self.core.register.fetch(tournament)
        self.core.director.unpause(caller.player_id, found)
        table = await self.feeds.tournaments.next_table(caller, found)
        return (
            None
            if table is None
            else self.feeds.tables.state(caller, await self.core.tables.fetch(table))
        )

    @method(PLAYERS | HOST)
    async def tournaments(self, caller: Session) -> list[Tournament]:
        shown = []
        for tournament in await self.core.register.listed():
            await self.core.runtime.give_way()
            shown.append(self.feeds.scoreboard.whole(tournament))
        return shown

    @method(PLAYERS | ONLOOKERS | HOST)
    async def tournament(self, caller: Session, tournament: int) -> Tournament:
        return self.feeds.scoreboard.whole(await self.core.register.fetch(tournament))

    @method(PLAYERS | ONLOOKERS | HOST)
    async def follow_tournaments(self, caller: Session) -> list[TournamentNews]:
        return await self.feeds.tournaments.follow(caller)

    @method(PLAYERS | HOST)
    async def tie_breaks(self, caller: Session, tournament: int, name: str) -> TieBreakSums:
        return tie_break_sums((await self.core.register.fetch(tournament)).committed, name)

    @method(PLAYERS | HOST)
    async def standings_csv(self, caller: Session, tournament: int) -> str:
        return standings_sheet((await self.core.register.fetch(tournament)).committed)

    @method(PLAYERS | HOST)
    async def open_tournament(
        self,
        caller: Session,
        game: str,
        format: str,
        options: GivenOptions | None = None,
        preset: str | None = None,
        clock: str | None = None,
        title: str | None = None,
        rounds: int | None = None,
        minutes: int | float | None = None,
        games_per_match: int | None = None,
        pause_seconds: int | float | None = None,
    ) -> Tournament:
        terms = Terms.of(self.core.registry.find(game), options, clock, preset)
        plan = Plan(format, title, rounds, minutes, games_per_match, pause_seconds)
        opened = self.core.director.open(_by(caller), terms, plan)
        await self.core.journal.settled()
        return self.feeds.scoreboard.whole(opened)

    @method(PLAYERS | HOST)
    async def start_tournament(self, caller: Session, tournament: int) -> Tournament:
        found = await self.core.register.fetch(tournament)
        await self.core.director.start(_by(caller), found)
        await self.core.journal.settled()
        return self.feeds.scoreboard.whole(found)

    @method(PLAYERS | HOST)
    async def pause_tournament(
        self, caller: Session, tournament: int, paused: bool = True
    ) -> Tournament:
        return await self._do(self.core.director.pause, caller, tournament, paused)

    @method(PLAYERS | HOST)
    async def end_tournament(self, caller: Session, tournament: int) -> Tournament:
        return await self._do(self.core.director.end, caller, tournament)

    @method(PLAYERS | HOST)
    async def remove_entrant(self, caller: Session, tournament: int, name: str) -> Tournament:
        return await self._do(self.core.director.remove, caller, tournament, name)

    @method(PLAYERS | HOST)
    async def add_computer(self, caller: Session, tournament: int, level: str) -> Tournament:
        return await self._do(
            self.core.director.add_computer, caller, tournament, Level.parse(level)
        )

    @method(PLAYERS | HOST)
    async def correct_result(
        self, caller: Session, tournament: int, table: int, result: str
    ) -> Tournament:
        return await self._do(self.core.director.correct, caller, tournament, table, result)

    async def _do(
        self, act: Callable[..., None], caller: Session, number: int, *details: object
    ) -> Tournament:
        tournament = await self.core.register.fetch(number)
        act(_by(caller), tournament, *details)
        await self.core.journal.settled()
        return self.feeds.scoreboard.whole(tournament)


def _by(caller: Session) -> int | None:
    return None if caller.is_host else caller.player_id
