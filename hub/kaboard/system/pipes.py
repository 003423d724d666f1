"""A child's three standard streams, used so that nothing the child does can block the parent."""

import contextlib
import os
import queue
import select
import sys
import threading
import time
from typing import IO, Protocol

ANSWERS, LOG = 1, 2
Chunk = tuple[int, bytes]
"""What was read from `ANSWERS` or `LOG`. It is empty once, when that stream has closed."""

_CHUNK_BYTES = 65536


class Pipes(Protocol):
    def send(self, data: bytes) -> None:
        """What the child doesn't take at once is kept for it."""

    def receive(self, seconds: float) -> list[Chunk]:
        """What has come, after waiting at most so long for anything."""

    def close_input(self) -> None: ...

    def close(self) -> None:
        """Call it once the child has ended."""


def pipes_to(stdin: IO[bytes], stdout: IO[bytes], stderr: IO[bytes]) -> Pipes:
    return (PolledPipes if hasattr(select, "poll") else ThreadedPipes)(stdin, stdout, stderr)


class PolledPipes:
    """The quick way: the calling thread does it all."""

    def __init__(self, stdin: IO[bytes], stdout: IO[bytes], stderr: IO[bytes]) -> None:
        self._files = (stdin, stdout, stderr)
        self._input = stdin.fileno()
        self._streams = {stdout.fileno(): ANSWERS, stderr.fileno(): LOG}
        self._unsent = b""
        self._poll = select.poll()
        os.set_blocking(self._input, False)
        for descriptor in self._streams:
            self._poll.register(descriptor, select.POLLIN)

    def send(self, data: bytes) -> None:
        was_waiting = bool(self._unsent)
        self._unsent += data
        try:
            self._unsent = self._unsent[os.write(self._input, self._unsent) :]
        except BlockingIOError:
            pass
        except OSError:  # it has ended or closed its input, which shows in its answers
            self._unsent = b""
        if self._unsent:
            self._poll.register(self._input, select.POLLOUT)
        elif was_waiting:
            self._poll.unregister(self._input)

    def receive(self, seconds: float) -> list[Chunk]:
        chunks = []
        for descriptor, _ in self._poll.poll(seconds * 1000):
            if descriptor == self._input:
                self.send(b"")
                continue
            data = os.read(descriptor, _CHUNK_BYTES)
            chunks.append((self._streams[descriptor], data))
            if not data:
                self._poll.unregister(descriptor)
        return chunks

    def close_input(self) -> None:
        if self._unsent:
            self._unsent = b""
            self._poll.unregister(self._input)
        self._files[0].close()

    def close(self) -> None:
        for file in self._files:
            file.close()


class ThreadedPipes:
    """For Windows, where one thread can't wait on several pipes. Each pipe gets a thread."""

    _CHUNKS_AHEAD = 16
    _LOG_PAUSE_SECONDS = 0.005

    def __init__(self, stdin: IO[bytes], stdout: IO[bytes], stderr: IO[bytes]) -> None:
        self._unsent: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._chunks: queue.Queue[Chunk] = queue.Queue(self._CHUNKS_AHEAD)
        self._closed = False
        self._log = stderr
        self._log_lock = threading.Lock()
        threading.Thread(target=self._write, args=(stdin,), daemon=True).start()
        threading.Thread(target=self._read_answers, args=(stdout,), daemon=True).start()
        threading.Thread(target=self._watch_log, daemon=True).start()

    def send(self, data: bytes) -> None:
        self._unsent.put(data)

    def receive(self, seconds: float) -> list[Chunk]:
        try:
            return [self._chunks.get(timeout=seconds)]
        except queue.Empty:
            return []

    def close_input(self) -> None:
        self._unsent.put(b"")

    def close(self) -> None:
        self._closed = True
        self.close_input()
        while self.receive(0):  # a reader may be waiting for room
            pass

    def _write(self, file: IO[bytes]) -> None:
        with contextlib.suppress(OSError), file:
            while data := self._unsent.get():
                while data:
                    data = data[os.write(file.fileno(), data) :]

    def _read_answers(self, file: IO[bytes]) -> None:
        with contextlib.suppress(OSError), file:
            while not self._closed and (data := os.read(file.fileno(), _CHUNK_BYTES)):
                self._read_log()  # so that an answer never overtakes what was printed before it
                self._chunks.put((ANSWERS, data))
        self._chunks.put((ANSWERS, b""))

    def _watch_log(self) -> None:
        """Polls, because a blocking read would hold the lock that `_read_answers` needs too."""
        while not (self._closed or self._log.closed):
            if not self._read_log():
                time.sleep(self._LOG_PAUSE_SECONDS)
        with self._log_lock:
            self._log.close()

    def _read_log(self) -> bool:
        """Queues what the child has printed, without waiting for more. False if nothing came."""
        with self._log_lock:
            if self._log.closed or not _is_readable(self._log.fileno()):
                return False
            data = os.read(self._log.fileno(), _CHUNK_BYTES)
            self._chunks.put((LOG, data))
            if not data:
                self._log.close()
            return True


def _is_readable(pipe: int) -> bool:
    """Whether a read would return at once, with data or with the pipe's end."""
    if sys.platform != "win32":  # so that `ThreadedPipes` can be tested on any system
        return bool(select.select([pipe], [], [], 0)[0])
    import _winapi
    import msvcrt

    try:
        return bool(_winapi.PeekNamedPipe(msvcrt.get_osfhandle(pipe))[0])
    except BrokenPipeError:
        return True
