"""Puts kaboard or boardgame.io under load, from one Node program, and reads the server's meters."""

import json
import os
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil

from tests.support.hub_process import HubProcess

HERE = Path(__file__).parent
WARM_UP_MOVES = {"boardgame": 15_000, "kaboard": 2000}
"""Enough for Node's compiler to settle, and for Python's caches to fill."""
MOVES_IN_A_GAME = {8: 27, 19: 135}
"""The mean length of a random game, by the board's size."""


class Server(NamedTuple):
    kind: str
    ports: dict[str, int]
    process: psutil.Process
    is_earlier_release: bool = False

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


class _EarlierHub(HubProcess):
    port_names = ("web", "telnet", "rpc")


def install_node_packages():
    flags = ["--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund", "--silent"]
    subprocess.run(["npm", "install", *flags], cwd=HERE, check=True)


@contextmanager
def kaboard():
    """`kaboard serve` with its default settings, syncing every move to disk."""
    with tempfile.TemporaryDirectory() as folder, HubProcess(folder) as hub:
        yield Server("kaboard", hub.ports, psutil.Process(hub.process.pid))


@contextmanager
def earlier_release(command):
    """Release 1.1 by its `kaboard` command, set to sync every move as this one does."""
    terms = {"kaboard": [command], "settings": "survive_power_cuts = true", "env": os.environ}
    with tempfile.TemporaryDirectory() as folder, _EarlierHub(folder, **terms) as hub:
        yield Server("kaboard", hub.ports, psutil.Process(hub.process.pid), is_earlier_release=True)


@contextmanager
def boardgame_io():
    with _node("boardgame_server.js") as node:
        ports = dict.fromkeys(["rpc", "web"], int(node.stdout.readline()))
        yield Server("boardgame", ports, psutil.Process(node.pid))


@contextmanager
def players(
    server,
    tables,
    watchers=0,
    *,
    client="pushed",
    scenes=False,
    size=8,
    shows_log=False,
    playing=True,
):
    """Gives a function that waits for a number of moves since its last call, and reports."""
    terms = {
        "server": server.kind,
        "port": server.ports["web" if client == "page" else "rpc"],
        "earlier": server.is_earlier_release,
        "tables": tables,
        "watchers": watchers,
        "client": client,
        "scenes": scenes,
        "size": size,
        "showsLog": shows_log,
        "playing": playing,
    }
    with _node("players.js", json.dumps(terms)) as node:
        json.loads(node.stdout.readline())

        def report(moves):
            print(moves, file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        yield report


def measure(start_server, tables, seconds, watchers=0, *, size=8, **terms):
    """It goes on for at least a game's length, since early moves cost more than late ones."""
    with start_server() as server, players(server, tables, watchers, size=size, **terms) as report:
        report(WARM_UP_MOVES[server.kind] // (1 + watchers))
        before = server.cpu_seconds()
        time.sleep(seconds)
        seen = report(tables * MOVES_IN_A_GAME[size])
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
