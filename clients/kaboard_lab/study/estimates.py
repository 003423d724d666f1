"""Measured values with their 95% intervals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, variance

from kaboard_lab.arena.elo import Z95


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


def share(hits: float, count: float, z: float = Z95) -> Estimate:
    """With Wilson's interval. Draws counted as half a hit make it a little too wide."""
    value, pull = hits / count, z**2 / count
    centre = (value + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * value * (1 - value) + pull**2 / 4) / (1 + pull)
    return Estimate(value, max(0, min(value, centre - reach)), min(1, max(value, centre + reach)))


def mean(values: Sequence[float]) -> Estimate:
    """With the normal interval, which wants a few dozen values."""
    value = fmean(values)
    reach = Z95 * math.sqrt(variance(values) / len(values)) if len(values) > 1 else 0
    low = value - reach if min(values) < 0 else max(0, value - reach)
    return Estimate(value, low, value + reach)


def explained(groups: Sequence[Sequence[float]]) -> Estimate | None:
    """The share of the variance that lies between groups of equal size, beyond what luck gives.

    This is the intraclass correlation of a one-way analysis of variance. None if nothing varies.
    """
    if len(groups) < 2:
        return None
    size = len(groups[0])
    between = size * variance(map(fmean, groups))
    within = fmean(map(variance, groups))
    if between == within == 0:
        return None

    def correlation(spread: float) -> float:
        return max(0, (spread - within) / (spread + (size - 1) * within))

    most, least = (_chi_square_ratio(z, len(groups) - 1) for z in (Z95, -Z95))
    # Groups that happen to be more alike than luck would make them must not narrow the interval.
    highest = max(between, within) / least
    return Estimate(correlation(between), correlation(between / most), correlation(highest))


def _chi_square_ratio(z: float, freedom: int) -> float:
    """A quantile of chi-square over its degrees of freedom, after Wilson and Hilferty."""
    spread = 2 / (9 * freedom)
    return max(1 - spread + z * math.sqrt(spread), 0.1) ** 3
