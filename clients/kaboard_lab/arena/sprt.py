"""A sequential probability ratio test that says when two players have played enough.

A pair of games gives the first player a score `x` from 0 to 1. Against the claim that its mean is
at most `m`, each pair multiplies a likelihood ratio by `1 + tilt * (x - m)`. If the claim is true,
the ratio is not expected to grow, so by Ville's inequality the chance that it ever reaches `1 / p`
is at most `p`, whatever the share of draws and however much luck a pair has in common. Averaging
over several tilts (a mixture SPRT) settles a wide gap in a few pairs and a narrow one later.
"""

from collections.abc import Sequence
from statistics import fmean
from typing import Literal

ERROR_RATE = 0.05
MARGIN_ELO = 50
MAX_MARGIN_ELO = 400
_TILTS = (0.15, 0.3, 0.6, 1.2, 1.7)

Verdict = Literal["first", "second", "close"]


class SequentialTest:
    """Equal players are called different with a chance of at most `ERROR_RATE`.

    Players who are `margin_elo` or more apart are called close with a chance of at most that too.
    """

    def __init__(self, margin_elo: int = MARGIN_ELO) -> None:
        self.margin_elo = margin_elo
        margin = 1 / (1 + 10 ** (-margin_elo / 400)) - 0.5
        self.verdict: Verdict | None = None
        # A gap is best shown by a tilt of four times its size, so a narrow margin adds one.
        tilts = (4 * margin, *_TILTS) if 4 * margin < min(_TILTS) else _TILTS
        self._first_ahead = _Evidence(0.5, +1, tilts)
        self._second_ahead = _Evidence(0.5, -1, tilts)
        self._within_margin = [_Evidence(0.5 - sign * margin, sign, tilts) for sign in (-1, +1)]

    def add(self, score: float) -> None:
        """Count the first player's share of one pair's points."""
        for evidence in (self._first_ahead, self._second_ahead, *self._within_margin):
            evidence.add(score)
        first, second = self._first_ahead.ratio, self._second_ahead.ratio
        if (first + second) / 2 >= 1 / ERROR_RATE:
            self.verdict = "first" if first > second else "second"
        elif all(evidence.peak >= 1 / ERROR_RATE for evidence in self._within_margin):
            self.verdict = "close"


class _Evidence:
    """That the mean score is above `mean`, or with a `sign` of -1, below it."""

    def __init__(self, mean: float, sign: int, tilts: Sequence[float]) -> None:
        self._mean = mean
        self._ratios = {sign * tilt: 1.0 for tilt in tilts}
        self.ratio = self.peak = 1.0

    def add(self, score: float) -> None:
        for tilt in self._ratios:
            self._ratios[tilt] *= 1 + tilt * (score - self._mean)
        self.ratio = fmean(self._ratios.values())
        self.peak = max(self.peak, self.ratio)
