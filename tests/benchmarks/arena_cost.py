"""What the arena itself costs, for a game and for a move: python -m tests.benchmarks.arena_cost

The bots answer at once, so all the CPU time is the arena's. A game's cost is that of copying,
starting, confining and ending both bots, and of its record and journal entry. It is measured on
games whose moves are all given beforehand. A move's cost is what a played game takes beyond that.
What is paid once in a run, such as compiling and the report, is left out.
"""

import contextlib
import io
import statistics
import tempfile
from dataclasses import replace
from pathlib import Path

import psutil

from kaboard import load_game
from kaboard_lab.arena.entrant import read_entrants
from kaboard_lab.arena.local import local_runner
from kaboard_lab.arena.run import Run, RunSettings
from kaboard_lab.arena.schedule import OPENING_MOVES, Schedule
from kaboard_sdk.processes.isolation import Isolation
from tests.benchmarks.timing import heading, row

ROUNDS = 3
GAMES = 30
STARTERS = Path(__file__).parents[2] / "clients" / "kaboard_sdk" / "starters"
BOTS = {
    "Python": ("bot.py", "import random\ndef choose(turn): return random.choice(turn.legal)"),
    "C": ("bot.c", (STARTERS / "bot.c.in").read_text()),
}


def cpu_seconds():
    """The referee's, the fork server's, and that of the bots' processes, which have all ended."""
    family = [psutil.Process(), *psutil.Process().children()]
    return sum(sum(process.cpu_times()[:4]) for process in family)


def cost(folder, isolation):
    """Milliseconds for a game, and microseconds for a move."""
    game = load_game("boomboom")
    entrants = read_entrants([str(folder / "ann"), str(folder / "bob")], 5)
    schedule = Schedule(game, {"size": 8}, entrants, OPENING_MOVES)
    with local_runner(1, isolation) as runner:
        settings = RunSettings(runner, seed=1, folder=folder / "out", fresh=True)
        quietly = contextlib.redirect_stderr(io.StringIO())
        with contextlib.closing(Run(game, {}, settings)) as run, quietly:

            def timed(jobs):
                began = cpu_seconds()
                played = list(run.play(jobs, len(jobs)))
                return cpu_seconds() - began, played

            timed(list(schedule.jobs(2, "warming up")))
            in_all, played = timed(list(schedule.jobs(GAMES, 1)))
            given = [
                replace(job, seed=f"{job.seed}/given", start=tuple(outcome.moves))
                for job, outcome in played
            ]
            without_moves, _ = timed(given)
    assert {outcome.reason for _, outcome in played} == {"rules"}
    moves = sum(usage.answers for _, outcome in played for usage in outcome.usage)
    return without_moves / GAMES * 1e3, (in_all - without_moves) / moves * 1e6


if __name__ == "__main__":
    heading("Bots", "Confined", "With --trust")
    for name, (file, source) in BOTS.items():
        with tempfile.TemporaryDirectory() as scratch:
            for bot in ("ann", "bob"):
                Path(scratch, bot).mkdir()
                Path(scratch, bot, file).write_text(source)
            cells = []
            for isolation in (Isolation(), Isolation(trust=True, memory=None)):
                rounds = [cost(Path(scratch), isolation) for _ in range(ROUNDS)]
                game, move = map(statistics.median, zip(*rounds, strict=True))
                cells.append(f"{game:.0f} ms a game, {move:.0f} µs a move")
        row(name, *cells)
