"""What a ladder knows of each entrant: a rating, how it has changed, and the latest games.

A ladder plays for a whole term, so this record has a fixed size, however many games it sums up.
"""

from typing import Any, NamedTuple

from openskill.models import PlackettLuce

from kaboard.core.tournaments.events import Points

POINTS_OF_HISTORY = 60
RECENT_GAMES = 10

_MODEL = PlackettLuce()
_SCALE = 40
"""Rating points for one unit of the model's skill, so that a newcomer has 1000."""
_REST_PER_GAME_SECONDS = 5
_LONGEST_REST_SECONDS = 3600


class LadderGame(NamedTuple):
    table: int
    opponent: int
    points: float
    at: float


class LadderRecord(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0
    points: float = 0.0
    history: tuple[tuple[float, int], ...] = ()
    """Times, each with the rating that it had then."""
    recent: tuple[LadderGame, ...] = ()
    """The latest is last."""

    @classmethod
    def from_tuples(cls, fields: tuple[Any, ...]) -> "LadderRecord":
        record = cls(*fields)
        return record._replace(recent=tuple(LadderGame(*game) for game in record.recent))

    @property
    def rating(self) -> int:
        return round(_SCALE * self.mu)

    @property
    def uncertainty(self) -> int:
        """Two standard deviations of the rating."""
        return round(_SCALE * 2 * self.sigma)

    @property
    def usual_rest(self) -> float:
        """Seconds between its matches. A newcomer finds its place fast, and then slows down."""
        return min(_REST_PER_GAME_SECONDS * self.games, _LONGEST_REST_SECONDS)


def after_game(
    records: list[LadderRecord], seats: tuple[int, int], table: int, points: Points, at: float
) -> list[LadderRecord]:
    """Both players' records, by seat, with one more game."""
    before = [[_MODEL.rating(record.mu, record.sigma)] for record in records]
    skills = _MODEL.rate(before, ranks=[1 - won for won in points])
    return [
        LadderRecord(
            skill.mu,
            skill.sigma,
            record.games + 1,
            record.points + points[seat],
            _thinned((*record.history, (at, round(_SCALE * skill.mu)))),
            (*record.recent, LadderGame(table, seats[1 - seat], points[seat], at))[-RECENT_GAMES:],
        )
        for seat, (record, (skill,)) in enumerate(zip(records, skills, strict=True))
    ]


def _thinned(history: tuple[tuple[float, int], ...]) -> tuple[tuple[float, int], ...]:
    """Once it is full, drop the point whose loss leaves the smallest gap in time."""
    if len(history) <= POINTS_OF_HISTORY:
        return history
    index = min(range(1, len(history) - 1), key=lambda i: history[i + 1][0] - history[i - 1][0])
    return history[:index] + history[index + 1 :]
