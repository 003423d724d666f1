"""One staying bot: which games it takes on, and how it plays them."""

import asyncio
import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from kaboard.protocol.tables import InboxItem
from kaboard_sdk.async_client import AsyncClient
from kaboard_sdk.entrant import Bot
from kaboard_sdk.errors import BotError, HubError
from kaboard_sdk.finding import Listing
from kaboard_sdk.login import Login
from kaboard_sdk.processes.pool import Pool
from kaboard_sdk.staying.game import give_up, play_table, report_fault
from kaboard_sdk.staying.line import Line

MAX_GAMES_WITH_ONE_NAME = 32
"""For each bot, so that tapping its button over and over doesn't fill the house."""
LOOK_FOR_EDITS_SECONDS = 2
GOODBYE_SECONDS = 5


@dataclass(frozen=True)
class Wishes:
    stays: bool
    games: Sequence[str]
    """Those to accept invitations to. Empty means all."""
    tournament: int | None
    move_seconds: float | None


@dataclass
class House:
    """What the residents share."""

    pool: Pool
    wishes: Wishes
    free_places: int
    """How many more invitations can be accepted. Each takes a process."""


class Resident:
    def __init__(self, listing: Listing, login: Login, house: House) -> None:
        self._listing = listing
        self._login = login
        self._house = house
        self._line = Line(login)
        self._games: dict[int, asyncio.Task[None]] = {}
        self._hosts: dict[int, list[str]] = {}
        """Who invited it to each of its tables."""
        self._accepted_games: Sequence[str] = ()
        self._tried_version: str | None = None
        self._tournament = house.wishes.tournament
        """None once it is over."""
        self._has_entered = False

    def report(self, line: str) -> None:
        self._login.report(line)

    async def loads(self) -> bool:
        bot = await asyncio.to_thread(self._read)
        self._tried_version = bot.version

        def load() -> None:
            with self._house.pool.seat(bot, "", {}, "trial"):
                pass

        try:
            await asyncio.to_thread(load)
        except BotError as fault:
            report_fault(self.report, "It can't load", fault)
            return False
        return True

    async def wait_until_mended(self) -> None:
        while True:
            await asyncio.sleep(LOOK_FOR_EDITS_SECONDS)
            bot = await asyncio.to_thread(self._read)
            if bot.version != self._tried_version and await self.loads():
                return

    async def live(self, *, waits_for_hub: bool) -> None:
        try:
            await self._line.keep_up(self._serve, waits_for_hub=waits_for_hub)
        finally:
            with contextlib.suppress(TimeoutError, HubError):
                await asyncio.wait_for(self._say_goodbye(), GOODBYE_SECONDS)
            await self._line.close()

    async def _say_goodbye(self) -> None:
        """Leave nobody waiting for a bot that has stopped."""
        tables = list(self._games)
        for task in self._games.values():
            task.cancel()
        if not self._line.is_up:
            return
        await asyncio.gather(*(give_up(self._line, table) for table in tables))
        if self._has_entered and (number := self._tournament) is not None:
            await self._line.ask(lambda hub: hub.withdraw(number))

    async def _serve(self, hub: AsyncClient) -> None:
        """All that belongs to one connection. Games outlast it."""
        wishes = self._house.wishes
        for table in self._login.tables:
            self._begin(table)
        if wishes.stays:
            self._accepted_games = await hub.stay(wishes.games)
            self.report(f"Waiting for invitations to {', '.join(self._accepted_games)}.")
        duties = [asyncio.create_task(self._listen(hub))]
        if self._tournament is not None:
            duties.append(asyncio.create_task(self._compete(hub, self._tournament)))
        try:
            for duty in asyncio.as_completed(duties):
                await duty
                if not wishes.stays:
                    return
        finally:
            for task in duties:
                task.cancel()
            await asyncio.gather(*duties, return_exceptions=True)

    async def _listen(self, hub: AsyncClient) -> None:
        await self._answer(hub, await hub.inbox(follow=True))
        while news := await hub.notification():
            if news[0] == "inbox":
                await self._answer(hub, news[1]["items"])

    async def _answer(self, hub: AsyncClient, items: Sequence[InboxItem]) -> None:
        """It refuses draws, and undos, which would upset a bot that keeps its own board."""
        for item in items:
            table, needs = item["table"], item["needs"]
            if needs == "invitation" and table not in self._games:
                if await self._can_accept(hub, item):
                    self._begin(table)
                    self._hosts[table] = item["names"]
                    continue
            elif needs not in ("undo", "draw"):
                continue
            with contextlib.suppress(HubError):  # it may have been withdrawn meanwhile
                await hub.decline(table, what=needs)

    async def _compete(self, hub: AsyncClient, number: int) -> None:
        if not self._has_entered:
            title = (await hub.enter(number))["title"]
            self._has_entered = True
            self.report(f"Entered tournament {number}, {title}.")
        while state := await hub.next_game(number):
            await asyncio.wait([self._begin(state["table"])])
        standings = (await hub.tournament(number))["standings"]
        self._tournament = None
        for one in standings:
            if one["name"] == self._login.name:
                self.report(f"Place {one['rank']} of {len(standings)}, points: {one['points']:g}.")

    async def _can_accept(self, hub: AsyncClient, invitation: InboxItem) -> bool:
        if invitation["game"] not in self._accepted_games:
            return False
        if [*self._hosts.values()].count(invitation["names"]) >= MAX_GAMES_WITH_ONE_NAME:
            return False
        if self._house.free_places <= 0:
            await self._claim_deserted_tables(hub)
        return self._house.free_places > 0

    async def _claim_deserted_tables(self, hub: AsyncClient) -> None:
        """Only once there is no room, so that whoever has left can usually come back."""
        for table, game in list(self._games.items()):
            with contextlib.suppress(HubError):
                await hub.claim(table)
                await asyncio.wait([game], timeout=GOODBYE_SECONDS)

    def _begin(self, table: int) -> asyncio.Task[None]:
        def forget(_: object) -> None:
            del self._games[table]
            self._hosts.pop(table, None)
            self._house.free_places += 1

        if table not in self._games:
            self._house.free_places -= 1
            self._games[table] = asyncio.create_task(self._game(table))
            self._games[table].add_done_callback(forget)
        return self._games[table]

    async def _game(self, table: int) -> None:
        bot = await asyncio.to_thread(self._read)  # so that an edit counts from the next game
        await play_table(self._line, table, bot, self._house.pool, self.report)

    def _read(self) -> Bot:
        return replace(self._listing.read(), seconds=self._house.wishes.move_seconds)
