"""Which games count, and what each does to the ratings.

The sums are those of openskill's Plackett-Luce model, which takes teams and draws.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from kaboard.api.places import places
from kaboard.computer.levels import LEVELS
from kaboard.core.journal import Journal
from kaboard.core.people.accounts import Kind
from kaboard.core.people.names import name_key
from kaboard.core.tables.events import Rated, Seated, TableSpec
from kaboard.core.tables.state import TableState
from kaboard.records.history import History

SHORTEST_CLOCK_MS = 15_000
_MODEL = PlackettLuce()


class Rating(NamedTuple):
    game: str
    name: str
    kind: Kind
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0

    @property
    def points(self) -> int:
        """A cautious figure that starts at 1000, so that a lucky newcomer doesn't top the list."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


class Ratings:
    def __init__(
        self,
        stored_rating: Callable[[str, str], Rating | None],
        is_registered: Callable[[int], bool],
        journal: Journal,
    ) -> None:
        self._stored_rating = stored_rating
        self._is_registered = is_registered
        self._journal = journal
        self._pending: dict[tuple[str, str], Rating] = {}
        """By game and name. One commit may hold several of a player's games."""
        journal.stored.subscribe(self._forget_pending)
        journal.lost.subscribe(self._forget_pending)

    def of(self, game: str, seated: Seated) -> Rating:
        known = self._pending.get((game, seated.name)) or self._stored_rating(game, seated.name)
        return known or Rating(game, seated.name, seated.kind)

    def has_guest(self, seats: Sequence[Seated]) -> bool:
        return any(it.player_id and not self._is_registered(it.player_id) for it in seats)

    def why_unrated(self, spec: TableSpec, state: TableState) -> str | None:
        """What keeps a game from counting as things stand. Free seats don't count against it."""
        seats, clock = [*filter(None, state.sitters)], spec.terms.clock
        if spec.terms.opening and not spec.terms.may_be_rated:
            return "it was set up from given moves"
        if len(spec.teams) < 2:
            return "there is no opponent"
        if not spec.terms.may_be_rated:
            return "its ladder rates it" if spec.terms.tournament else "it is for practice"
        if clock and clock.start_ms < SHORTEST_CLOCK_MS:
            return "the clock is too short"
        if state.conduct.with_guest or self.has_guest(seats):
            return "a guest is playing"
        if any(seated.player_id is None and seated.name not in LEVELS for seated in seats):
            return "the computer's time was changed"
        if len({name_key(seated.name) for seated in seats}) < len(seats):
            return "one name has several seats"
        if state.conduct.undone:
            return "a turn was undone"
        if state.ending and state.views and not _every_side_has_moved(spec, state.history):
            return "a side never moved"
        return None

    def rate_game(self, spec: TableSpec, state: TableState) -> Rated | None:
        """Rate a game that has just ended, in the same transaction, so that it counts once."""
        if (ending := state.ending) is None or self.why_unrated(spec, state):
            return None
        before = [self.of(spec.terms.game, seated) for seated in state.sitters if seated]
        order = [*places(ending.winners, ending.scores, len(before))]
        for seat in ending.gave_up:
            order[seat] = len(order) + 1
        changes: list[int | None] = []
        for seat, new in enumerate(rate(before, spec.teams, order)):
            change = new.points - before[seat].points
            if _change_counts(spec, state, seat, is_gain=change > 0 or new.mu > before[seat].mu):
                self._pending[new.game, new.name] = new
                self._journal.save(new)
                changes.append(change)
            else:
                changes.append(None)
        return Rated(tuple(changes))

    def _forget_pending(self, entries: Sequence[object]) -> None:
        for entry in entries if self._pending else ():
            if type(entry) is Rating and self._pending.get((entry.game, entry.name)) is entry:
                del self._pending[entry.game, entry.name]


def rate(
    ratings: Sequence[Rating], teams: Sequence[Sequence[int]], places: Sequence[int]
) -> list[Rating]:
    """Each seat's rating after a game. A team has the place of its best seat."""
    after = [rating._replace(games=rating.games + 1) for rating in ratings]
    if len(teams) > 1:
        before = [[_MODEL.rating(ratings[s].mu, ratings[s].sigma) for s in team] for team in teams]
        ranks = [float(min(places[seat] for seat in team)) for team in teams]
        for team, skills in zip(teams, _MODEL.rate(before, ranks=ranks), strict=True):
            for seat, skill in zip(team, skills, strict=True):
                after[seat] = after[seat]._replace(mu=skill.mu, sigma=skill.sigma)
    return after


def _every_side_has_moved(spec: TableSpec, history: History) -> bool:
    idle = list(spec.teams)
    for reached in history.backwards():
        if not idle or reached.ply <= len(spec.terms.opening):
            break
        idle = [team for team in idle if reached.mover not in team]
    return not idle


def _change_counts(spec: TableSpec, state: TableState, seat: int, *, is_gain: bool) -> bool:
    """A side that had a hint can't gain, and nobody else loses by it. Nor can a quitter gain."""
    hinted, side = state.conduct.hinted, spec.team_of(seat)
    if any(own in hinted for own in side) or (state.ending and seat in state.ending.gave_up):
        return not is_gain
    return is_gain or not hinted
