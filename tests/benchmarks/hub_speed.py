"""The hub beside boardgame.io, and beside itself under more load. It needs Node 20 and npm.

    python -m tests.benchmarks.hub_speed [PART...] [--rounds N] [--earlier KABOARD_COMMAND]

The parts are paths, rpc, delays, memory, tables and watchers. Each round starts every contestant
afresh, one after the other. A ratio is taken within a round, and each figure is the median over the
rounds.
"""

import argparse
import statistics
import time
from functools import partial

from tests.benchmarks import load
from tests.benchmarks.timing import heading, row

SECONDS = 2
IDLE_TABLES = 2000
IDLE_SECONDS = 25
"""Node gives memory back only after a quiet while."""
SERVERS = (load.kaboard, load.boardgame_io)
PAGE = {"client": "page", "scenes": "lean"}
USERS_PATHS = {
    "Bots, as the SDK asks": {"client": "sdk"},
    "A page on a phone, 8x8": PAGE,
    "A page on a phone, 19x19": PAGE | {"size": 19},
    "A page on a laptop, 8x8": PAGE | {"shows_log": True},
}
RPC_PATHS = {
    "Pushed by RPC, no scenes": {},
    "Pushed by RPC, lean scenes, 8x8": {"scenes": "lean"},
    "Pushed by RPC, lean scenes, 19x19": {"scenes": "lean", "size": 19},
}


def side_by_side(contestants, rounds):
    """Each contestant's results, round by round."""
    return list(zip(*([run() for run in contestants] for _ in range(rounds)), strict=True))


def playing(server, tables, watchers=0, **terms):
    return lambda: load.measure(server, tables, SECONDS, watchers, **terms)


def idling(start_server, **terms):
    def bytes_per_connection():
        with start_server() as server:
            before = server.resident_bytes()
            with load.players(server, IDLE_TABLES, playing=False, **terms):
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


def throughput(paths, rounds, earlier):
    hubs = [load.kaboard, *([partial(load.earlier_release, earlier)] if earlier else [])]
    ours = [playing(hub, 100, **terms) for terms in paths.values() for hub in hubs]
    *results, peer = side_by_side([*ours, playing(load.boardgame_io, 100)], rounds)
    *rates, peer_rate = field([*results, peer], "moves_per_cpu_second")
    sent = field(results, "bytes_per_move")
    titles = ["Moves per CPU-second", "Against boardgame.io", "Against release 1.1"]
    heading("Path", "Bytes a move", *titles[: len(hubs) + 1])
    for index, path in enumerate(paths):
        rate, *others = rates[index * len(hubs) : (index + 1) * len(hubs)]
        figures = (f"{statistics.median(it):,.0f}" for it in (sent[index * len(hubs)], rate))
        row(path, *figures, *(ratio(rate, other) for other in (peer_rate, *others)))
    row("boardgame.io, 8x8", "", f"{statistics.median(peer_rate):,.0f}")


def delays(rounds, _earlier):
    heading("Measure", "kaboard", "boardgame.io", "Ratio (range)")
    busy = side_by_side([playing(server, 100) for server in SERVERS], rounds)
    compare("99th-percentile delay, 100 tables", field(busy, "p99_delay"), " ms", 1e3)
    alone = side_by_side([playing(server, 1) for server in SERVERS], rounds)
    compare("Median delay, one table", field(alone, "median_delay"), " µs", 1e6)


def memory(rounds, _earlier):
    heading("Memory for an idle, seated player", "kaboard", "boardgame.io", "Ratio (range)")
    contestants = [idling(load.kaboard), idling(load.kaboard, **PAGE)]
    rpc, page, peer = side_by_side([*contestants, idling(load.boardgame_io)], rounds)
    compare("On the RPC port", [rpc, peer], " bytes")
    compare("On the page's WebSocket", [page, peer], " bytes")


def growth(title, loads, rounds):
    results = side_by_side(loads.values(), rounds)
    costs = [[1 / rate for rate in rates] for rates in field(results, "moves_per_cpu_second")]
    heading(title, "CPU per move", "Against the first (range)")
    for count, cost in zip(loads, costs, strict=True):
        row(f"{count:,}", f"{statistics.median(cost) * 1e6:.0f} µs", ratio(cost, costs[0]))


def tables(rounds, _earlier):
    growth("Tables", {count: playing(load.kaboard, count) for count in (100, 1000)}, rounds)


def watchers(rounds, _earlier):
    loads = {count: playing(load.kaboard, 20, count) for count in (0, 10, 100)}
    growth("Watchers at each table", loads, rounds)


PARTS = {
    "paths": partial(throughput, USERS_PATHS),
    "rpc": partial(throughput, RPC_PATHS),
    "delays": delays,
    "memory": memory,
    "tables": tables,
    "watchers": watchers,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("parts", nargs="*", default=[*PARTS])
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--earlier", help="the kaboard command of release 1.1, to compare with")
    arguments = parser.parse_args()
    if not set(arguments.parts) <= PARTS.keys():
        parser.error(f"the parts are {', '.join(PARTS)}")
    load.install_node_packages()
    for name in arguments.parts:
        PARTS[name](arguments.rounds, arguments.earlier)
        print()
