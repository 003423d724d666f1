"""What the arena itself costs for a move: python -m tests.benchmarks.arena_cost

The bots answer at once, so all the time is the arena's: the rules, the trip to the bot and back,
loading or starting it for each game, and the game's record and journal entry. It is the CPU time of
the real command and all its processes. A short run is taken from a long one, which leaves out what
is paid once: starting, trying the entrants, and the report.
"""

import csv
import math
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.timing import heading, row

ROUNDS = 3
MORE_GAMES = 1560
STARTERS = Path(__file__).parents[2] / "clients" / "kaboard_sdk" / "starters"
PYTHON_BOT = "import random\ndef choose(turn): return random.choice(turn.legal)"


def run(folder, games):
    """The CPU seconds and the moves of a run."""
    command = [sys.executable, "-m", "kaboard_cli", "arena", "class", "--game", "boomboom"]
    command += ["--games", str(games), "--seed", "1", "-j", "1", "--out", "out", "--fresh"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    with (folder / "out" / "games.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert {game["reason"] for game in rows} == {"rules"}
    asked = sum(int(game["moves"]) - 2 for game in rows)  # the opening is made for the bots
    return sum(after[:2]) - sum(before[:2]), asked


def cost(suffix, source, entrants):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "class").mkdir()
        for number in range(entrants):
            (folder / "class" / f"bot{number}{suffix}").write_text(source)
        pairs = math.comb(entrants, 2)
        few = math.ceil(100 / pairs)
        run(folder, 1)  # to compile
        costs = []
        for _ in range(ROUNDS):
            short, long = (run(folder, games) for games in (few, few + MORE_GAMES // pairs))
            costs.append((long[0] - short[0]) / (long[1] - short[1]))
    return f"{statistics.median(costs) * 1e6:.0f} µs"


if __name__ == "__main__":
    heading("Bots", "4 entrants", "40 entrants")
    row("Python", *(cost(".py", PYTHON_BOT, count) for count in (4, 40)))
    row("C", *(cost(".c", (STARTERS / "bot.c.in").read_text(), count) for count in (4, 40)))
