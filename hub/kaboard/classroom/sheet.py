"""Reads the rows of a list, however a spreadsheet or an editor saved it."""

import csv
import io
import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from kaboard.api import KaboardError
from kaboard.records.text import decode_file, without_file_marks

MAX_BYTES = 1_000_000

_SEPARATORS = "\t;|,"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")
_WESTERN = ("cp1252", "mac_roman", "cp850")
_OTHER_CODE_PAGES = [*(f"cp{n}" for n in (874, 932, 949, 950, *range(1250, 1259))), "gb18030"]
_PUNCTUATION = "\u00a0\u00b0\u00ba\u2013\u2014\u2018\u2019\u201c\u201d\u2022\u2116\u3000\u30fb"


class BadList(KaboardError):
    """A list that can't be read, or can be read in more than one way."""


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def decode(data: bytes, encoding: str | None) -> tuple[str, str | None]:
    """The text, and its encoding if that had to be guessed."""
    if len(data) > MAX_BYTES:
        raise BadList(f"a class list can have up to {MAX_BYTES:,} bytes")
    if data.startswith(_WORKBOOKS):
        raise BadList("this is a workbook or a document; save it as CSV or plain text first")
    if encoding:
        try:
            return without_file_marks(data.decode(encoding)), None
        except (LookupError, ValueError):
            raise BadList(f"the list can't be read as {encoding!r:.40}") from None
    if b"\0" in data or data.startswith((b"\xff\xfe", b"\xfe\xff")) or _read_as(data, "utf-8"):
        return decode_file(data), None
    return _guess(data) if data else ("", None)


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


def _guess(data: bytes) -> tuple[str, str]:
    """A list is too short for statistics alone, so a reading must also look like names."""
    from charset_normalizer import from_bytes

    likely = [match.encoding for match in from_bytes(data, cp_isolation=_OTHER_CODE_PAGES)]
    for encoding in (*_WESTERN, *likely, "cp1250"):
        if (text := _read_as(data, encoding)) and _looks_like_names(text):
            return without_file_marks(text), encoding
    raise BadList("the list's encoding is unclear; save it as CSV UTF-8, or name its encoding")


def _read_as(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def _looks_like_names(text: str) -> bool:
    if not all(
        c.isascii() or c in _PUNCTUATION or unicodedata.category(c)[0] in "LM" for c in text
    ):
        return False
    for word in re.findall(r"[^\W\d_]+", text):
        foreign = [c for c in word if not c.isascii()]
        latin = [c for c in foreign if unicodedata.name(c, "").startswith("LATIN")]
        all_accents = len(latin) == len(word) > 2
        mixed_scripts = len(latin) < len(foreign) < len(word) and word.lower() != "n\u00ba"
        late_capital = not word.isupper() and any(c.isupper() for c in word[1:] if c in foreign)
        if all_accents or mixed_scripts or late_capital:
            return False
    return not re.search(r"[a-z][\u2018\u201c\u2022]", text)
