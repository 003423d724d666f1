"""A child process and all that it starts, which end together on every system."""

import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from typing import IO, Any, Protocol

if sys.platform == "win32":
    from kaboard.system import windows


class ProcessGroup(Protocol):
    """Its streams are pipes, and the terminal's Ctrl-C doesn't reach it.

    All but `kill` are about its first process.
    """

    pid: int
    stdin: IO[bytes]
    stdout: IO[bytes]
    stderr: IO[bytes]

    def poll(self) -> int | None:
        """The exit status, or minus the signal that ended it. None while it runs."""

    def wait(self) -> int: ...

    def kill(self) -> None:
        """End every process of the group, even if the first has already gone."""


class SpawnedGroup:
    """A `ProcessGroup` that runs a command. On Windows it ends when this process does."""

    def __init__(
        self,
        command: Sequence[str],
        *,
        folder: str | None = None,
        environment: Mapping[str, str] | None = None,
        memory: int | None = None,
    ) -> None:
        """Raises `OSError`. `memory` limits the group's bytes, on Windows alone."""
        settings: dict[str, Any] = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        settings |= {"cwd": folder, "env": environment, "bufsize": 0}
        if sys.platform == "win32":
            self._job = windows.JobObject(memory)
            process = self._job.start(command, **settings)
        else:
            # Not a new session, within which alone Linux would heed its niceness.
            process = subprocess.Popen(command, process_group=0, **settings)
        assert process.stdin and process.stdout and process.stderr
        self._process: subprocess.Popen[bytes] = process
        self.pid = process.pid
        self.stdin: IO[bytes] = process.stdin
        self.stdout: IO[bytes] = process.stdout
        self.stderr: IO[bytes] = process.stderr

    def poll(self) -> int | None:
        return self._process.poll()

    def wait(self) -> int:
        return self._process.wait()

    def kill(self) -> None:
        with contextlib.suppress(OSError):  # all are gone already
            if sys.platform == "win32":
                self._job.close()
            else:
                os.killpg(self.pid, signal.SIGKILL)


def python_command(module: str, *arguments: str) -> list[str]:
    """-P keeps the current folder off the path, where a user's random.py would replace Python's."""
    return [sys.executable, "-P", "-u", "-m", module, *arguments]


def take_standard_streams() -> tuple[int, int]:
    """In a child: the descriptors for requests and for answers, out of other code's way.

    From now on `print` goes to standard error, and `input` finds nothing. On Windows, loading a
    library or starting an engine would otherwise wait for our read of standard input.
    """
    requests, answers = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, answers
