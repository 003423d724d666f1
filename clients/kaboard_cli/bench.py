"""`kaboard bench`: how fast a game's rules play uniformly random games, on one core."""

import argparse
import json
import statistics
import time
from random import Random

from kaboard import Position, load_game
from kaboard.api.option import write_options
from kaboard_cli.arguments import add_game, add_game_options, game_options

ROUNDS = 5
ROUND_SECONDS = 0.1
"""The least CPU time in a round. It is well above the coarsest clock's tick, Windows' 16 ms."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    add_game_options(parser)
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")


def run(arguments: argparse.Namespace) -> int:
    game = load_game(arguments.game)
    options = game_options(game, arguments)
    rates = _playout_rates(game.start(**options))
    rate = statistics.median(rates)
    if arguments.json:
        facts = {"game": game.name, "options": options, "native": game.native}
        print(json.dumps({**facts, "playouts_per_second": rate}))
        return 0
    setting = f"{game.name} {write_options(options)}".strip()
    print(f"{setting}, in {'C' if game.native else 'Python'}")
    print(f"{_figure(rate)} random games a second on one core")
    print(f"(the median of {ROUNDS} rounds, from {_figure(min(rates))} to {_figure(max(rates))})")
    return 0


def _playout_rates(start: Position) -> list[float]:
    """Games per CPU-second in each round. The rounds that are too short serve as a warm-up."""
    rng = Random()
    count = 1
    rates: list[float] = []
    while len(rates) < ROUNDS:
        began = time.process_time()
        start.playouts(count, rng)
        seconds = time.process_time() - began
        if seconds < ROUND_SECONDS:
            count *= 2
        else:
            rates.append(count / seconds)
    return rates


def _figure(rate: float) -> str:
    return f"{rate:,.0f}" if rate >= 100 else f"{rate:.3g}"
