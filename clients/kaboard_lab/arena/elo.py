"""Elo ratings that fit all the results at once (the Bradley-Terry model), with error bars.

The two games of a pair share their luck, so they aren't independent. The error bars therefore come
from how far each pair's score is from the fit: the sandwich estimator, with pairs as clusters.
"""

import math
from collections.abc import Iterable, Sequence
from statistics import NormalDist
from typing import NamedTuple

Z95 = NormalDist().inv_cdf(0.975)
_ELO_PER_LOG_ODDS = 400 / math.log(10)
_MAX_STEPS = 200

_Matrix = list[list[float]]


class Pair(NamedTuple):
    """Games with the same luck between two players: two, or one left over."""

    first: int
    second: int
    points: float
    """The first player's wins, and half the draws."""
    games: int


class Rating(NamedTuple):
    elo: float
    """The players' mean is 0."""
    error: float
    """Half the width of the 95% interval."""


def rate(player_count: int, pairs: Sequence[Pair]) -> list[Rating]:
    # One made-up draw between every two players keeps a perfect score's rating finite.
    draws = [Pair(i, j, 0.5, 1) for j in range(player_count) for i in range(j)]
    every = [*pairs, *draws]
    strengths = _fit(player_count, every)
    # Each draw adds the doubt of a whole pair, or results with no spread would look certain.
    doubts = [(pair, _surprise(pair, strengths) ** 2) for pair in every]
    doubts += [(draw, 4 * _variance(draw, strengths)) for draw in draws]
    ratings = []
    for strength, row in zip(strengths, _sensitivity(every, strengths), strict=True):
        variance = sum((row[pair.first] - row[pair.second]) ** 2 * doubt for pair, doubt in doubts)
        error = Z95 * math.sqrt(variance)
        ratings.append(Rating(strength * _ELO_PER_LOG_ODDS, error * _ELO_PER_LOG_ODDS))
    return ratings


def _fit(player_count: int, pairs: Sequence[Pair]) -> list[float]:
    """The likeliest strengths as log odds, by Newton's method with steps of at most 1."""
    strengths = [0.0] * player_count
    for _ in range(_MAX_STEPS):
        slope = [0.0] * player_count
        for pair in pairs:
            surprise = _surprise(pair, strengths)
            slope[pair.first] += surprise
            slope[pair.second] -= surprise
        steps = [_dot(row, slope) for row in _sensitivity(pairs, strengths)]
        longest = max(map(abs, steps))
        strengths = [s + step / max(longest, 1) for s, step in zip(strengths, steps, strict=True)]
        if longest < 1e-9:
            break
    return strengths


def _expected(pair: Pair, strengths: Sequence[float]) -> float:
    return 1 / (1 + math.exp(strengths[pair.second] - strengths[pair.first]))


def _surprise(pair: Pair, strengths: Sequence[float]) -> float:
    return pair.points - pair.games * _expected(pair, strengths)


def _variance(pair: Pair, strengths: Sequence[float]) -> float:
    expected = _expected(pair, strengths)
    return pair.games * expected * (1 - expected)


def _sensitivity(pairs: Sequence[Pair], strengths: Sequence[float]) -> _Matrix:
    """How far each strength moves when a player gains a point: the inverse of the information."""
    # Only differences can be measured. Starting from ones, not zeros, pins the mean.
    information = [[1.0] * len(strengths) for _ in strengths]
    for pair in pairs:
        variance = _variance(pair, strengths)
        for one, other in ((pair.first, pair.second), (pair.second, pair.first)):
            information[one][one] += variance
            information[one][other] -= variance
    return _inverse(information)


def _inverse(matrix: _Matrix) -> _Matrix:
    """Gauss-Jordan elimination. The matrix is positive definite, so no pivot is zero."""
    size = len(matrix)
    rows = [[*row, *(float(i == j) for j in range(size))] for i, row in enumerate(matrix)]
    for i in range(size):
        pivot = [value / rows[i][i] for value in rows[i]]
        rows = [[a - row[i] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[size:] for row in rows]


def _dot(left: Iterable[float], right: Iterable[float]) -> float:
    return sum(a * b for a, b in zip(left, right, strict=True))
