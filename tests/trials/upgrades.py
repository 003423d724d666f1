"""Kill the hub while it upgrades a release's database. The next start must find all of it.

An upgrade takes milliseconds, so the hub kills itself, as it comes to a chosen SQL statement.
"""

import itertools
import json
import os
import runpy
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from unittest import mock

from kaboard.store.folder import DataFolder
from tests.release.stored import OLDER, check_database
from tests.support.hub_process import PATIENCE, HubProcess

_SERVE = ["serve", *(f"--{job}-port=0" for job in HubProcess.port_names)]


def run(folder, kills):
    """Returns how many of the kills fell inside a migration's transaction."""
    inside = 0
    for number, release in zip(range(kills), itertools.cycle(OLDER)):
        statements = _statements_of(_copy(release, folder / f"rehearsal{number}"))
        last = len(statements) * (2 * number + 1) // (2 * kills)
        data = _copy(release, folder / f"upgrade{number}")
        command = [sys.executable, "-m", __name__, str(last), *_SERVE, f"--data={data}"]
        hub = subprocess.run(command, capture_output=True, timeout=PATIENCE)
        assert hub.returncode == -signal.SIGKILL, hub.stderr
        done = [statement.strip() for statement in statements[:last]]
        inside += done.count("BEGIN;") > done.count("COMMIT;")

        check_database(data, json.loads((release / "expected.json").read_text("utf-8")))
        check_integrity(data / "kaboard.db")
        backups = [*map(_contents, data.glob("kaboard-format-*.backup"))]
        assert backups and all(it == _contents(release / "kaboard.db") for it in backups)
    return inside


def check_integrity(file):
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def _copy(release, data):
    data.mkdir()
    shutil.copy(release / "kaboard.db", data)
    return data


def _contents(file):
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as database:
        return list(database.iterdump())


def _statements_of(data):
    statements = []
    with _before_each_statement(statements.append), DataFolder(data).open_for_hub():
        return list(statements)


def _before_each_statement(action, connect=sqlite3.connect):
    def traced(*arguments, **options):
        database = connect(*arguments, **options)
        database.set_trace_callback(action)
        return database

    return mock.patch("sqlite3.connect", traced)


if __name__ == "__main__":
    countdown = itertools.count(int(sys.argv.pop(1)), -1)
    with _before_each_statement(lambda _: next(countdown) or os.kill(os.getpid(), signal.SIGKILL)):
        runpy.run_module("kaboard_cli", run_name="__main__")
