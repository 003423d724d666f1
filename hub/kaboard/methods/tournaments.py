"""Methods for playing in tournaments, looking at them and running them."""

from collections.abc import Callable
from typing import Literal, TypeVarTuple

from kaboard.classroom.results import standings_sheet
from kaboard.computer.levels import Level
from kaboard.core.people.names import name_key
from kaboard.core.tables.terms import Terms
from kaboard.core.tournaments.rules import Plan
from kaboard.core.tournaments.tournament import Tournament as LiveTournament
from kaboard.feeds.tournament_messages import TournamentMessages
from kaboard.methods.group import MethodGroup
from kaboard.protocol.games import GivenOptions
from kaboard.protocol.tables import State
from kaboard.protocol.tournaments import (
    Pairing,
    Projection,
    RatingHistory,
    TieBreakSums,
    Tournament,
    TournamentListing,
    TournamentNews,
)
from kaboard.sessions.method import HOST, ONLOOKERS, PLAYERS, method
from kaboard.sessions.session import Session

PAST_AT_ONCE = 20

Details = TypeVarTuple("Details")


class TournamentMethods(MethodGroup):
    @method()
    async def enter(self, caller: Session, tournament: int) -> Tournament:
        found = await self.core.tournaments.fetch(tournament)
        self.core.director.enter(caller.me, found)
        return await self._once_stored(found)

    @method()
    async def withdraw(self, caller: Session, tournament: int) -> Tournament:
        found = await self.core.tournaments.fetch(tournament)
        self.core.director.withdraw(caller.player_id, found)
        return await self._once_stored(found)

    @method(order="background")
    async def next_game(self, caller: Session, tournament: int) -> State | None:
        found = await self.core.tournaments.fetch(tournament)
        self.core.director.await_game(caller.player_id, found)
        if caller.player_id in found.pending.by_player.keys() - found.committed.by_player.keys():
            await self.core.journal.settled()  # `stay` has just entered them in a ladder
        table = await self.feeds.tournaments.next_table(caller, found)
        return (
            None
            if table is None
            else self.feeds.tables.state(caller, await self.core.tables.fetch(table))
        )

    @method(PLAYERS | HOST)
    async def tournaments(self, caller: Session) -> list[Tournament]:
        shown = []
        for tournament in await self.core.tournaments.listed():
            await self.core.runtime.give_way()
            shown.append(self._messages.whole(tournament))
        return shown

    @method(PLAYERS | HOST)
    async def past_tournaments(
        self, caller: Session, before: int | None = None, search: str = ""
    ) -> list[TournamentListing]:
        found = []
        for spec in self.core.archive.tournaments.specs(finished=True):
            if before is None or spec.number < before:
                listing = self._messages.listing(spec)
                if name_key(search.strip()) in name_key(f"{listing['title']} {spec.game}"):
                    found.append(listing)
                if len(found) == PAST_AT_ONCE:
                    break
                await self.core.runtime.give_way()
        return found

    @method(PLAYERS | ONLOOKERS | HOST)
    async def tournament(
        self, caller: Session, tournament: int, latest: bool = False
    ) -> Tournament:
        found = await self.core.tournaments.fetch(tournament)
        return self._messages.latest(found) if latest else self._messages.whole(found)

    @method(PLAYERS | ONLOOKERS | HOST)
    async def pairings(self, caller: Session, tournament: int, round: int) -> list[Pairing]:
        return self._messages.rows(await self.core.tournaments.fetch(tournament)).pairings(round)

    @method(PLAYERS | ONLOOKERS | HOST)
    async def follow_tournaments(
        self, caller: Session, every_result: bool = True
    ) -> list[TournamentNews]:
        return await self.feeds.tournaments.follow(caller, every_result)

    @method(PLAYERS | ONLOOKERS | HOST)
    async def watch_tournament(self, caller: Session, tournament: int) -> Tournament:
        return self.feeds.tournaments.watch(caller, await self.core.tournaments.fetch(tournament))

    @method(PLAYERS | ONLOOKERS | HOST)
    def unwatch_tournament(self, caller: Session) -> None:
        self.feeds.tournaments.unwatch(caller)

    @method(PLAYERS | ONLOOKERS | HOST)
    async def follow_projector(self, caller: Session) -> Projection:
        return await self.feeds.tournaments.follow_projector(caller)

    @method(PLAYERS | HOST)
    async def tie_breaks(self, caller: Session, tournament: int, name: str) -> TieBreakSums:
        return self._messages.tie_breaks(await self.core.tournaments.fetch(tournament), name)

    @method(PLAYERS | ONLOOKERS | HOST)
    async def rating_history(self, caller: Session, tournament: int, name: str) -> RatingHistory:
        return self._messages.rating_history(await self.core.tournaments.fetch(tournament), name)

    @method(PLAYERS | HOST)
    async def standings_csv(self, caller: Session, tournament: int) -> str:
        state = (await self.core.tournaments.fetch(tournament)).committed
        return standings_sheet(state, self.core.roster.account)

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
        return await self._once_stored(opened)

    @method(PLAYERS | HOST)
    async def start_tournament(self, caller: Session, tournament: int) -> Tournament:
        found = await self.core.tournaments.fetch(tournament)
        await self.core.director.start(_by(caller), found)
        return await self._once_stored(found)

    @method(PLAYERS | HOST)
    async def pause_tournament(
        self, caller: Session, tournament: int, paused: bool = True
    ) -> Tournament:
        return await self._organise(self.core.director.pause, caller, tournament, paused)

    @method(PLAYERS | HOST)
    async def end_tournament(self, caller: Session, tournament: int) -> Tournament:
        return await self._organise(self.core.director.end, caller, tournament)

    @method(PLAYERS | HOST)
    async def remove_entrant(self, caller: Session, tournament: int, name: str) -> Tournament:
        return await self._organise(self.core.director.remove, caller, tournament, name)

    @method(PLAYERS | HOST)
    async def restore_entrant(self, caller: Session, tournament: int, name: str) -> Tournament:
        return await self._organise(self.core.director.restore, caller, tournament, name)

    @method(PLAYERS | HOST)
    async def add_bot(self, caller: Session, tournament: int, name: str) -> Tournament:
        return await self._organise(self.core.director.add_bot, caller, tournament, name)

    @method(PLAYERS | HOST)
    async def add_computer(self, caller: Session, tournament: int, level: str) -> Tournament:
        return await self._organise(
            self.core.director.add_computer, caller, tournament, Level.parse(level)
        )

    @method(PLAYERS | HOST)
    async def correct_result(
        self, caller: Session, tournament: int, table: int, result: str
    ) -> Tournament:
        return await self._organise(self.core.director.correct, caller, tournament, table, result)

    @method(HOST)
    async def retitle_tournament(self, caller: Session, tournament: int, title: str) -> Tournament:
        found = await self.core.tournaments.fetch(tournament)
        self.core.director.retitle(found, title)
        return await self._once_stored(found)

    @method(HOST)
    async def delete_tournament(self, caller: Session, tournament: int) -> None:
        self.core.director.delete(await self.core.tournaments.fetch(tournament))
        await self.core.journal.settled()

    @method(HOST)
    async def set_projector(
        self, caller: Session, choice: Literal["auto", "games"] | int
    ) -> Projection:
        await self.core.projector.choose(choice)
        return await self.feeds.tournaments.projection()

    @property
    def _messages(self) -> TournamentMessages:
        return self.feeds.tournaments.messages

    async def _organise(
        self,
        act: Callable[[int | None, LiveTournament, *Details], None],
        caller: Session,
        number: int,
        *details: *Details,
    ) -> Tournament:
        tournament = await self.core.tournaments.fetch(number)
        act(_by(caller), tournament, *details)
        return await self._once_stored(tournament)

    async def _once_stored(self, tournament: LiveTournament) -> Tournament:
        await self.core.journal.settled()
        return self._messages.whole(tournament)


def _by(caller: Session) -> int | None:
    return None if caller.is_host else caller.player_id
