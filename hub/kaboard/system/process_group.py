"""A child process and all that it starts, which end together on every system."""

import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from typing import Any

if sys.platform == "win32":
    from kaboard.system import windows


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
        pass_fds: Sequence[int] = (),
    ) -> None:
        """Raises `OSError`. Windows is given none of `pass_fds`."""
        settings: dict[str, Any] = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        settings |= {"cwd": folder, "env": environment, "bufsize": 0}
        self.process: subprocess.Popen[bytes]
        if sys.platform == "win32":
            self._job = windows.Job()
            self.process = self._job.start(command, **settings)
        else:
            # Not a new session, within which alone Linux would heed its niceness.
            self.process = subprocess.Popen(command, process_group=0, pass_fds=pass_fds, **settings)

    def kill(self) -> None:
        """Those who have outlived the first process are ended too."""
        with contextlib.suppress(OSError):  # all are gone already
            if sys.platform == "win32":
                self._job.close()
            else:
                os.killpg(self.process.pid, signal.SIGKILL)
