"""The sums behind ratings: openskill's Plackett-Luce model, which takes teams and draws."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from kaboard.core.people.accounts import Kind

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
