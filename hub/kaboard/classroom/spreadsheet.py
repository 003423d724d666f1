"""Writes CSV that a spreadsheet opens as it is meant."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime

from kaboard.records.text import plain

Cell = str | float | datetime | None

# What a spreadsheet would work out as a formula, or turn into a number or a date.
_NOT_LEFT_ALONE = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20].*|\d[\d\-/.,:eE ]*")


def as_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    """To be saved as UTF-8."""
    file = io.StringIO()
    csv.writer(file).writerows(map(_written, row) for row in (header, *rows))
    return marked_as_unicode(file.getvalue())


def marked_as_unicode(text: str) -> str:
    """Without a byte-order mark, Excel reads a file in a legacy code page."""
    return text if text.isascii() else f"\ufeff{text}"


def _written(cell: Cell) -> str:
    if isinstance(cell, str):
        # Where the semicolon separates cells, one inside a text would begin a new cell.
        text = plain(cell).replace(";", ",")
        return f"'{text}" if _NOT_LEFT_ALONE.fullmatch(text) else text
    if isinstance(cell, datetime):
        return f"{cell:%Y-%m-%d %H:%M:%S}"
    return "" if cell is None else f"{cell:.12g}"
