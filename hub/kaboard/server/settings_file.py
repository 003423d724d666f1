"""Reads the optional TOML settings file."""

import dataclasses
import difflib
import logging
import math
import re
import tomllib
from pathlib import Path
from typing import Any

from kaboard.api import KaboardError
from kaboard.records.text import decode
from kaboard.settings import Limits, Settings

MAX_SETTINGS_BYTES = 64 * 1024
MAX_DOTS_IN_A_LINE = 200
"""For a key like a.b.c, tomllib takes time and memory by the square of its parts."""
_LARGEST_LIMIT = 10**9
_SMALLEST_LIMITS = {"line_bytes": 80, "message_bytes": 1024, "unread_bytes": 1024}

log = logging.getLogger(__name__)


class _Mistake(Exception):
    pass


def read_settings(path: Path) -> Settings:
    with path.open("rb") as file:
        data = file.read(MAX_SETTINGS_BYTES + 1)
    try:
        if len(data) > MAX_SETTINGS_BYTES:
            raise _Mistake(f"a settings file is at most {MAX_SETTINGS_BYTES // 1024} KiB")
        text, guessed = decode(data)
        if guessed:
            log.warning("%s was read as %s; if that is wrong, save it as UTF-8", path, guessed)
        return Settings(**_checked(_parsed(text), Settings()))
    except RecursionError:
        raise KaboardError(f"{path}: it is nested too deeply") from None
    except (ValueError, _Mistake) as mistake:
        raise KaboardError(f"{path}: {mistake}") from None


def _parsed(text: str) -> dict[str, Any]:
    # Text copied from a web page has no-break spaces, which nobody can see.
    lines = text.replace("\u00a0", " ").splitlines()
    for number, line in enumerate(lines, start=1):
        if line.count(".") > MAX_DOTS_IN_A_LINE:
            raise _Mistake(f"line {number} has more than {MAX_DOTS_IN_A_LINE} dots")
    try:
        return tomllib.loads("\n".join(lines))
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"line (\d+)", str(error))
        line = lines[int(place[1]) - 1] if place else "".join(lines[-1:])
        if re.search("[\u2018\u201c-\u201e]", line):
            raise _Mistake(f'{error}: type straight quotation marks ("), not curly ones') from None
        raise


def _checked(written: dict[str, Any], defaults: Settings | Limits) -> dict[str, Any]:
    known = [field.name for field in dataclasses.fields(defaults)]
    values = {}
    for spelling, value in written.items():
        name = spelling.casefold().replace("-", "_")
        if name not in known:
            raise _Mistake(f"there is no setting {spelling!r:.40}{_suggestion(name, known)}")
        if name in values:
            raise _Mistake(f"{name} is set twice")
        values[name] = _value(name, value, getattr(defaults, name))
    return values


def _value(name: str, value: Any, default: object) -> object:
    if isinstance(default, Limits):
        _require(isinstance(value, dict), name, "a section, written [limits]")
        return Limits(**_checked(value, default))
    if isinstance(default, tuple):
        names = isinstance(value, list) and all(isinstance(item, str) for item in value)
        _require(names, name, 'a list like ["a", "b"]')
        return tuple(value)
    if type(default) in (int, float):
        _require(not isinstance(value, str), name, "a number, without quotes")
    if isinstance(default, bool | str):
        wanted = "true or false" if isinstance(default, bool) else "text in quotes"
        _require(type(value) is type(default), name, wanted)
    elif name.endswith("_port"):
        _require(type(value) is int and 0 <= value < 65536, name, "a port from 0 to 65535")
    elif isinstance(default, int):
        least = _SMALLEST_LIMITS.get(name, 1)
        in_range = type(value) is int and least <= value <= _LARGEST_LIMIT
        _require(in_range, name, f"a whole number from {least} to {_LARGEST_LIMIT}")
    else:
        is_number = type(value) in (int, float) and 0 < value < _LARGEST_LIMIT
        _require(is_number and math.isfinite(value), name, "a number above 0")
    return value


def _require(holds: bool, name: str, wanted: str) -> None:
    if not holds:
        raise _Mistake(f"{name} must be {wanted}")


def _suggestion(name: str, known: list[str]) -> str:
    if hasattr(Limits, name):
        return " here; put it under [limits]"
    if hasattr(Settings, name):
        return " here; put it above [limits]"
    close = difflib.get_close_matches(name, known, n=1)
    return f"; did you mean {close[0]}?" if close else f"; there are {', '.join(known)}"
