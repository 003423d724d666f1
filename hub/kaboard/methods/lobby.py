"""Methods that list tables, people, bots, past games and ratings."""

from typing import Literal, cast

from kaboard.core.assembly import Core
from kaboard.core.people.roster import Player
from kaboard.core.runtime import list_in_slices
from kaboard.core.tables.endings import outcome_for
from kaboard.core.tables.events import StoredTable
from kaboard.core.tables.records import date_of
from kaboard.core.tables.replay import Unusable, bare_state
from kaboard.core.tables.table import Table
from kaboard.feeds.states import result_of
from kaboard.methods.group import MethodGroup
from kaboard.protocol.errors import Refusal
from kaboard.protocol.lobby import Lobby, Person, Ranked, StayingBot
from kaboard.protocol.packing import packed
from kaboard.protocol.tables import InboxItem, Listing, PastGame
from kaboard.sessions.method import HOST, ONLOOKERS, PLAYERS, method
from kaboard.sessions.session import Session

HISTORY_PAGE = 20
TOP_COUNT = 50


class LobbyMethods(MethodGroup):
    @method(PLAYERS | ONLOOKERS)
    def lobby(self, caller: Session, follow: bool = False) -> Lobby:
        return self.feeds.lobby.lists(caller, follow=follow)

    @method()
    async def tables(self, caller: Session) -> list[Listing]:
        shown = (it for it in [*self.core.tables.unfinished.values()] if it.committed_events)
        listings = (packed(self._listing_for(caller, table)) for table in shown)
        return cast(list[Listing], await list_in_slices(listings, self.core.runtime))

    @method()
    async def who(self, caller: Session) -> list[Person]:
        people = (packed(self._person(it)) for it in [*self.core.roster.here.values()])
        return cast(list[Person], await list_in_slices(people, self.core.runtime))

    @method()
    def waiting(self, caller: Session, game: str) -> list[Listing]:
        tables = self.core.seating.waiting(caller.player_id, self.core.registry.find(game).name)
        return [self._listing_for(caller, table) for table in tables]

    @method()
    def inbox(
        self, caller: Session, follow: bool = False, skip_watched: bool = False
    ) -> list[InboxItem]:
        if follow and not caller.push:
            raise Refusal("bad_request", "to follow the inbox, say hello with push")
        return self.feeds.inbox.items(caller, follow=follow, skip_watched=skip_watched)

    @method()
    def stay(self, caller: Session, games: list[str] | None = None) -> list[str]:
        names = sorted(
            {self.core.registry.find(game).name for game in games or self.core.registry.games}
        )
        self.core.director.stay(caller.me, names)
        self.feeds.bots.add(caller, names)
        return names

    @method(PLAYERS | HOST)
    def bots(self, caller: Session) -> list[StayingBot]:
        return self.feeds.bots.listing()

    @method()
    async def history(self, caller: Session, before: int | None = None) -> list[PastGame]:
        return await past_games(self.core, caller.player_id, before)

    @method()
    def top(
        self, caller: Session, game: str, kind: Literal["bot", "human"] | None = None
    ) -> list[Ranked]:
        humans = None if kind is None else kind == "human"
        return [
            {"name": best.name, "kind": best.kind, "rating": best.points, "games": best.games}
            for best in self.core.archive.top(self.core.registry.find(game).name, TOP_COUNT, humans)
            if not self.core.sanctions.hides(best.name)
        ]

    def _person(self, player: Player) -> Person:
        account = player.account
        games = self.core.registry.games if account.is_member else ()
        ratings = filter(None, (self.core.archive.rating(game, account.name) for game in games))
        return {
            "name": account.name,
            "kind": account.kind,
            "tables": sorted(player.tables),
            "ratings": {rating.game: rating.points for rating in ratings},
        }

    def _listing_for(self, caller: Session, table: Table) -> Listing:
        listing = self.feeds.states.listing(table)
        if self.core.seating.may_join(caller.player_id, table):
            listing["can_join"] = True
        return listing


async def past_games(core: Core, player_id: int, before: int | None) -> list[PastGame]:
    """One page, newest first, of the games below that table number."""
    below = 2**62 if before is None else before
    finished = core.archive.finished_tables_of(player_id, below, HISTORY_PAGE)
    games = (_past_game(player_id, stored) for stored in finished)
    return await list_in_slices(filter(None, games), core.runtime)


def _past_game(player_id: int, stored: StoredTable) -> PastGame | None:
    """None if its log is damaged, which must not hide the player's other games."""
    try:
        spec, ended = stored.spec, bare_state(stored)
    except Unusable:
        return None
    return {
        "table": spec.number,
        "game": spec.terms.game,
        "options": spec.terms.options,
        "date": date_of(spec),
        "players": ended.names,
        "result": result_of(spec, ended),
        "outcome": outcome_for(player_id, ended),
    }
