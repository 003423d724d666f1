"""Runs the real command in a folder of its own, with the toy games installed."""

import json
import os
import shlex
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import psutil
import pytest

from kaboard.system.confinement import obstacle
from tests.support.hub_process import declare_plugins

PATIENCE = 600
SMALL = "--game boomboom -o size=5 --move-time 5s -j 1"
TRUST_IF_NEEDED = "--trust" if obstacle() else ""
needs_confinement = pytest.mark.skipif(bool(obstacle()), reason=str(obstacle()))
RANDOM_BOT = "import random\ndef choose(turn): return random.choice(turn.legal)"


class Lab:
    """A run that names no seed gets `seed`, since a rare opening can decide a game by itself."""

    def __init__(self, root):
        self.seed = 1
        self.folder = root / "work"
        self.folder.mkdir()
        site = root / "site"
        declare_plugins(site, {"toys": "tests.clients.lab.toy_games"})
        path = [str(site), str(Path(__file__).parents[3]), os.getenv("PYTHONPATH")]
        self.environment = os.environ | {
            "PYTHONPATH": os.pathsep.join(filter(None, path)),
            "HOME": str(root / "home"),
            "XDG_DATA_HOME": str(root / "home" / "data"),
        }
        # As on a user's machine. Compiling every module anew would be most of a test's time.
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)
        self._started = []

    def bot(self, name, source=RANDOM_BOT):
        path = self.folder / f"{name}.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(source))
        return path

    def spawn(self, *words, **settings):
        process = subprocess.Popen(
            [sys.executable, "-P", *words],
            cwd=self.folder,
            env=self.environment,
            text=True,
            process_group=0,
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **settings},
        )
        self._started.append(process)
        return process

    def start(self, command):
        name, *words = shlex.split(command)
        if name in ("arena", "study") and self.seed is not None and "--seed" not in words:
            words += ["--seed", str(self.seed)]
        return self.spawn("-m", "kaboard_cli", name, *words)

    def run(self, command, status=0):
        process = self.start(command)
        out, err = process.communicate(timeout=PATIENCE)
        assert process.returncode == status, err
        return out, err

    def json(self, command):
        return json.loads(self.run(f"{command} --json")[0])

    def refusal(self, command, status=1):
        out, err = self.run(command, status)
        assert out == ""
        assert err.count("\n") == 1, err
        return err

    def texts(self, pattern):
        return [path.read_text() for path in sorted(self.folder.glob(pattern))]

    def close(self):
        for process in self._started:
            with process:
                process.kill()


def by_name(results):
    return {row["name"]: row for row in results["standings"]}


def moves_of(record):
    return record.partition("\n\n")[2].split()


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
