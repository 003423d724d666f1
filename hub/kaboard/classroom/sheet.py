"""Reads the rows of a list, however a spreadsheet or an editor saved it."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kaboard.api import KaboardError
from kaboard.classroom import workbook
from kaboard.records.text import BadEncoding, decode, plain

MAX_BYTES = 1_000_000
MAX_ROWS = 2000
MAX_COLUMNS = 100
"""Later ones are not read. In a list of marks, the names come first."""
MAX_CELL_LENGTH = 400

_SEPARATORS = "\t;|,"
_DOCUMENTS = (b"%PDF", b"{\\rtf")


class BadList(KaboardError):
    """A list that can't be read at all, or not in the way that was asked."""


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Sheet(NamedTuple):
    rows: list[Row]
    """The rows that hold anything, with their cells trimmed."""
    guessed_encoding: str | None = None
    names: Sequence[str] = ()
    """The names of all the sheets, if the file is a workbook."""
    reads_as_prose: bool = False
    """Whether it is split at commas that all have a space after them, as in `Brook, Ada`."""


def read_sheet(data: bytes, encoding: str | None = None, name: str | None = None) -> Sheet:
    """From a workbook, it reads the sheet with this name, or else the first."""
    if len(data) > MAX_BYTES:
        raise BadList(f"a class list can have up to {MAX_BYTES:,} bytes")
    if data.startswith(_DOCUMENTS):
        raise BadList("this is a document; copy its names into a spreadsheet or a plain text file")
    is_workbook = data.startswith(workbook.SIGNATURES)
    sheet = _from_workbook(data, name) if is_workbook else _from_text(data, encoding)
    if not sheet.rows:
        raise BadList("the list is empty")
    if len(sheet.rows) > MAX_ROWS:
        raise BadList(f"a class list can have up to {MAX_ROWS:,} rows")
    return sheet


def _from_workbook(data: bytes, wanted: str | None) -> Sheet:
    if (sheets := workbook.read_workbook(data)) is None:
        why = "it may be damaged, locked, huge, or no spreadsheet"
        raise BadList(f"this can't be read as a workbook ({why}); save its names as CSV")
    for name, cells in sheets.items():
        if not wanted or name.casefold() == wanted.strip().casefold():
            return Sheet(_rows(enumerate(cells, start=1)), names=[*map(plain, sheets)])
    if wanted:
        raise BadList(f"there is no sheet {wanted!r:.40}; there are {plain(', '.join(sheets))}")
    return Sheet([])


def _from_text(data: bytes, encoding: str | None) -> Sheet:
    try:
        text, guessed = decode(data, encoding)
    except BadEncoding as error:
        raise BadList(str(error)) from None
    text = re.sub(r"\r\n?", "\n", text)
    if "\0" in text:
        raise BadList("this is no text; save the list as a spreadsheet or as plain text")
    if stated := re.match(r'"?sep=(.)"?.*', text, re.IGNORECASE):  # Excel's way of saying it
        return Sheet(_split(text[stated.end() :], stated[1]), guessed)
    readings = {separator: _split(text, separator) for separator in _SEPARATORS}
    aligned = _split(re.sub(r"(?<=\S) {2,}(?=\S)", "\t", text), "\t")
    if all(len(row.cells) > 1 for row in aligned):  # columns that are lined up with spaces
        readings[" "] = aligned
    separator = max(readings, key=lambda it: _regularity(readings[it]))
    rows = readings[separator]
    # A stray separator splits nothing, unless it is in so many rows that it must be meant.
    if 2 * _regularity(rows) <= len(rows) and '"' not in text:
        return Sheet(_split(text, "\0"), guessed)
    is_prose = separator == "," and text.count(",") == text.count(", ")
    return Sheet(rows, guessed, reads_as_prose=is_prose)


def _split(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        return _rows((reader.line_num, cells) for cells in reader)
    except csv.Error:
        raise BadList(f"line {reader.line_num} is too long; is a quotation mark missing?") from None


def _rows(numbered: Iterable[tuple[int, list[str]]]) -> list[Row]:
    rows = (Row(line, [*map(_tidy, cells[:MAX_COLUMNS])]) for line, cells in numbered)
    return [row for row in rows if any(row.cells)]


def _tidy(cell: str) -> str:
    composed = unicodedata.normalize("NFC", cell[:MAX_CELL_LENGTH])
    visible = re.sub("[\u200b\u200e\u200f\u00ad\ufeff]", "", composed)
    return re.sub(r"[^\S\n]+", " ", re.sub(r'^="(.*)"$', r"\1", visible.strip()))


def _regularity(rows: list[Row]) -> float:
    """How many rows this reading splits, and a little more if it splits them alike."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return widths.total() + max(widths.values(), default=0) / (len(rows) + 1)
