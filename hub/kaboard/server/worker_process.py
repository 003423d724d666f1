"""One process of `kaboard.computer.worker`, with whatever it starts.

Threads tend its pipes, which works on every system. Twisted's own way needs pywin32 on Windows.
"""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import msgpack

from kaboard.system.process_group import Family

_KEPT_ERROR_BYTES = 4000


class WorkerProcess:
    def __init__(
        self,
        reactor: Any,
        niceness: int,
        answered: Callable[[Any, str | None], None],
        ended: Callable[[str], None],
    ) -> None:
        """`answered` and `ended` are called on the reactor. `ended` is told how."""
        self._reactor = reactor
        self._errors = b""
        self._writer = ThreadPoolExecutor(1)
        # -P keeps a stray random.py in the host's current folder from being imported.
        command = [sys.executable, "-P", "-m", "kaboard.computer.worker", str(niceness)]
        self._family = Family(command)
        self._process = self._family.process
        readers = [_in_thread(self._read_answers, answered), _in_thread(self._read_errors)]
        _in_thread(self._await_end, readers, ended)

    def send(self, message: bytes) -> None:
        self._writer.submit(self._write, message)

    def kill(self) -> None:
        """End it, and any engine that a plugin's search has started."""
        self._family.kill()

    def _write(self, message: bytes) -> None:
        assert self._process.stdin is not None
        while message:
            message = message[self._process.stdin.write(message) :]

    def _read_answers(self, answered: Callable[[Any, str | None], None]) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as answers:
            unpacker = msgpack.Unpacker(strict_map_key=False)
            while data := answers.read(65536):
                unpacker.feed(data)
                for result, failure in unpacker:
                    self._reactor.callFromThread(answered, result, failure)

    def _read_errors(self) -> None:
        assert self._process.stderr is not None
        with self._process.stderr as errors:
            while data := errors.read(65536):
                self._errors = (self._errors + data)[-_KEPT_ERROR_BYTES:]

    def _await_end(self, readers: list[threading.Thread], ended: Callable[[str], None]) -> None:
        status = self._process.wait()
        self.kill()
        for reader in readers:
            reader.join(1)
        assert self._process.stdin is not None
        self._process.stdin.close()
        last_words = self._errors.decode(errors="replace").strip() or "nothing"
        self._reactor.callFromThread(ended, f"ended with status {status}, and printed {last_words}")


def _in_thread(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread
