"""What a crowd of terminals that watch one table costs the hub, and the players at another.

    python -m tests.benchmarks.terminals [telnet] [ssh]

It needs Linux, for the hub's CPU time in nanoseconds, and the programs `ssh` and `nc`. After each
move at the watched table, a player elsewhere makes a run of moves, and then pings for a second, so
that the watchers' clocks tick meanwhile. A wait is the CPU time that the hub's main thread used
from one reply to the next.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path
from random import Random

from tests.benchmarks.timing import heading, row
from tests.end_to_end.test_ssh import options
from tests.support.hub_process import HubProcess, eventually

WATCHERS = 300
MOVES = 9
PROBES = 10
IDLE_SECONDS = 5
GAMES = {"8x8 boom-boom": ("boomboom", 8), "19x19 go": ("go", 19)}


def start_watcher(hub, way, name):
    """Telnet's watchers get plain lines, and SSH's get one screen."""
    if way == "ssh":
        command, greeting = ["ssh", "-tt", *options(hub), f"{name}@127.0.0.1"], ""
    else:
        command, greeting = ["nc", "127.0.0.1", str(hub.ports["telnet"])], f"{name}\n"
    watcher = subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        bufsize=0,
        env=os.environ | {"TERM": "xterm"},
    )
    watcher.stdin.write(greeting.encode())
    return watcher


def cpu_ms(hub):
    pid = hub.process.pid
    return int(Path(f"/proc/{pid}/task/{pid}/schedstat").read_text().split()[0]) / 1e6


def cost_of_a_pause(hub, seconds):
    before = cpu_ms(hub)
    time.sleep(seconds)
    return cpu_ms(hub) - before


def moves(hub, client, table, rng, count):
    """Make them, and yield the hub's CPU time after each reply."""
    for _ in range(count):
        state = client.call("state", table=table)
        yield cpu_ms(hub)
        chosen = rng.choice([it for it in state["legal"] if it != "pass"])
        client.call("move", table=table, revision=state["revision"], move=chosen)
        yield cpu_ms(hub)


def pings(hub, client):
    until = time.monotonic() + 1
    while time.monotonic() < until:
        client.call("ping")
        yield cpu_ms(hub)
        time.sleep(0.002)


def measure(hub, watchers, game, size):
    rng, mover, prober = Random(0), hub.client(f"{game}-mover"), hub.client(f"{game}-prober")
    terms = {"opponents": ["me"], "clock": "60+0"}
    watched = mover.call("create", game=game, options={"size": size}, **terms)["table"]
    other = prober.call("create", game="go", options={"size": 19}, **terms)["table"]
    for watcher in watchers:
        watcher.stdin.write(f"leave\nwatch {watched}\n".encode())
    eventually(lambda: cost_of_a_pause(hub, 1) < 100)
    idle = cost_of_a_pause(hub, IDLE_SECONDS) / IDLE_SECONDS
    costs, waits = [], []
    for _ in range(MOVES):
        before, _ = moves(hub, mover, watched, rng, 1)
        time.sleep(1)
        costs.append(cpu_ms(hub) - before - idle)
        times = [*moves(hub, mover, watched, rng, 1), *moves(hub, prober, other, rng, PROBES)]
        times += pings(hub, prober)
        waits.append(max(later - earlier for earlier, later in pairwise(times)))
        time.sleep(0.5)
    return idle, statistics.median(costs), statistics.median(waits), max(waits)


def main(ways):
    heading(
        f"{WATCHERS} watchers",
        "Game",
        "Idle, each second",
        "One move",
        "Longest wait, median",
        "Longest wait, worst",
    )
    for way in ways:
        with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
            hub = stack.enter_context(HubProcess(folder))
            watchers = []
            for number in range(WATCHERS):
                watchers.append(stack.enter_context(start_watcher(hub, way, f"w{number}")))
                stack.callback(watchers[-1].terminate)
            counter = hub.client("counter")
            eventually(lambda: len(counter.call("who")) > WATCHERS)  # noqa: B023
            for title, (game, size) in GAMES.items():
                row(way, title, *(f"{ms:.0f} ms" for ms in measure(hub, watchers, game, size)))


if __name__ == "__main__":
    main(sys.argv[1:] or ["telnet", "ssh"])
