"""The hub beside boardgame.io, and beside itself under more load. It needs Node 20 and npm.

    python -m tests.benchmarks.hub_speed [peer] [scenes] [tables] [watchers]

Each round starts every contestant afresh, one after the other. A ratio is taken within a round,
and each figure is the median over the rounds.
"""

import statistics
import sys
import time

from tests.benchmarks import load
from tests.benchmarks.timing import heading, row

ROUNDS, SCENE_ROUNDS = 9, 5
SECONDS = 3
IDLE_TABLES = 2000
IDLE_ROUNDS, IDLE_SECONDS = 3, 25
"""Node gives memory back only after a quiet while."""
SERVERS = (load.kaboard, load.boardgame_io)


def side_by_side(*contestants, rounds=ROUNDS):
    """Each contestant's results, round by round."""
    return list(zip(*([run() for run in contestants] for _ in range(rounds)), strict=True))


def playing(server, tables, watchers=0, **terms):
    return lambda: load.measure(server, tables, SECONDS, watchers, **terms)


def idling(start_server):
    def bytes_per_connection():
        with start_server() as server:
            before = server.resident_bytes()
            with load.players(server, IDLE_TABLES, mode="idle"):
                time.sleep(IDLE_SECONDS if server.kind == "boardgame" else 1)
                return (server.resident_bytes() - before) / (2 * IDLE_TABLES)

    return bytes_per_connection


def ratio(ours, theirs):
    ratios = [a / b for a, b in zip(ours, theirs, strict=True)]
    return f"{statistics.median(ratios):.2f}x ({min(ratios):.2f} to {max(ratios):.2f})"


def compare(measure, results, unit="", scale=1):
    medians = [f"{statistics.median(figures) * scale:,.0f}{unit}" for figures in results]
    row(measure, *medians, ratio(*results))


def field(results, name):
    return [[getattr(figures, name) for figures in rounds] for rounds in results]


def peer():
    heading("Measure", "kaboard", "boardgame.io", "Ratio (range)")
    busy = side_by_side(*(playing(server, 100) for server in SERVERS))
    compare("Moves per server CPU-second, 100 tables", field(busy, "moves_per_cpu_second"))
    compare("99th-percentile delay, 100 tables", field(busy, "p99_delay"), " ms", 1e3)
    alone = side_by_side(*(playing(server, 1) for server in SERVERS))
    compare("Round trip of a move, one table", field(alone, "median_delay"), " µs", 1e6)
    compare("99th-percentile delay, one table", field(alone, "p99_delay"), " µs", 1e6)
    idle = side_by_side(*map(idling, SERVERS), rounds=IDLE_ROUNDS)
    compare("Memory per idle connection, seated", idle, " bytes")


def scenes():
    loads = [(size, form) for size in (8, 19) for form in ("full", "lean")]
    ours = (playing(load.kaboard, 100, size=size, scenes=form) for size, form in loads)
    results = side_by_side(*ours, playing(load.boardgame_io, 100), rounds=SCENE_ROUNDS)
    *rates, theirs = field(results, "moves_per_cpu_second")
    heading("Board", "Scenes", "Moves per CPU-second", "Against boardgame.io's 8x8", "Bytes a move")
    for (size, form), rate, sent in zip(
        loads, rates, field(results, "bytes_per_move"), strict=False
    ):
        figures = (f"{statistics.median(rate):,.0f}", ratio(rate, theirs))
        row(f"{size}x{size}", form, *figures, f"{statistics.median(sent):,.0f}")


def growth(title, loads):
    results = side_by_side(*loads.values())
    costs = [[1 / rate for rate in rates] for rates in field(results, "moves_per_cpu_second")]
    heading(title, "CPU per move", "Against the first (range)")
    for count, cost in zip(loads, costs, strict=True):
        row(f"{count:,}", f"{statistics.median(cost) * 1e6:.0f} µs", ratio(cost, costs[0]))


def tables():
    growth("Tables", {count: playing(load.kaboard, count) for count in (100, 1000)})


def watchers():
    growth("Watchers at each table", {n: playing(load.kaboard, 20, n) for n in (0, 10, 100)})


PARTS = {part.__name__: part for part in (peer, scenes, tables, watchers)}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= PARTS.keys():
        sys.exit(__doc__)
    load.install_node_packages()
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
        print()
