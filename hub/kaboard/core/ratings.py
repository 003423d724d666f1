"""Ratings: openskill's Plackett-Luce model, which takes teams and draws."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from kaboard.computer.levels import LEVELS
from kaboard.core.names import name_key
from kaboard.core.state import TableState

_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """A cautious figure that starts at 1000, so that a lucky newcomer doesn't top the list."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


def can_be_rated(state: TableState) -> bool:
    """Whether the game itself counts. Its people must be registered as well."""
    computers = [seated.name for seated in state.seats if seated and seated.kind == "computer"]
    return (
        state.ending is not None
        and not state.assisted
        and len(set(map(name_key, state.names))) == len(state.seats)
        and all(name in LEVELS for name in computers)
    )


def rate(
    skills: Sequence[Skill], teams: Sequence[Sequence[int]], winners: Sequence[int]
) -> list[Skill]:
    """Each seat's skill after a game."""
    if len(teams) < 2:
        return list(skills)
    before = [[_MODEL.rating(*skills[seat]) for seat in team] for team in teams]
    ranks = [1.0 if team[0] in winners else 2.0 for team in teams]
    after = {
        seat: Skill(rating.mu, rating.sigma)
        for team, ratings in zip(teams, _MODEL.rate(before, ranks=ranks), strict=True)
        for seat, rating in zip(team, ratings, strict=True)
    }
    return [after[seat] for seat in range(len(skills))]
