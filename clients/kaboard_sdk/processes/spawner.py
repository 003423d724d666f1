"""Starts a player's process in the quickest way that this system has, confined if it can be."""

import contextlib
import errno
import json
import shutil
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from kaboard.api import Options
from kaboard.system.child import Child
from kaboard.system.confinement import Confinement
from kaboard.system.process_group import ProcessGroup, SpawnedGroup, python_command
from kaboard.system.quotas import Quota, QuotaKeeper
from kaboard_sdk.errors import Fault
from kaboard_sdk.scratch import scratch_folder

if sys.platform != "win32" or TYPE_CHECKING:
    from kaboard.system.fork_server import ForkServer, Launch

FORKS_PYTHON = sys.platform == "linux"
"""On macOS the system's libraries can crash in a process that was forked and runs on."""
_HOST = "kaboard_sdk.processes.python_host"
_SHORTAGES = (errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.EAGAIN, errno.EPIPE)


class Preload(NamedTuple):
    """What a Python process loads before it knows its bot."""

    game: str
    options: Options
    libraries: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class ProcessPlan:
    command: Sequence[str] | None = None
    """None is a `python_host` that waits for its `begin`."""
    preload: Preload
    folder: Path | None = None
    environment: Mapping[str, str]
    memory: int | None = None
    confinement: Confinement | None = None
    quota: Quota | None = None


class Spawner:
    """Threads may share it."""

    def __init__(self, environment: Mapping[str, str], cancelled: threading.Event) -> None:
        """The fork servers get `environment`. A bot inherits their memory, so it can read that."""
        self._environment = environment
        self._cancelled = cancelled
        self._quotas = QuotaKeeper()
        self._lock = threading.Lock()
        self._servers: dict[tuple[str, ...], ForkServer] = {}

    def start(self, plan: ProcessPlan) -> Child:
        """A command that can't be run is a `Fault`. A shortage on this machine is not."""
        return Child(self._group(plan), self._cancelled)

    @contextlib.contextmanager
    def running(self, plan: ProcessPlan) -> Iterator[Child]:
        """The process, held to its quota until it is closed at the end."""
        with contextlib.closing(self.start(plan)) as child, contextlib.ExitStack() as watched:
            if plan.quota is not None:
                watched.enter_context(self._quotas.enforcing(child.pid, plan.quota))
            yield child

    def close(self) -> None:
        for server in self._servers.values():
            server.close()

    def _group(self, plan: ProcessPlan) -> ProcessGroup:
        command, folder = plan.command, str(plan.folder) if plan.folder else None
        if command is None and not FORKS_PYTHON:
            command = python_command(_HOST, json.dumps(plan.preload._asdict()))
        try:
            if sys.platform == "win32":
                assert command is not None
                beside = plan.folder and shutil.which(plan.folder / command[0])
                return SpawnedGroup(
                    [str(beside or command[0]), *command[1:]],  # Windows wouldn't look there
                    folder=folder,
                    environment=plan.environment,
                    memory=plan.memory,
                )
            launch = Launch(
                command=command,
                folder=folder,
                environment=plan.environment,
                memory=plan.memory,
                confinement=plan.confinement,
            )
            return self._server(plan.preload if FORKS_PYTHON else Preload("", {})).start(launch)
        except OSError as error:
            if plan.command is None or error.errno in _SHORTAGES:
                raise
            raise Fault("load", f"{plan.command[0]} can't be started: {error.strerror}") from None

    def _server(self, preload: Preload) -> "ForkServer":
        with self._lock:
            if (key := (preload.game, *preload.libraries)) not in self._servers:
                orders = json.dumps(preload._asdict() | {"scratch": str(scratch_folder())})
                self._servers[key] = ForkServer(python_command(_HOST, orders), self._environment)
            return self._servers[key]
