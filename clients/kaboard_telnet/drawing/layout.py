"""Measures, wraps and colours text. Widths are in terminal columns, not in characters."""

import re
from collections.abc import Sequence
from itertools import pairwise, zip_longest
from typing import Any, NamedTuple

import wcwidth

from kaboard.records.text import plain

Data = dict[str, Any]
"""A map as the protocol sends it."""

WIDTH = 79
"""Some terminals start a new line as soon as the 80th column is written."""
HEIGHT = 23
"""The 24th line is the prompt's."""

_FULL_LINE = 60
_MARGIN = re.compile(r"^ *(?:[-*] |\d+\. )?")
"""A line's indent, with its bullet or number if it has one."""
_RESET = "\x1b[0m"
_DARK_GROUND, _LIGHT_GROUND = "\x1b[48;5;235;37m", "\x1b[48;5;239;37m"
"""Two greys, with white for any text that has no colour. They hold in a light theme too."""
_COLOURS = {
    "shade": "2",
    "rough": "33",
    "solid": "1",
    "prize": "1;33",
    "supply": "32",
    "danger": "1;31",
    "advised": "1;32",
    "seat0": "1;36",
    "seat1": "1;35",
    "seat2": "1;34",
    "seat3": "1;32",
    "seat4": "1;33",
    "seat5": "1;31",
    "seat6": "36",
    "seat7": "35",
}


class Size(NamedTuple):
    columns: int
    rows: int


def paint(text: str, role: str, colour: bool) -> str:
    """Anyone's text, made harmless, in the colour of its role."""
    code = _COLOURS.get(role) if colour and text else None
    return f"\x1b[{code}m{plain(text)}{_RESET}" if code else plain(text)


def on_grey(text: str, *, is_dark: bool) -> str:
    """Painted text, on a ground that outlasts each change of colour in it."""
    ground = _DARK_GROUND if is_dark else _LIGHT_GROUND
    return ground + text.replace(_RESET, _RESET + ground) + _RESET


def inverted(text: str) -> str:
    """Painted text, with its colour filling the space behind it."""
    return f"\x1b[7m{text}{_RESET}"


def wrap(text: str, width: int = WIDTH, *, hang: int = 0) -> list[str]:
    """Break harmless text into lines, indenting all but the first by `hang`."""
    if wcwidth.width(text) <= width:
        return [text] if text else []
    return wcwidth.wrap(text, width, subsequent_indent=" " * hang, break_on_hyphens=False)


def paragraph(text: str, width: int = WIDTH) -> list[str]:
    return wrap(plain(text), width)


def reflow(text: str, width: int = WIDTH) -> list[str]:
    """Anyone's text with its own line breaks, but for paragraphs that were wrapped too wide."""
    result = []
    for block in re.split(r"\n\s*\n", text.strip("\n").expandtabs()):
        lines = [plain(line) for line in block.splitlines()]
        for line in _rejoined(lines) if widest(lines) > width else lines:
            result += wrap(line, width, hang=len(_MARGIN.findall(line)[0][: width // 2]))
        result.append("")
    return result[:-1]


def _rejoined(lines: Sequence[str]) -> list[str]:
    """A line goes on from a long one before it, unless it is a list's item or a table's row."""
    joined = [*lines[:1]]
    for before, line in pairwise(lines):
        is_apart = _MARGIN.findall(line)[0].strip() or "  " in line.strip()
        if wcwidth.width(before) < _FULL_LINE or is_apart:
            joined.append(line)
        else:
            joined[-1] += f" {line.strip()}"
    return joined


def page_break(lines: Sequence[str]) -> int:
    """How many lines to show first: whole paragraphs, and no colon without what it introduces."""
    room = HEIGHT - 2  # the line that was typed and the question are on the screen too
    gaps = (n for n in range(room, room // 2, -1) if not lines[n] and lines[n - 1][-1:] != ":")
    return next(gaps, room)


def flow(phrases: Sequence[str], width: int = WIDTH) -> list[str]:
    """Put as many phrases on each line as fit, and break only those that fit no line."""
    lines: list[str] = []
    for phrase in filter(None, phrases):
        if lines and wcwidth.width(joined := f"{lines[-1]}  {phrase}") <= width:
            lines[-1] = joined
        else:
            lines += wrap(phrase, width, hang=2)
    return lines


def columns(rows: Sequence[Sequence[str]], width: int = WIDTH) -> list[str]:
    """Line up rows of anyone's text. The last column wraps under itself."""
    cells = [[plain(cell) for cell in row] for row in rows]
    widths = [widest(column) + 2 for column in zip(*cells, strict=True)][:-1]
    hang = min(2 + sum(widths), width // 2)
    padded = ("  " + "".join(map(wcwidth.ljust, row, widths)) + row[-1] for row in cells)
    return [line for row in padded for line in wrap(row.rstrip(), width, hang=hang)]


def beside(left: Sequence[str], right: Sequence[str], indent: int) -> list[str]:
    pairs = zip_longest(left, right, fillvalue="")
    return [(wcwidth.ljust(first, indent) + second).rstrip() for first, second in pairs]


def widest(lines: Sequence[str]) -> int:
    return max(map(wcwidth.width, lines), default=0)
