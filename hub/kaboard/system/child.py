"""A process that is asked a line and answers a line, within a time."""

import os
import signal
import sys
import threading
import time
from concurrent.futures import CancelledError
from pathlib import Path

from kaboard.system.pipes import ANSWERS, LOG, pipes_to
from kaboard.system.process_group import ProcessGroup

LOOK_SECONDS = 0.02
"""How often a wait for an answer stops to look at the process."""
KEPT_LOG_BYTES = 4096
_LAST_WORDS_SECONDS = 1
_LAST_CHUNKS = 8
"""More than a pipe holds, yet a bound, since something may be writing to it still."""


class Late(Exception):
    pass


class Exited(Exception):
    pass


class Flooded(Exception):
    pass


class Child:
    def __init__(self, group: ProcessGroup, cancelled: threading.Event) -> None:
        """Once `cancelled` is set, a wait for an answer raises `CancelledError`."""
        self.pid = group.pid
        self.seconds = 0.0
        """How long the latest answer took."""
        self.status: int | None = None
        """Once it is closed: the exit status, or minus the signal that ended it."""
        self._cancelled = cancelled
        self._process = group
        self._pipes = pipes_to(group.stdin, group.stdout, group.stderr)
        self._open_streams = {ANSWERS, LOG}
        self._unread = self._log = b""
        self._closed = False

    @property
    def alive(self) -> bool:
        return not self._closed and self._process.poll() is None

    @property
    def unread(self) -> bytes:
        """What it has written after its latest answer."""
        return self._unread

    @property
    def ending(self) -> str:
        """How the process ended, once it is closed."""
        if (status := self.status or 0) < 0:
            return f"was ended by a signal: {signal.strsignal(-status)}"
        return f"exited with status {status}"

    def ask(self, line: bytes, seconds: float, max_bytes: int) -> bytes:
        """The next line that isn't blank. It may raise `Late`, `Exited` or `Flooded`."""
        stopwatch = Stopwatch(self.pid)
        self._pipes.send(line)
        try:
            while True:
                answer, newline, rest = self._unread.lstrip().partition(b"\n")
                if newline or (answer and ANSWERS not in self._open_streams):
                    self._unread = rest
                    return answer
                if len(self._unread) > max_bytes:
                    raise Flooded
                self._wait(stopwatch, seconds)
        finally:
            self.seconds = stopwatch.stop()

    def take_log(self) -> str:
        """The last of what it has printed since the previous call."""
        if not self._closed:
            self._drain()
        log, self._log = self._log, b""
        return log.decode(errors="replace")

    def signal(self, number: int) -> None:
        if self.alive:
            os.kill(self.pid, number)

    def finish(self, seconds: float) -> bool:
        """Close its input, give it so long to end by itself, and close it. Says whether it did."""
        if self._closed:
            return True
        self._pipes.close_input()
        stopwatch = Stopwatch(self.pid)
        while stopwatch.read() < seconds and self.alive and not self._cancelled.is_set():
            if self._open_streams:
                self._take(LOOK_SECONDS)
                self._unread = b""
            else:  # it is all but gone
                time.sleep(0.0001)
        has_ended = not self.alive
        self.seconds = stopwatch.stop()
        self.close()
        return has_ended

    def close(self) -> None:
        """End the process, and any that it started."""
        if self._closed:
            return
        self._closed = True
        self._process.kill()
        # A process that has left the group could hold the pipes open for ever.
        deadline = time.monotonic() + _LAST_WORDS_SECONDS
        while LOG in self._open_streams and time.monotonic() < deadline:
            self._take(LOOK_SECONDS)
            self._unread = b""
        self._pipes.close()
        self.status = self._process.wait()

    def _wait(self, stopwatch: "Stopwatch", seconds: float) -> None:
        if ANSWERS not in self._open_streams:
            raise Exited
        if self._cancelled.is_set():
            raise CancelledError
        if stopwatch.read() > seconds:
            raise Late
        # A process that it started may hold the pipes open after its own end.
        if not self._take(LOOK_SECONDS) and not self.alive and not self._take(0):
            raise Exited

    def _take(self, seconds: float) -> bool:
        chunks = self._pipes.receive(seconds)
        for stream, data in chunks:
            if not data:
                self._open_streams.discard(stream)
            elif stream == ANSWERS:
                self._unread += data
            else:
                self._log = (self._log + data)[-KEPT_LOG_BYTES:]
        return bool(chunks)

    def _drain(self) -> None:
        for _ in range(_LAST_CHUNKS):
            if not self._take(0):
                break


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
