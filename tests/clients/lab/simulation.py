"""Made-up results of players whose true strengths are known."""

import itertools
from collections import Counter

from kaboard_lab.arena.elo import Pair, rate
from kaboard_lab.arena.sprt import MARGIN_ELO, SequentialTest

# The share of draws, and of pairs whose two games must end alike for the first player.
KINDS_OF_GAME = {"plain": (0, 0), "drawish": (0.6, 0), "streaky": (0, 1)}


def pair_points(rng, elo, draws=0, streaks=0):
    """The points from two games, for a player who is `elo` ahead."""
    expected = 1 / (1 + 10 ** (-elo / 400))
    draws = min(draws, 2 * expected, 2 - 2 * expected)
    weights = [expected - draws / 2, draws, 1 - expected - draws / 2]
    first, second = rng.choices([1, 0.5, 0], weights, k=2)
    return 2 * first if rng.random() < streaks else first + second


def sequential_trials(rng, trials, elo, kind, most_games=1000, margin=MARGIN_ELO):
    """How often each verdict came, and the mean number of games."""
    verdicts, games = Counter(), 0
    for _ in range(trials):
        test = SequentialTest(margin)
        for _ in range(most_games // 2):
            test.add(pair_points(rng, elo, *KINDS_OF_GAME[kind]) / 2)
            games += 2
            if test.verdict:
                break
        verdicts[test.verdict] += 1
    return {verdict: count / trials for verdict, count in verdicts.items()}, games / trials


def coverage(rng, trials, elos, games, kind):
    """How often the error bars hold the true ratings, which must add up to 0."""
    held = 0
    for _ in range(trials):
        pairs = [
            Pair(i, j, pair_points(rng, elos[i] - elos[j], *KINDS_OF_GAME[kind]), 2)
            for i, j in itertools.combinations(range(len(elos)), 2)
            for _ in range(games // 2)
        ]
        ratings = zip(rate(len(elos), pairs), elos, strict=True)
        held += sum(abs(rating.elo - elo) <= rating.error for rating, elo in ratings)
    return held / trials / len(elos)
