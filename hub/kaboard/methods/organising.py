"""Methods for looking at tournaments and running them. Players and the host both have them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from kaboard.classroom.results import standings_sheet
from kaboard.computer.levels import Level
from kaboard.core.journal import Journal
from kaboard.core.runtime import Runtime
from kaboard.core.tables.terms import Terms
from kaboard.core.tournaments.director import Director
from kaboard.core.tournaments.plan import Plan
from kaboard.core.tournaments.register import Register
from kaboard.feeds.caller import Caller
from kaboard.feeds.gallery import Gallery
from kaboard.feeds.scoreboard import Scoreboard, tie_break_sums
from kaboard.methods.catalogue import method
from kaboard.protocol.tournaments import TieBreakSums, Tournament, TournamentNews
from kaboard.registry import Registry


@dataclass
class Organising:
    registry: Registry
    journal: Journal
    register: Register
    director: Director
    scoreboard: Scoreboard
    gallery: Gallery
    runtime: Runtime

    @method()
    async def tournaments(self, caller: Caller) -> list[Tournament]:
        shown = []
        for tournament in await self.register.listed():
            await self.runtime.give_way()
            shown.append(self.scoreboard.whole(tournament))
        return shown

    @method()
    async def tournament(self, caller: Caller, tournament: int) -> Tournament:
        return self.scoreboard.whole(await self.register.fetch(tournament))

    @method()
    async def follow_tournaments(self, caller: Caller) -> list[TournamentNews]:
        return await self.gallery.follow(caller)

    @method()
    async def tie_breaks(self, caller: Caller, tournament: int, name: str) -> TieBreakSums:
        return tie_break_sums((await self.register.fetch(tournament)).committed, name)

    @method()
    async def standings_csv(self, caller: Caller, tournament: int) -> str:
        return standings_sheet((await self.register.fetch(tournament)).committed)

    @method()
    async def open_tournament(
        self,
        caller: Caller,
        game: str,
        format: str,
        options: dict[str, Any] | None = None,
        preset: str | None = None,
        clock: str | None = None,
        title: str | None = None,
        rounds: int | None = None,
        minutes: int | float | None = None,
        games_per_match: int | None = None,
        pause_seconds: int | float | None = None,
    ) -> Tournament:
        terms = Terms.of(self.registry.find(game), options, clock, preset)
        plan = Plan(format, title, rounds, minutes, games_per_match, pause_seconds)
        opened = self.director.open(_by(caller), terms, plan)
        await self.journal.settled()
        return self.scoreboard.whole(opened)

    @method()
    async def start_tournament(self, caller: Caller, tournament: int) -> Tournament:
        found = await self.register.fetch(tournament)
        await self.director.start(_by(caller), found)
        await self.journal.settled()
        return self.scoreboard.whole(found)

    @method()
    async def pause_tournament(
        self, caller: Caller, tournament: int, paused: bool | None = None
    ) -> Tournament:
        return await self._do(self.director.pause, caller, tournament, paused is not False)

    @method()
    async def end_tournament(self, caller: Caller, tournament: int) -> Tournament:
        return await self._do(self.director.end, caller, tournament)

    @method()
    async def remove_entrant(self, caller: Caller, tournament: int, name: str) -> Tournament:
        return await self._do(self.director.remove, caller, tournament, name)

    @method()
    async def add_computer(self, caller: Caller, tournament: int, level: str) -> Tournament:
        return await self._do(self.director.add_computer, caller, tournament, Level.parse(level))

    @method()
    async def correct_result(
        self, caller: Caller, tournament: int, table: int, result: str
    ) -> Tournament:
        return await self._do(self.director.correct, caller, tournament, table, result)

    async def _do(
        self, act: Callable[..., None], caller: Caller, number: int, *details: object
    ) -> Tournament:
        tournament = await self.register.fetch(number)
        act(_by(caller), tournament, *details)
        await self.journal.settled()
        return self.scoreboard.whole(tournament)


def _by(caller: Caller) -> int | None:
    return None if caller.is_host else caller.player_id
