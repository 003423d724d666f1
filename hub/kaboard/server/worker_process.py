"""One process of `kaboard.computer.worker`, with whatever it starts.

Threads tend its pipes, which works on every system. Twisted's own way needs pywin32 on Windows.
"""

import threading
from collections.abc import Callable
from typing import Any

import msgpack

from kaboard.system.pipes import ANSWERS, LOG, ThreadedPipes
from kaboard.system.process_group import SpawnedGroup, python_command

_KEPT_ERROR_BYTES = 4000
_LOOK_SECONDS = 1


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
        self._group = group = SpawnedGroup(python_command("kaboard.computer.worker", str(niceness)))
        self._pipes = ThreadedPipes(group.stdin, group.stdout, group.stderr)
        threading.Thread(target=self._listen, args=(answered, ended), daemon=True).start()

    def send(self, message: bytes) -> None:
        self._pipes.send(message)

    def kill(self) -> None:
        """End it, and any engine that a plugin's search has started."""
        self._group.kill()

    def _listen(
        self, answered: Callable[[Any, str | None], None], ended: Callable[[str], None]
    ) -> None:
        unpacker, errors = msgpack.Unpacker(strict_map_key=False), b""
        open_streams = {ANSWERS, LOG}
        while open_streams:
            chunks = self._pipes.receive(_LOOK_SECONDS)
            if not chunks and self._group.poll() is not None:
                break  # an engine that it started holds the pipes open
            for stream, data in chunks:
                if not data:
                    open_streams.discard(stream)
                elif stream == LOG:
                    errors = (errors + data)[-_KEPT_ERROR_BYTES:]
                else:
                    unpacker.feed(data)
                    for result, failure in unpacker:
                        self._reactor.callFromThread(answered, result, failure)
        status = self._group.wait()
        self.kill()
        self._pipes.close()
        last_words = errors.decode(errors="replace").strip() or "nothing"
        self._reactor.callFromThread(ended, f"ended with status {status}, and printed {last_words}")
