"""A process that is asked a line and answers a line, within a time."""

import os
import signal
import threading
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import CancelledError

from kaboard.system.process_group import Family
from kaboard_sdk.processes.lifeline import arm_lifeline
from kaboard_sdk.processes.pipes import ANSWERS, LOG, pipes_to
from kaboard_sdk.processes.stopwatch import LOOK_SECONDS, Stopwatch

KEPT_LOG_BYTES = 4096
LIFELINE_VARIABLE = "KABOARD_LIFELINE"
_LAST_WORDS_SECONDS = 1
_LAST_CHUNKS = 8
"""More than a pipe holds, yet a bound, since something may be writing to it still."""


class Late(Exception):
    pass


class Ended(Exception):
    pass


class Flooded(Exception):
    pass


class Child:
    def __init__(
        self,
        command: Sequence[str],
        folder: str | None,
        environment: Mapping[str, str],
        cancelled: threading.Event,
    ) -> None:
        """Raises `OSError` if the command can't be started."""
        self.seconds = 0.0
        """How long the latest answer took."""
        self._cancelled = cancelled
        self._family, self._lifeline = _spawn(command, folder, environment)
        self._process = self._family.process
        assert self._process.stdin and self._process.stdout and self._process.stderr
        self._pipes = pipes_to(self._process.stdin, self._process.stdout, self._process.stderr)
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
        if (status := self._process.returncode) < 0:
            return f"was ended by a signal: {signal.strsignal(-status)}"
        return f"exited with status {status}"

    def ask(self, line: bytes, seconds: float, max_bytes: int) -> bytes:
        """The next line that isn't blank. Or `Late`, `Ended` or `Flooded`."""
        stopwatch = Stopwatch(self._process.pid)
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
        self._process.send_signal(number)

    def finish(self, seconds: float) -> None:
        """Close its input, give it so long to end by itself, and then close it."""
        if self._closed:
            return
        self._pipes.close_input()
        stopwatch = Stopwatch(self._process.pid)
        while stopwatch.read() < seconds and self.alive and not self._cancelled.is_set():
            if self._open_streams:
                self._take(LOOK_SECONDS)
                self._unread = b""
            else:  # it is all but gone
                time.sleep(0.0001)
        self.close()

    def close(self) -> None:
        """End the process, and any that it started."""
        if self._closed:
            return
        self._closed = True
        self._family.kill()
        self._process.kill()  # it may have left its group
        self._process.wait()
        # A process that has left the group could hold the pipes open for ever.
        deadline = time.monotonic() + _LAST_WORDS_SECONDS
        while LOG in self._open_streams and time.monotonic() < deadline:
            self._take(LOOK_SECONDS)
            self._unread = b""
        self._pipes.close()
        os.close(self._lifeline)

    def _wait(self, stopwatch: Stopwatch, seconds: float) -> None:
        if ANSWERS not in self._open_streams:
            raise Ended
        if self._cancelled.is_set():
            raise CancelledError
        if stopwatch.read() > seconds:
            raise Late
        # A process that it started may hold the pipes open after its own end.
        if not self._take(LOOK_SECONDS) and not self.alive and not self._take(0):
            raise Ended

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


def _spawn(
    command: Sequence[str], folder: str | None, environment: Mapping[str, str]
) -> tuple[Family, int]:
    """The process, and our end of its lifeline.

    In a process group of its own it doesn't get the terminal's Ctrl-C, which would lose it a game.
    """
    theirs, ours = os.pipe()
    variables = {**os.environ, **environment, LIFELINE_VARIABLE: str(theirs)}
    variables.pop("KABOARD_PASSWORD", None)  # the host's, and no business of a pupil's bot
    try:
        family = Family(command, folder=folder, environment=variables, pass_fds=[theirs])
        arm_lifeline(theirs, family.process.pid)
    except OSError:
        os.close(ours)
        raise
    finally:
        os.close(theirs)
    return family, ours
