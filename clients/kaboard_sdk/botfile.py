"""Runs a bot writer's own code, and reports its faults in their terms."""

import importlib.machinery
import importlib.util
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import kaboard
from kaboard import IllegalMove, KaboardError
from kaboard.registry import UnknownGame
from kaboard_sdk.errors import BotError
from kaboard_sdk.turn import Choose, Turn

_SHOWN_MOVES = 80


def load_choose(path: str | Path) -> Choose:
    """Import a file as a script would be run, with its neighbours importable."""
    path = Path(path)
    if not path.is_file():
        raise KaboardError(f"{path} is not a file; a bot is a Python file with choose(turn)")
    loader = _SourceLoader("kaboard_bot", str(path))
    spec = importlib.machinery.ModuleSpec(loader.name, loader, origin=str(path))
    spec.has_location = True
    module = sys.modules[loader.name] = importlib.util.module_from_spec(spec)
    sys.path.insert(0, str(path.resolve().parent))
    try:
        loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise _failure(f"{path} failed to load", error) from error
    choose: Choose | None = getattr(module, "choose", None)
    if not callable(choose):
        raise KaboardError(f"{path} has no function choose(turn)")
    return choose


def ask(choose: Choose, turn: Turn) -> list[str]:
    """The bot's moves. The first is legal; whoever plays them checks any others."""
    legal = list(turn.legal)  # the bot may well shuffle or empty its own copy
    try:
        answer: object = choose(turn)
    except (Exception, SystemExit) as error:
        raise _failure("choose(turn) failed", error) from error
    moves: list[Any] = list(answer) if isinstance(answer, list | tuple) else [answer]
    if not moves or not all(isinstance(move, str) for move in moves):
        raise illegal_answer(answer, "an answer is a move as a string, or a list of them", legal)
    if moves[0] not in legal:
        raise illegal_answer(answer, _why_illegal(moves[0], turn), legal)
    return [str(move) for move in moves]


def illegal_answer(answer: object, reason: str, legal: Sequence[str]) -> BotError:
    more = f" and {len(legal) - _SHOWN_MOVES} more" if len(legal) > _SHOWN_MOVES else ""
    listed = " ".join(legal[:_SHOWN_MOVES]) + more
    return BotError(f"choose(turn) returned {answer!r:.80}: {reason}. The legal moves: {listed}")


class _SourceLoader(importlib.machinery.SourceFileLoader):
    def get_data(self, path: str) -> bytes:
        data = super().get_data(path)
        if data.startswith((b"\xff\xfe", b"\xfe\xff")):  # how PowerShell and old Notepad save
            return data.decode("utf-16", errors="replace").encode()
        return data

    def path_stats(self, path: str) -> dict[str, object]:
        # With no date there is no bytecode cache, which misses two edits within one second.
        raise OSError


def _why_illegal(move: str, turn: Turn) -> str:
    try:
        turn.position.play(move)
    except IllegalMove as error:
        return str(error)
    except UnknownGame:
        pass
    return "that is not a legal move"


def _failure(what: str, error: BaseException) -> BotError:
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if not _is_ours(frame.filename)]
    return BotError(f"{what}: {type(error).__name__}: {error}", "".join(report.format()))


def _is_ours(filename: str) -> bool:
    homes = (Path(__file__).parent, Path(kaboard.__file__).parent)
    return filename.startswith("<frozen") or any(map(Path(filename).is_relative_to, homes))
