"""Runs a bot writer's own code in this process, and reports its faults in their terms."""

import contextlib
import importlib
import random
import sys
import threading
import traceback
import weakref
from collections.abc import Awaitable, Callable, Iterable, Sequence
from pathlib import Path
from random import Random
from typing import Any

import kaboard
from kaboard import IllegalMove
from kaboard.registry import UnknownGame
from kaboard_sdk.errors import Fault
from kaboard_sdk.turn import Choose, Ending, Facts, Turn

BotCode = Choose | type[Any]
"""A function, an `async` function, or a class with `choose` and perhaps `start` and `end`."""

_SHOWN_MOVES = 80
_STANDARD_LIBRARY = Path(traceback.__file__).parent
_this_thread = threading.local()


class BotAdapter:
    """Gives every form of Python bot the same three calls, for the length of one game."""

    def __init__(self, code: BotCode, rng: Random | None = None) -> None:
        self._rng = rng or Random()
        self._memory: dict[Any, Any] = {}
        self._started = False
        self._instance: Any = None
        self._choose: Choose = code
        if isinstance(code, type) and hasattr(code, "choose"):
            self._instance = _call(f"{code.__name__}()", code, reason="load")
            self._choose = self._instance.choose

    @property
    def has_start(self) -> bool:
        return callable(getattr(self._instance, "start", None))

    @property
    def has_end(self) -> bool:
        return callable(getattr(self._instance, "end", None))

    def start(self, facts: Facts) -> None:
        """Call the bot's `start`, if that is still to be done."""
        if not self._started and self.has_start:
            _call("start(turn)", self._instance.start, self._turn(facts))
        self._started = True

    def choose(self, facts: Facts) -> list[str]:
        self.start(facts)
        return ask(self._choose, self._turn(facts))

    def end(self, ending: Ending) -> None:
        """A bot that never had a turn wasn't started, so it has nothing to end."""
        if self.has_end and self._started:
            _call("end(result)", self._instance.end, ending)

    def _turn(self, facts: Facts) -> Turn:
        # Copies, since a bot may well shuffle or empty what it is given.
        own = facts.copy()
        own["legal"], own["moves"] = facts["legal"].copy(), facts["moves"].copy()
        return Turn(**own, memory=self._memory, rng=self._rng)


def preload_libraries(libraries: Iterable[str]) -> None:
    for library in libraries:
        with contextlib.suppress(Exception):  # if the bot does import it, it is told why
            importlib.import_module(library)


def seed_libraries(rng: Random) -> None:
    """Before a bot is loaded: seed `random`, and NumPy if that has been imported."""
    random.seed(rng.getrandbits(64))
    numpy_seed = rng.getrandbits(32)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(numpy_seed)


def ask(choose: Choose, turn: Turn) -> list[str]:
    """The bot's moves. The first is legal; whoever plays them checks any others."""
    legal = list(turn.legal)
    answer = _call("choose(turn)", choose, turn)
    moves: list[Any] = list(answer) if isinstance(answer, list | tuple) else [answer]
    if not moves or not all(isinstance(move, str) for move in moves):
        reason = "an answer is a move as a string, or a list of them"
    elif moves[0] not in legal:
        reason = why_illegal(moves[0], turn)
    else:
        return [str(move) for move in moves]
    raise illegal_answer(f"choose(turn) returned {answer!r:.80}", reason, legal)


def illegal_answer(what: str, reason: str, legal: Sequence[str]) -> Fault:
    more = f" and {len(legal) - _SHOWN_MOVES} more" if len(legal) > _SHOWN_MOVES else ""
    listed = " ".join(legal[:_SHOWN_MOVES]) + more
    return Fault("illegal", f"{what}: {reason}. The legal moves: {listed}")


def why_illegal(move: str, turn: Turn) -> str:
    try:
        turn.position.play(move)
    except IllegalMove as error:
        return f"{error!s:.300}"
    except UnknownGame:
        pass
    return "that is not a legal move"


def fault_from(error: BaseException, reason: str, what: str) -> Fault:
    """With a traceback through the bot's own code alone."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if not _is_ours(frame.filename)]
    return Fault(reason, f"{what}: {type(error).__name__}: {error}", "".join(report.format()))


def _call(
    name: str, function: Callable[..., Any], *arguments: object, reason: str = "error"
) -> Any:
    try:
        answer = function(*arguments)
        return _await(answer) if hasattr(answer, "__await__") else answer
    except (Exception, SystemExit) as error:
        raise fault_from(error, reason, f"{name} failed") from error


def _await(awaitable: Awaitable[object]) -> object:
    """Each thread has one loop that lasts, since a bot may keep tasks or connections on it."""
    import asyncio  # slow to import, and most bots never need it
    from concurrent.futures import ThreadPoolExecutor

    if not hasattr(_this_thread, "loop"):
        _this_thread.loop = asyncio.new_event_loop()
        weakref.finalize(threading.current_thread(), _this_thread.loop.close)
    run = _this_thread.loop.run_until_complete
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:  # as in a notebook, whose own loop has this thread
        with ThreadPoolExecutor(1) as other_thread:
            return other_thread.submit(run, awaitable).result()
    return run(awaitable)


def _is_ours(filename: str) -> bool:
    path = Path(filename)
    homes = (Path(__file__).parent, Path(kaboard.__file__).parent, _STANDARD_LIBRARY / "asyncio")
    return filename.startswith("<frozen") or any(map(path.is_relative_to, homes))
