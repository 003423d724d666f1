"""Checks a review's chances against results: python -m tests.benchmarks.review_chances

Each game is reviewed in CPU time that a busy machine can't shorten. A draw counts as half a win.
"""

import argparse
import statistics
import time
from random import Random
from unittest import mock

import kaboard
from kaboard.api.game import resolve_options
from kaboard.coach.review import review
from kaboard.records.history import History
from tests.benchmarks.timing import heading, row

SETS = {
    "boom-boom 8x8": ("boomboom", {"size": 8}),
    "boom-boom 12x12": ("boomboom", {"size": 12}),
    "Detonator": ("detonator", {}),
}
LEVELS = ("easy", "medium", "medium", "hard:2ms")
BANDS = (0.5, 0.6, 0.7, 0.8, 0.9)


def play(game, options, rng):
    level = rng.choice(LEVELS)
    history = History(game.setup(options)).play_chance(rng)
    while history.to_move is not None:
        move = kaboard.computer_move(
            history.position, level if history.ply > 1 else "random", rng=rng
        )
        history = history.play(move).play_chance(rng)
    return history


def check(title, game, options, games, seconds):
    rng, turned, proved = Random(2), 0, []
    outcomes = {band: [] for band in (*BANDS, "proved")}
    for _ in range(games):
        history = play(game, options, rng)
        found = review(game, options, history, seconds=seconds)
        turned += found.turning_point is not None
        proved.append(statistics.mean(found.exact))
        for chances, exact in zip(found.chances[:-1], found.exact, strict=False):
            favourite = chances.index(max(chances))
            band = min(round(max(chances), 1), BANDS[-1])
            outcomes["proved" if exact else band].append(found.chances[-1][favourite])
    cells = [
        f"{statistics.mean(won):.0%} of {len(won)}" if won else "" for won in outcomes.values()
    ]
    row(title, *cells, f"{statistics.mean(proved):.0%}", f"{turned / games:.0%}")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=0.3)
    arguments = parser.parse_args()
    rated = (f"Rated {band:.0%}" for band in BANDS)
    heading("Game", *rated, "Proved won", "Positions proved", "Games with a turning point")
    with mock.patch("time.monotonic", time.process_time):
        for title, (name, chosen) in SETS.items():
            game = kaboard.load_game(name)
            check(title, game, resolve_options(game, chosen), arguments.games, arguments.seconds)


if __name__ == "__main__":
    main()
