"""Measures boom-boom's learned evaluation: python -m tests.benchmarks.boomboom_evaluation

`match PYTHON` plays `hard` against the `hard` of the kaboard that another Python has installed.
`chances` holds the estimate half-way through a game against that game's result.
`groups` shows how often the side with more safe groups at that point wins.
"""

import argparse
import itertools
import statistics
import subprocess
import sys
from collections import defaultdict
from contextlib import contextmanager
from random import Random

from kaboard_boomboom.kernel.evaluation import SIDE_INPUTS
from kaboard_lab.study.estimates import share
from kaboard_lab.study.summary import percent
from tests.benchmarks.boomboom_strength import OPENING_MOVES, count_wins, level, random_position
from tests.benchmarks.timing import heading, row

# Both sides run this, and it uses nothing that an earlier release lacks.
PLAYER = """
import random, sys, time, kaboard
kind, rng = type(kaboard.load_game("boomboom").start()), random.Random(1)
for line in sys.stdin:
    size, seat, *rows = line.split()
    view = {"size": int(size), "board": rows, "to_move": int(seat)}
    position = kind.from_view(view, int(seat), rng)
    deadline = time.process_time() + float(sys.argv[1])
    print(position.search("hard", lambda: time.process_time() >= deadline, rng), flush=True)
"""
PLAYERS = {
    "easy": level("easy"),
    "medium": level("medium"),
    "hard:1ms": level("hard", 0.001),
    "hard:5ms": level("hard", 0.005),
}


@contextmanager
def hard_of(python, seconds):
    command = [python, "-c", PLAYER, str(seconds)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as child:

        def choose(position, rng):
            view = position.view(None)
            print(view["size"], view["to_move"], *view["board"], file=child.stdin, flush=True)
            return child.stdout.readline().strip()

        yield choose


def match(arguments, rng):
    seconds, games = arguments.milliseconds / 1000, arguments.games
    heading("Board", "Time", "Won", "Share")
    with hard_of(sys.executable, seconds) as ours, hard_of(arguments.python, seconds) as theirs:
        for size in arguments.sizes:
            wins = count_wins(ours, theirs, size, games, rng)
            time = f"{arguments.milliseconds} ms"
            row(f"{size}x{size}", time, f"{wins} of {games}", percent(share(wins, games)))


def halfway_positions(names, size, games, rng):
    """The middle position of each game, and whether the side to move there went on to win."""
    pair = [PLAYERS[name] for name in names]
    for players in itertools.islice(itertools.cycle([pair, pair[::-1]]), games):
        game = [random_position(size, OPENING_MOVES, rng)]
        while game[-1].result is None:
            game.append(game[-1].play(players[game[-1].to_move](game[-1], rng)))
        middle = game[max((len(game) - 1 - OPENING_MOVES) // 2, 0)]
        yield middle, middle.to_move in game[-1].result.winners


def chances(arguments, rng):
    def report(size, title, games):
        estimated, won = map(statistics.mean, zip(*games, strict=True))
        row(f"{size}x{size}", title, str(len(games)), f"{estimated:.0%}", f"{won:.0%}")

    heading("Board", "Players", "Games", "Favourite's mean chance", "Favourite won")
    for size in arguments.sizes:
        unequal = []
        for names in itertools.combinations_with_replacement(PLAYERS, 2):
            games = []
            for position, won in halfway_positions(names, size, arguments.games, rng):
                chance = position.evaluate(position.to_move)
                games.append((chance, won) if chance >= 0.5 else (1 - chance, not won))
            report(size, " and ".join(names), games)
            unequal += games if names[0] != names[1] else []
        report(size, "all unequal pairs", unequal)


def groups(arguments, rng):
    heading("Board", "Lead in safe groups", "Games", "Leader won")
    for size in arguments.sizes:
        leads = defaultdict(list)
        for position, won in halfway_positions(["hard:1ms"] * 2, size, arguments.games, rng):
            counts = position.kernel.inputs(position.own, position.other)
            if lead := counts[0] - counts[SIDE_INPUTS]:
                leads[min(abs(lead), 2)].append(won == (lead > 0))
        for lead, games in sorted(leads.items()):
            title = "1" if lead == 1 else "2 or more"
            row(f"{size}x{size}", title, str(len(games)), f"{statistics.mean(games):.0%}")


def main():
    reports = {"match": match, "chances": chances, "groups": groups}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", choices=reports)
    parser.add_argument("python", nargs="?", default=sys.executable)
    parser.add_argument("--sizes", type=int, nargs="+", default=[12])
    parser.add_argument("--milliseconds", type=int, default=30)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    reports[arguments.report](arguments, Random(arguments.seed))


if __name__ == "__main__":
    main()
