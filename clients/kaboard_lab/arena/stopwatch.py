"""Times a player without charging it for a busy machine."""

import os
import time
from pathlib import Path


class Stopwatch:
    """Counts the time that a process computes or sleeps, but not its waits for a free core.

    Only Linux tells these apart. Elsewhere all time counts.
    """

    def __init__(self, pid: int) -> None:
        self.seconds = 0.0
        self._pid = pid
        self._last_look = time.monotonic()
        self._cpu_seconds: float | None = None

    def look(self, at_most: float) -> None:
        """Add the time since the last look. `at_most` discounts the referee's own delays."""
        now = time.monotonic()
        runnable, cpu_seconds = _main_thread(self._pid)
        if not runnable:
            self.seconds += min(now - self._last_look, at_most)
        elif self._cpu_seconds is not None:
            self.seconds += cpu_seconds - self._cpu_seconds
        self._last_look, self._cpu_seconds = now, cpu_seconds


def _main_thread(pid: int) -> tuple[bool, float]:
    """Whether it has or wants a core, and the CPU time that it has had."""
    try:
        fields = Path(f"/proc/{pid}/task/{pid}/stat").read_bytes().rpartition(b")")[2].split()
    except OSError:
        return False, 0.0
    state, user_ticks, system_ticks = fields[0], int(fields[11]), int(fields[12])
    return state == b"R", (user_ticks + system_ticks) / os.sysconf("SC_CLK_TCK")
