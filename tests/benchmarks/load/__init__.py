"""Puts kaboard or boardgame.io under load, from one Node program, and reads the server's meters."""

import json
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil

from tests.support.hub_process import HubProcess

HERE = Path(__file__).parent
WARM_UP_MOVES = 15_000
"""Enough for Node's compiler to settle."""


class Server(NamedTuple):
    kind: str
    port: int
    process: psutil.Process

    def cpu_seconds(self):
        """User and system time, of all its threads."""
        return sum(self.process.cpu_times()[:2])

    def resident_bytes(self):
        return self.process.memory_info().rss


class Figures(NamedTuple):
    moves_per_cpu_second: float
    median_delay: float
    p99_delay: float
    bytes_per_move: float
    """That one player is sent."""


def install_node_packages():
    if not (HERE / "node_modules").is_dir():
        flags = ["--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund", "--silent"]
        subprocess.run(["npm", "install", *flags], cwd=HERE, check=True)


@contextmanager
def kaboard():
    """`kaboard serve` with its default settings, storing every move."""
    with tempfile.TemporaryDirectory() as folder, HubProcess(folder) as hub:
        yield Server("kaboard", hub.ports["rpc"], psutil.Process(hub.process.pid))


@contextmanager
def boardgame_io():
    with _node("boardgame_server.js") as node:
        yield Server("boardgame", int(node.stdout.readline()), psutil.Process(node.pid))


@contextmanager
def players(server, tables, watchers=0, mode="play", size=8, scenes="none"):
    """Gives a function that says what the players have seen since it was last called."""
    terms = (tables, watchers, mode, size, scenes)
    with _node("players.js", server.kind, server.port, *terms) as node:
        json.loads(node.stdout.readline())

        def report():
            print(file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        yield report


def measure(start_server, tables, seconds, watchers=0, **terms):
    with start_server() as server, players(server, tables, watchers, **terms) as report:
        moves = 0
        while moves * (1 + watchers) < WARM_UP_MOVES:
            time.sleep(0.25)
            moves += report()["moves"]
        before = server.cpu_seconds()
        time.sleep(seconds)
        seen = report()
        rate = seen["moves"] / (server.cpu_seconds() - before)
        return Figures(rate, seen["p50"], seen["p99"], seen["bytes"] / seen["moves"] / 2)


@contextmanager
def _node(script, *arguments):
    """Both scripts end when their input does."""
    command = ["node", HERE / script, *map(str, arguments)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as node:
        yield node
