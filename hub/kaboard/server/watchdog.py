"""Notices a plugin that never returns, which stops the whole hub, and makes that recoverable."""

import contextlib
import logging
import sys
import threading
import traceback
from collections import deque
from collections.abc import Iterator
from types import FrameType

from kaboard.api import Game, Position
from kaboard.core.tables.events import TableSpec
from kaboard.store.folder import DataFolder

STUCK_SECONDS = 5

log = logging.getLogger(__name__)


class Watchdog:
    """Once a second it looks at the stack of the thread that made it."""

    def __init__(self, folder: DataFolder) -> None:
        self.is_stuck = False
        self._folder = folder
        self._watched = threading.get_ident()
        self._stuck_table: int | None = None

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        over = threading.Event()
        threading.Thread(target=self._watch, args=(over,), daemon=True).start()
        try:
            yield
        finally:
            over.set()

    def _watch(self, over: threading.Event) -> None:
        stacks = deque[list[FrameType]](maxlen=STUCK_SECONDS + 1)
        while not over.wait(1):
            stacks.append(_stack(sys._current_frames()[self._watched]))
            lasting = [frame for frame in stacks[-1] if frame in stacks[0]]
            call = (
                next(filter(_is_in_a_plugin, lasting), None)
                if len(stacks) > STUCK_SECONDS
                else None
            )
            if call is not None and not self.is_stuck:
                self._report(call, stacks[-1])
            elif call is None and self.is_stuck:
                self._report_recovery()

    def _report(self, call: FrameType, stack: list[FrameType]) -> None:
        self.is_stuck = True
        package = _package(call)
        place = [frame for frame in stack if _package(frame) == package][-1]
        spec = _table_in_hand(stack[: stack.index(call)])
        afterwards = ""
        if spec is not None:
            with contextlib.suppress(OSError):
                self._folder.mark_stuck(spec.number, True)
                self._stuck_table = spec.number
                afterwards = f"; the next start suspends table {spec.number} and serves the rest"
        log.error(
            "the plugin of %s has held up the hub for %d seconds, in %s (%s, line %d). "
            "Ctrl-C twice stops the hub%s",
            *(spec.terms.game if spec else package, STUCK_SECONDS, call.f_code.co_name),
            *(place.f_code.co_filename, place.f_lineno, afterwards),
        )

    def _report_recovery(self) -> None:
        self.is_stuck = False
        log.info("the plugin has returned, and play goes on")
        if self._stuck_table is not None:
            with contextlib.suppress(OSError):
                self._folder.mark_stuck(self._stuck_table, False)
        self._stuck_table = None


def _stack(innermost: FrameType) -> list[FrameType]:
    """The outermost is first."""
    return [frame for frame, _ in traceback.walk_stack(innermost)][::-1]


def _package(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def _is_in_a_plugin(frame: FrameType) -> bool:
    return _package(frame) != "kaboard" and isinstance(frame.f_locals.get("self"), Position | Game)


def _table_in_hand(callers: list[FrameType]) -> TableSpec | None:
    """The hub's functions call a table `table`, and a stored one `stored`."""
    for frame in reversed(callers):
        for name in ("table", "stored"):
            if isinstance(spec := getattr(frame.f_locals.get(name), "spec", None), TableSpec):
                return spec
    return None
