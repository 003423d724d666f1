"""The hub's log: one readable line for each event, on standard error."""

import logging
from typing import Any

from twisted.logger import STDLibLogObserver, globalLogBeginner

from kaboard.text import plain


class _Formatter(logging.Formatter):
    """Users' text can't start a line of its own, even from inside a traceback."""

    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        return plain(super().formatMessage(record))

    def format(self, record: logging.LogRecord) -> str:
        return "\n    ".join(map(plain, super().format(record).split("\n")))


def start_logging(level: int = logging.INFO) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    logging.basicConfig(level=level, handlers=[handler])
    logging.raiseExceptions = False  # the log may be on the disk that is full
    logging.getLogger("twisted").setLevel(logging.ERROR)
    observer: Any = STDLibLogObserver()
    globalLogBeginner.beginLoggingTo([observer], redirectStandardIO=False)
