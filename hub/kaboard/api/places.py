"""The finishing order of a game."""

from collections.abc import Sequence


def places(winners: Sequence[int], scores: Sequence[float], seats: int) -> tuple[int, ...]:
    """Each seat's place, from 1. Equals share one, as in 1, 2, 2, 4. In a draw all are first."""
    if not winners:
        return (1,) * seats
    points = list(scores) or [0] * seats
    sign = -1 if low_wins(winners, points) else 1
    merit = [(1, 0) if seat in winners else (0, sign * points[seat]) for seat in range(seats)]
    return tuple(1 + sum(other > own for other in merit) for own in merit)


def low_wins(winners: Sequence[int], scores: Sequence[float]) -> bool:
    """Whether the scores are penalties, as they are if the winners have the lowest."""
    return max(scores[seat] for seat in winners) == min(scores)
