"""What the arena itself costs for a move: python -m tests.benchmarks.arena_cost

The bots answer at once, so all the time is the arena's: the rules, the trip to the bot and back,
loading or starting it for each game, and the game's record and journal entry. Counting starts once
every entrant has played, and stops before the report, since those are paid once for each entrant.
"""

import contextlib
import math
import statistics
import tempfile
from pathlib import Path

import psutil
from kaboard_lab.arena.tournament import Tournament

from kaboard import load_game
from kaboard_lab.arena.entrant import read_entrants
from kaboard_lab.arena.local import local_runner
from kaboard_lab.arena.run import Run, Settings
from kaboard_lab.arena.schedule import OPENING_MOVES, Schedule
from tests.benchmarks.timing import heading, row

ROUNDS = 3
GAMES = 780
STARTERS = Path(__file__).parents[2] / "clients" / "kaboard_sdk" / "starters"
BOTS = {
    "Python": (".py", "import random\ndef choose(turn): return random.choice(turn.legal)"),
    "C, by lines of JSON": (".c", (STARTERS / "bot.c.in").read_text()),
}


def cpu_seconds():
    """The referee's, and that of the bots' processes, living or ended."""
    own = psutil.Process().cpu_times()
    bots = own.children_user + own.children_system
    for child in psutil.Process().children():
        with contextlib.suppress(psutil.NoSuchProcess):
            bots += sum(child.cpu_times()[:2])
    return own.user + own.system, bots


def cost(folder, count):
    """The referee's and the bots' microseconds for a move."""
    entrants = read_entrants(map(str, sorted(folder.glob("bot*"))[:count]), 5)
    schedule = Schedule(load_game("boomboom"), {"size": 8}, entrants, OPENING_MOVES)
    tournament = Tournament(schedule, GAMES // math.comb(count, 2), stop_early=False)
    readings = []

    def metered(jobs):
        with local_runner(1) as runner, contextlib.closing(runner(jobs)) as outcomes:
            for number, outcome in enumerate(outcomes, start=1):
                if number in (count, GAMES):
                    readings.append(cpu_seconds())
                yield outcome

    settings = Settings(metered, seed=1, folder=folder / "out", fresh=True)
    with contextlib.closing(Run(schedule.game, {}, settings, tournament.versions())) as run:
        tournament.play(run)
    outcomes = [game.outcome for game in tournament.played[count:]]
    assert {outcome.reason for outcome in outcomes} == {"rules"}
    moves = sum(usage.answers for outcome in outcomes for usage in outcome.usage)
    return [(after - before) / moves * 1e6 for before, after in zip(*readings, strict=True)]


def cell(costs):
    referee, bots = map(statistics.median, zip(*costs, strict=True))
    return f"{referee + bots:.0f} µs ({referee:.0f})"


if __name__ == "__main__":
    heading("Bots", "4 entrants", "40 entrants")
    for name, (suffix, source) in BOTS.items():
        with tempfile.TemporaryDirectory() as scratch:
            for number in range(40):
                Path(scratch, f"bot{number}{suffix}").write_text(source)
            rounds = [[cost(Path(scratch), count) for count in (4, 40)] for _ in range(ROUNDS)]
        row(name, *map(cell, zip(*rounds, strict=True)))
