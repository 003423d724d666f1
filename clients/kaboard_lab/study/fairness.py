"""Whether every side has the same chance. A shared win is split among the sides that share it."""

from collections.abc import Sequence
from statistics import NormalDist, fmean

from kaboard_lab.study.estimates import Estimate, share

TOLERANCE = 0.1
"""A game is fair if every side's share of the wins is shown to lie this close to an even one."""
FALSE_ALARMS = 0.01
"""How often a fair game is called unfair, however many sides it has."""
_ONE_SIDED_95 = NormalDist().inv_cdf(0.95)

Teams = Sequence[Sequence[int]]


def credit(teams: Teams, winners: Sequence[int]) -> list[float]:
    """Each side's part of one game. In a draw, all have the same."""
    won = [team[0] in winners or not winners for team in teams]
    return [side / sum(won) for side in won]


def side_shares(teams: Teams, games: Sequence[Sequence[int]]) -> list[Estimate]:
    """Each side's share of the decided games, which are given by their winners."""
    return [share(*evidence) for evidence in _evidence(teams, games)]


def is_fair(teams: Teams, games: Sequence[Sequence[int]]) -> bool | None:
    """None if the games can't tell."""
    evidence, even = _evidence(teams, games), 1 / len(teams)
    if len(evidence) < 2:
        return None
    tests = 1 if len(teams) == 2 else len(teams)  # the second of two sides mirrors the first
    strict = NormalDist().inv_cdf(1 - FALSE_ALARMS / tests / 2)
    if any(not s.low <= even <= s.high for s in (share(*side, strict) for side in evidence)):
        return False
    bounds = [share(*side, _ONE_SIDED_95) for side in evidence]
    return all(even - TOLERANCE <= s.low and s.high <= even + TOLERANCE for s in bounds) or None


def _evidence(teams: Teams, games: Sequence[Sequence[int]]) -> list[tuple[float, float]]:
    """By side, as many outright wins in as many games as would tell as much.

    Split wins vary less than outright ones, so the same number of games tells more.
    """
    evidence = []
    for parts in zip(*(credit(teams, winners) for winners in games if winners), strict=True):
        value = fmean(parts)
        spread = fmean((part - value) ** 2 for part in parts)
        gain = value * (1 - value) / spread if spread > 1e-9 else 1 / (value or 1)
        evidence.append((sum(parts) * gain, len(parts) * gain))
    return evidence
