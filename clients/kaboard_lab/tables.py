"""Rows of values, laid out for a terminal or a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from wcwidth import ljust, rjust, wcswidth

from kaboard.records.text import plain

# In many countries a semicolon begins a new cell.
_BEFORE_A_FORMULA = re.compile(r"(?:^|(?<=;))(?=\s*[=+\-@\uff1d\uff0b\uff0d\uff20])")


def text_table(rows: Iterable[Sequence[object]]) -> str:
    """The first column is set to the left and the others to the right."""
    cells = [[plain(str(value)) for value in row] for row in rows]
    widths = [max(map(wcswidth, column)) for column in zip(*cells, strict=True)]
    lines = ([ljust(label, widths[0]), *map(rjust, values, widths[1:])] for label, *values in cells)
    return "\n".join("   ".join(line).rstrip() for line in lines)


def csv_table(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _inert(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    return _BEFORE_A_FORMULA.sub("'", value) if isinstance(value, str) else value
