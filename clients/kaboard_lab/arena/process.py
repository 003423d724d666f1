"""The referee's end of a player's process."""

import contextlib
import json
import os
import queue
import re
import signal
import subprocess
import sys
import threading
from concurrent.futures import CancelledError
from typing import IO, Any

from kaboard_lab.arena.job import Fault
from kaboard_lab.arena.stopwatch import Stopwatch

KEPT_OUTPUT_BYTES = 4096
MAX_REPLY_BYTES = 4 * 1024 * 1024
_LOOK_SECONDS = 0.02
_LAST_WORDS_SECONDS = 2
_OUR_PART_OF_A_DUMP = re.compile(r'  File "(<frozen |.*kaboard_(lab|sdk))|Extension modules: ')

# -P keeps the current folder off the path, where a user's random.py would replace Python's.
_COMMAND = [sys.executable, "-P", "-u", "-m", "kaboard_lab.arena.player"]
# A fixed hash seed makes the order of a set the same in every run.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:backslashreplace"}


class PlayerProcess:
    def __init__(self, cancelled: threading.Event) -> None:
        self._cancelled = cancelled
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._output = b""
        self._closed = False
        self._child, self._lifeline = _spawn()
        assert self._child.stdin is not None
        self._requests = self._child.stdin
        self._readers = [
            threading.Thread(target=self._read_replies, args=(self._child.stdout,), daemon=True),
            threading.Thread(target=self._read_output, args=(self._child.stderr,), daemon=True),
        ]
        for reader in self._readers:
            reader.start()

    @property
    def alive(self) -> bool:
        return self._child.poll() is None

    def ask(self, request: dict[str, Any], seconds: float, late: str) -> dict[str, Any]:
        """The reply, or a `Fault`, whose text is `late` if the reply takes over `seconds`."""
        with contextlib.suppress(OSError):  # a process that has ended is reported below
            self._requests.write(json.dumps(request).encode() + b"\n")
            self._requests.flush()
        line = self._wait(seconds)
        if line is None:
            if sys.platform != "win32":
                self._child.send_signal(signal.SIGUSR1)  # it prints where it is stuck, and ends
            raise Fault("time", late, self._last_words())
        try:
            reply: dict[str, Any] = json.loads(line)
        except ValueError:
            output = self._last_words()
            raise Fault("exit", _ending(self._child.returncode), output) from None
        if "fault" in reply:
            raise Fault(*reply["fault"])
        return reply

    def close(self) -> None:
        """End the process, and any that it started."""
        if self._closed:
            return
        self._closed = True
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.kill()
        self._child.wait()
        os.close(self._lifeline)
        with contextlib.suppress(OSError):
            self._requests.close()

    def _wait(self, seconds: float) -> bytes | None:
        """A line, which is empty if the process has ended. None if time ran out."""
        stopwatch = Stopwatch(self._child.pid)
        while not self._cancelled.is_set():
            try:
                return self._replies.get(timeout=_LOOK_SECONDS)
            except queue.Empty:
                if not self.alive:
                    return b""
                if stopwatch.seconds > seconds:
                    return None
                stopwatch.look(at_most=2 * _LOOK_SECONDS)
        raise CancelledError

    def _last_words(self) -> str:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(_LAST_WORDS_SECONDS)
        self.close()
        for reader in self._readers:
            reader.join(_LAST_WORDS_SECONDS)
        lines = self._output.decode(errors="replace").splitlines()
        return "\n".join(line for line in lines if not _OUR_PART_OF_A_DUMP.match(line))

    def _read_replies(self, pipe: IO[bytes]) -> None:
        with pipe:
            while line := pipe.readline(MAX_REPLY_BYTES):
                self._replies.put(line)
        self._replies.put(b"")

    def _read_output(self, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := os.read(pipe.fileno(), 65536):
                self._output = (self._output + chunk)[-KEPT_OUTPUT_BYTES:]


def _spawn() -> tuple["subprocess.Popen[bytes]", int]:
    """The process, and our end of its lifeline.

    In a process group of its own it doesn't get the terminal's Ctrl-C, which would lose it a game.
    """
    theirs, ours = os.pipe()
    apart: dict[str, Any] = {"process_group": 0, "pass_fds": [theirs]}
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    pipes: dict[str, Any] = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    try:
        command = [*_COMMAND, str(theirs)]
        return subprocess.Popen(command, env=os.environ | _ENVIRONMENT, **pipes, **apart), ours
    except OSError:
        os.close(ours)
        raise
    finally:
        os.close(theirs)


def _ending(status: int) -> str:
    if status < 0:
        return f"its process was ended by a signal: {signal.strsignal(-status)}"
    return f"its process exited with status {status}"
