"""The hub's log: one readable line for each event, on standard error."""

import contextlib
import logging
import os
import queue
import re
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from twisted.logger import STDLibLogObserver, globalLogBeginner

from kaboard.records.text import plain

QUEUED_RECORDS = 1000
_LONGEST_RECORD = 10_000
_FLUSH_SECONDS, _WARNING_SECONDS = 1.0, 0.1
_TRACEBACK = "Traceback (most recent call last):\n"
_OUR_FOLDER = f"{Path(__file__).parents[1]}{os.sep}"
_OUR_FRAME = re.compile(rf'  File "{re.escape(_OUR_FOLDER)}.*\n(?:    .*\n)*')


class _Formatter(logging.Formatter):
    """Users' text can't start a line of its own, even from inside a traceback."""

    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        return plain(super().formatMessage(record))

    def format(self, record: logging.LogRecord) -> str:
        return "\n    ".join(map(plain, super().format(record).split("\n")))


class _ThreadedHandler(logging.Handler):
    """A thread does the writing, so that play goes on when nobody reads the log."""

    def __init__(self) -> None:
        super().__init__()
        self._texts: queue.Queue[str | threading.Event] = queue.Queue(QUEUED_RECORDS)
        self._dropped = 0
        self._is_flowing = True
        threading.Thread(target=self._write_all, daemon=True).start()

    def emit(self, record: logging.LogRecord) -> None:
        gap = f"({self._dropped} lines were left out: nobody was reading)\n" * bool(self._dropped)
        try:
            self._texts.put_nowait(f"{gap}{self.format(record)[-_LONGEST_RECORD:]}\n")
            self._dropped = 0
        except queue.Full:
            self._dropped += 1
        if record.levelno >= logging.WARNING and self._is_flowing:
            self.flush(_WARNING_SECONDS)  # so that it is out before a crash or a reply

    def flush(self, seconds: float = _FLUSH_SECONDS) -> None:
        self._is_flowing = False
        with contextlib.suppress(queue.Full):
            self._texts.put_nowait(written := threading.Event())
            written.wait(seconds)

    def _write_all(self) -> None:
        # Unbuffered, since a thread that holds a buffer's lock crashes Python's exit.
        with open(sys.stderr.fileno(), "wb", buffering=0, closefd=False) as stream:
            for text in iter(self._texts.get, None):
                if isinstance(text, threading.Event):
                    self._is_flowing = True
                    text.set()
                    continue
                with contextlib.suppress(OSError):  # it may be on the disk that is full
                    stream.write(text.encode(sys.stderr.encoding, "backslashreplace"))


class _FaultHandler(logging.Handler):
    def __init__(self, show: Callable[[list[str]], None]) -> None:
        super().__init__(logging.WARNING)
        self._show = show

    def emit(self, record: logging.LogRecord) -> None:
        # A failure in the computer's process arrives as a second traceback inside the first.
        heading, *tracebacks = self.format(record).split(_TRACEBACK)
        innermost = _OUR_FRAME.sub("", tracebacks[-1]) if tracebacks else ""
        self._show([*map(plain, f"{heading}{innermost}".strip().splitlines())])


def show_faults(show: Callable[[list[str]], None]) -> None:
    """In place of a log, for a hub in a player's own process. A traceback keeps a game's lines."""
    logging.getLogger().addHandler(_FaultHandler(show))


def start_logging(level: int = logging.INFO) -> None:
    handler = _ThreadedHandler()
    handler.setFormatter(_Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    logging.basicConfig(level=level, handlers=[handler])
    logging.getLogger("twisted").setLevel(logging.ERROR)
    observer: Any = STDLibLogObserver()
    globalLogBeginner.beginLoggingTo([observer], redirectStandardIO=False)
