"""Loads a bot's Python file."""

import importlib.machinery
import importlib.util
import os
import sys
from pathlib import Path
from types import ModuleType

from kaboard import KaboardError
from kaboard.records.text import decode
from kaboard_sdk.bot_adapter import BotCode, fault_from
from kaboard_sdk.errors import Fault

_MODULE = "kaboard_bot"
_FILE_VARIABLE = "KABOARD_BOT_FILE"


def read_source(path: Path) -> str:
    if not path.is_file():
        raise Fault("load", f"{path} is not a file; a bot is a Python file with choose(turn)")
    return decode(path.read_bytes()).text


def load_choose(path: str | Path, source: str | None = None) -> BotCode:
    """Run a file as a script would be run. Gives its function `choose`, or else its class `Bot`.

    `source` is the file's text, if that has been read already.
    """
    path = Path(path)
    source = read_source(path) if source is None else source
    os.environ[_FILE_VARIABLE] = str(path.absolute())
    try:
        module = _run(path, source)
    except (Exception, SystemExit) as error:
        raise fault_from(error, "load", f"{path.name} failed to load") from error
    choose: BotCode | None = getattr(module, "choose", None)
    if callable(choose):
        return choose
    kind = getattr(module, "Bot", None)
    if isinstance(kind, type) and hasattr(kind, "choose"):
        return kind
    raise Fault("load", f"{path.name} has no function choose(turn), and no class Bot with one")


def load_inherited_file() -> None:
    """In a process that a bot has started, make `kaboard_bot` that bot's file."""
    if _FILE_VARIABLE not in os.environ:
        raise KaboardError(f"{_MODULE} can be imported only by a bot's own processes")
    path = Path(os.environ[_FILE_VARIABLE])
    _run(path, read_source(path))


def _run(path: Path, source: str) -> ModuleType:
    """Not by an import, whose cache goes by the file's date and misses two edits in one second."""
    loader = importlib.machinery.SourceFileLoader(_MODULE, str(path))
    spec = importlib.machinery.ModuleSpec(_MODULE, loader, origin=str(path))
    spec.has_location = True
    module = sys.modules[_MODULE] = importlib.util.module_from_spec(spec)
    sys.path[:] = dict.fromkeys([str(path.resolve().parent), *sys.path])
    exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    return module
