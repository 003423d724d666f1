"""The bots that are staying for people to challenge, with their games and ratings."""

from collections.abc import Sequence

from kaboard.core.archive import Archive
from kaboard.core.journal import Journal
from kaboard.core.people.names import name_key
from kaboard.core.tables.skill import Rating
from kaboard.core.topic import Topic
from kaboard.feeds.caller import Caller
from kaboard.feeds.callers import Callers
from kaboard.protocol.errors import Refusal
from kaboard.protocol.lobby import StayingBot

MAX_RESIDENTS = 200


class Residents:
    def __init__(self, archive: Archive, journal: Journal, callers: Callers) -> None:
        self.changes: Topic[()] = Topic()
        self._archive = archive
        self._callers = callers
        self._ratings: dict[Caller, dict[str, int | None]] = {}
        """Of each resident, by the games that it plays."""
        callers.departures.subscribe(self._forget)
        journal.stored.subscribe(self._note_ratings)

    def add(self, caller: Caller, games: Sequence[str]) -> None:
        """It stays until its connection closes."""
        if caller not in self._ratings and len(self._ratings) >= MAX_RESIDENTS:
            raise Refusal("limit", f"at most {MAX_RESIDENTS} bots can stay at a hub")
        found = {game: self._archive.rating(game, caller.me.account.name) for game in games}
        self._ratings[caller] = {game: one.points if one else None for game, one in found.items()}
        self.changes.publish()

    def listing(self) -> list[StayingBot]:
        games = {caller.me.account.name: ratings for caller, ratings in self._ratings.items()}
        return [{"name": name, "games": games[name]} for name in sorted(games, key=name_key)]

    def _forget(self, caller: Caller) -> None:
        if self._ratings.pop(caller, None) is not None:
            self.changes.publish()

    def _note_ratings(self, entries: Sequence[object]) -> None:
        for entry in entries if self._ratings else ():
            if type(entry) is not Rating or (caller := self._callers.named(entry.name)) is None:
                continue
            if entry.game in (ratings := self._ratings.get(caller, {})):
                ratings[entry.game] = entry.points
                self.changes.publish()
