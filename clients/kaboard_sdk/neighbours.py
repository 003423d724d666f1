"""Lets `open("weights.json")` find the file beside the bot's own, wherever the bot was started.

Changing the current folder would do that too, but would break the bots that name files from where
the command was given. So the current folder is tried first, and the bot's folder second. This is
done by wrapping the few functions through which Python and most libraries reach a file, and so it
is only for a process that runs nothing but one bot.
"""

import builtins
import functools
import io
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any


@functools.cache
def find_files_in(home: Path) -> None:
    if home == Path.cwd():
        return
    finder = _Finder(home)
    builtins.open = io.open = finder.opening(io.open)
    for name in ("stat", "listdir", "scandir"):
        setattr(os, name, finder.looking(getattr(os, name)))
    for name in ("exists", "isfile", "isdir"):  # on Windows these don't go through os.stat
        setattr(os.path, name, finder.looking(getattr(os.path, name)))


class _Finder:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._found: set[Path] = set()

    def opening(self, function: Callable[..., Any]) -> Any:
        def open_file(file: Any, mode: str = "r", *more: Any, **named: Any) -> Any:
            return function(self._place(file, reading="r" in mode), mode, *more, **named)

        return _StandIn(open_file, function)

    def looking(self, function: Callable[..., Any]) -> Any:
        def look(*arguments: Any, **named: Any) -> Any:
            if arguments and named.get("dir_fd") is None:
                arguments = (self._place(arguments[0], reading=True), *arguments[1:])
            return function(*arguments, **named)

        return _StandIn(look, function)

    def _place(self, path: Any, reading: bool) -> Any:
        """Only a file that was found beside the bot is written there."""
        if not isinstance(path, str | Path) or not path or os.path.isabs(path):  # noqa: PTH117
            return path
        beside = self._home / path
        if _exists(path) or not (_exists(beside) if reading else beside in self._found):
            return path
        self._found.add(beside)
        return str(beside)


class _StandIn:
    """Unlike a function, and like the built-in that it replaces, it never becomes a method."""

    def __init__(self, call: Callable[..., Any], original: Callable[..., Any]) -> None:
        self._call = call
        functools.update_wrapper(self, original)

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self._call(*arguments, **named)


def _exists(path: str | Path) -> bool:
    try:
        return os.access(path, os.F_OK)
    except ValueError:  # a null character
        return False
