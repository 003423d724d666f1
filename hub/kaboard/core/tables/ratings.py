"""Which games count, and what each does to the ratings."""

from collections.abc import Sequence

from kaboard.api.places import places
from kaboard.computer.levels import LEVELS
from kaboard.core.archive import Archive
from kaboard.core.journal import Journal
from kaboard.core.people.names import name_key
from kaboard.core.people.roster import Roster
from kaboard.core.tables.events import Rated, Seated, TableSpec
from kaboard.core.tables.skill import Rating, rate
from kaboard.core.tables.state import TableState


class Ratings:
    def __init__(self, archive: Archive, journal: Journal, roster: Roster) -> None:
        self._archive = archive
        self._journal = journal
        self._roster = roster
        self._pending: dict[tuple[str, str], Rating] = {}
        """By game and name. One commit may hold several of a player's games."""
        journal.stored.subscribe(self._forget_pending)
        journal.lost.subscribe(self._forget_pending)

    def of(self, game: str, seated: Seated) -> Rating:
        known = self._pending.get((game, seated.name)) or self._archive.rating(game, seated.name)
        return known or Rating(game, seated.name, seated.kind)

    def counts(self, spec: TableSpec, state: TableState) -> bool:
        return (
            spec.terms.may_be_rated
            and not state.assisted
            and all(seated and self._has_a_rating(seated) for seated in state.seats)
            and len(set(map(name_key, state.names))) == len(state.seats)
        )

    def settle(self, spec: TableSpec, state: TableState) -> Rated | None:
        """Rate a game that has just ended, in the same transaction, so that it counts once."""
        if state.ending is None or not self.counts(spec, state):
            return None
        before = [self.of(spec.terms.game, seated) for seated in state.seats if seated]
        ending = state.ending
        after = rate(before, spec.teams, places(ending.winners, ending.scores, len(before)))
        for rating in after:
            self._pending[rating.game, rating.name] = rating
            self._journal.save(rating)
        return Rated(tuple(new.points - old.points for old, new in zip(before, after, strict=True)))

    def _has_a_rating(self, seated: Seated) -> bool:
        if seated.player_id is None:
            return seated.name in LEVELS
        return self._roster.player(seated.player_id).account.password_hash is not None

    def _forget_pending(self, entries: Sequence[object]) -> None:
        for entry in entries if self._pending else ():
            if type(entry) is Rating and self._pending.get((entry.game, entry.name)) is entry:
                del self._pending[entry.game, entry.name]
