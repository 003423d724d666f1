"""A child process and all that it starts, which end together on every system."""

import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from typing import Any

if sys.platform == "win32":
    from kaboard import windows


class Family:
    """Its streams are pipes, and the terminal's Ctrl-C doesn't reach it.

    On Windows it also ends when this process does, however suddenly.
    """

    def __init__(
        self,
        command: Sequence[str],
        *,
        folder: str | None = None,
        environment: Mapping[str, str] | None = None,
        **on_posix: Any,
    ) -> None:
        """`on_posix` is for `Popen`, and must start a process group. Raises `OSError`."""
        settings: dict[str, Any] = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        settings |= {"cwd": folder, "env": environment, "bufsize": 0}
        self.process: subprocess.Popen[bytes]
        if sys.platform == "win32":
            self._job = windows.Job()
            self.process = self._job.start(command, **settings)
        else:
            self.process = subprocess.Popen(command, **settings, **on_posix)

    def kill(self) -> None:
        """Those who have outlived the first process are ended too."""
        with contextlib.suppress(OSError):  # all are gone already
            if sys.platform == "win32":
                self._job.close()
            else:
                os.killpg(self.process.pid, signal.SIGKILL)
