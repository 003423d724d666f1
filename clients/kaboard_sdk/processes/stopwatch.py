"""Times a player without charging it for a busy machine."""

import os
import sys
import time
from pathlib import Path

LOOK_SECONDS = 0.02
"""How often a stopwatch is to be read."""


class Stopwatch:
    """Counts the time that a process computes or sleeps, but not its waits for a free core.

    Only Linux tells these apart. Elsewhere all time counts.
    """

    def __init__(self, pid: int) -> None:
        self._seconds = 0.0
        self._pid = pid
        self._last_look = time.monotonic()
        self._cpu_seconds: float | None = None

    def read(self) -> float:
        """The seconds up to the latest look at the process. A quick answer costs no look."""
        now = time.monotonic()
        if now - self._last_look >= LOOK_SECONDS:
            runnable, cpu_seconds = _main_thread(self._pid)
            if runnable and self._cpu_seconds is not None:
                self._seconds += cpu_seconds - self._cpu_seconds
            else:
                self._seconds += self._since_last_look(now)
            self._last_look, self._cpu_seconds = now, cpu_seconds
        return self._seconds

    def stop(self) -> float:
        return self._seconds + self._since_last_look(time.monotonic())

    def _since_last_look(self, now: float) -> float:
        """A longer gap is the reader's own delay."""
        return min(now - self._last_look, 2 * LOOK_SECONDS)


def _main_thread(pid: int) -> tuple[bool, float]:
    """Whether it has or wants a core, and the CPU time that it has had."""
    if sys.platform != "linux":
        return False, 0.0
    try:
        fields = Path(f"/proc/{pid}/task/{pid}/stat").read_bytes().rpartition(b")")[2].split()
    except OSError:
        return False, 0.0
    state, user_ticks, system_ticks = fields[0], int(fields[11]), int(fields[12])
    return state == b"R", (user_ticks + system_ticks) / os.sysconf("SC_CLK_TCK")
