"""Reads the rows of a list, however a spreadsheet or an editor saved it."""

import csv
import io
import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from kaboard.api import KaboardError
from kaboard.records import text

MAX_BYTES = 1_000_000

_SEPARATORS = "\t;|,"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")


class BadList(KaboardError):
    """A list that can't be read, or can be read in more than one way."""


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def decode(data: bytes, encoding: str | None) -> text.Decoded:
    """The text, and its encoding if that had to be guessed."""
    if len(data) > MAX_BYTES:
        raise BadList(f"a class list can have up to {MAX_BYTES:,} bytes")
    if data.startswith(_WORKBOOKS):
        raise BadList("this is a workbook or a document; save it as CSV or plain text first")
    try:
        return text.decode(data, encoding)
    except text.BadEncoding as error:
        raise BadList(str(error)) from None


def read_rows(text: str) -> list[Row]:
    """The rows that hold anything, with their cells trimmed."""
    text = re.sub(r"\r\n?", "\n", text)
    if "\0" in text:
        raise BadList("this is no text; save the list as CSV or plain text")
    if stated := re.match(r'"?sep=(.)"?.*', text, re.IGNORECASE):  # Excel's way of saying it
        return _split(text[stated.end() :], stated[1])
    aligned = re.sub(r"(?<=\S) {2,}(?=\S)", "\t", text)
    readings = [*(_split(text, separator) for separator in _SEPARATORS), _split(aligned, "\t")]
    best = max(readings, key=_regularity)
    # A stray separator splits nothing, unless it is in so many rows that it must be meant.
    return best if 2 * _regularity(best) > len(best) or '"' in text else _split(text, "\0")


def _split(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows = []
    try:
        for cells in reader:
            if any(tidy := [_tidy(cell) for cell in cells]):
                rows.append(Row(reader.line_num, tidy))
    except csv.Error:
        raise BadList(f"line {reader.line_num} is too long; is a quotation mark missing?") from None
    return rows


def _tidy(cell: str) -> str:
    visible = re.sub("[\u200b\u200e\u200f\u00ad\ufeff]", "", unicodedata.normalize("NFC", cell))
    return re.sub(r"[^\S\n]+", " ", re.sub(r'^="(.*)"$', r"\1", visible.strip()))


def _regularity(rows: list[Row]) -> float:
    """How many rows this reading splits, and a little more if it splits them alike."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return widths.total() + max(widths.values(), default=0) / (len(rows) + 1)
