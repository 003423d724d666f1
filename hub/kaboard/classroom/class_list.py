"""Finds the people in a class list, and says what is in doubt about them.

No list of headings is ever complete, so each guess made here comes with a doubt. A list with any
doubt is shown to the host, who can choose otherwise, before any account is made.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from kaboard.classroom.headings import NAME_KINDS, bare, kind_of
from kaboard.classroom.sheet import BadList, Row, Sheet, read_sheet
from kaboard.core.people.names import is_han, name_from
from kaboard.records.text import plain

_HEADING_WITHIN = 20
_BULLET = re.compile(r"^(\d{1,4}[.)]\s*|\d{1,4} (?=\D)|[-*\u2022] )")


class Choices(NamedTuple):
    """What the host has decided. A column is given by its heading, or by its number from 1."""

    columns: Sequence[str] = ()
    """The columns that make a name, in order."""
    group_column: str | None = None
    """Empty for none."""
    group: str = ""
    """One group for everyone, in place of a column."""
    leave_out: Collection[int] = ()
    keep: Collection[int] = ()
    """Lines to keep, though they would be left out."""
    encoding: str | None = None
    sheet: str | None = None


class Entry(NamedTuple):
    row: Row
    name: str
    group: str
    left_out: str
    """Why the row is left out, if it is."""


class ClassList(NamedTuple):
    sheet: Sheet
    entries: list[Entry]
    """One for each row, the heading included."""
    heading: Row | None
    columns: list[int]
    group_column: int | None
    doubts: list[str]

    @property
    def people(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.left_out]


def read_class_list(data: bytes, choices: Choices | None = None) -> ClassList:
    choices = choices or Choices()
    return _Reader(read_sheet(data, choices.encoding, choices.sheet), choices).read()


class _Reader:
    def __init__(self, sheet: Sheet, choices: Choices) -> None:
        self._sheet = sheet
        self._choices = choices
        self._doubts: list[str] = []
        self._rows = sheet.rows
        self._width = max(len(row.cells) for row in self._rows)
        self._heading = self._find_heading()
        if len(self._rows) == 1 and len(self._rows[0].cells) > 2 and not self._heading:
            # The names are all on one line, as in `Ada, Omar, Mei`.
            names = filter(None, self._rows[0].cells)
            self._rows = [Row(place, [name]) for place, name in enumerate(names, start=1)]
            self._width = 1
        self._body = [row for row in self._rows if not self._is_preamble(row)]
        self._columns = [*map(self._column, choices.columns)] or self._name_columns()

    def read(self) -> ClassList:
        if guessed := self._sheet.guessed_encoding:
            self._doubts.append(f"The file is not Unicode, so its encoding is a guess: {guessed}.")
        if len(self._sheet.names) > 1 and not self._choices.sheet:
            sheets = ", ".join(self._sheet.names)
            self._doubts.append(f"Only the first of these sheets was read: {sheets}.")
        group_column = self._group_column()
        reasons = self._rows_to_leave_out(group_column)
        entries = []
        for row in self._rows:
            name, reason = self._name(row), reasons.get(row.line, "")
            if row.line in self._choices.leave_out:
                reason = "you left it out"
            elif row.line in self._choices.keep:
                reason = ""
            group = "" if group_column is None else row.cell(group_column)
            left_out = reason or ("" if name else "it has no name")
            entries.append(Entry(row, name, self._choices.group or group, left_out))
        if all(entry.left_out for entry in entries):
            self._doubts.append("There are no names in the chosen columns.")
        heading, columns = self._heading, self._columns
        return ClassList(self._sheet, entries, heading, columns, group_column, self._doubts)

    def _find_heading(self) -> Row | None:
        """The row with the most known headings. Below several names, `Child` is a surname."""
        named = {bare(word) for word in self._choices.columns if not word.isdecimal()}
        best, most, people = None, 0, 0
        for row in self._rows[:_HEADING_WITHIN]:
            kinds = [
                "whole" if bare(cell) in named else kind_of(cell) for cell in row.cells if cell
            ]
            known = sum(map(bool, kinds))
            is_likelier_a_person = known == 1 and people > (0 if len(kinds) == 2 else 2)
            if set(kinds) & set(NAME_KINDS) and known > most and not is_likelier_a_person:
                best, most = row, known
            people += not known and len(kinds) == self._width and _is_wordy(row.cells[0])
        return best

    def _is_preamble(self, row: Row) -> bool:
        heading = self._heading
        return heading is not None and (row.line <= heading.line or row.cells == heading.cells)

    def _column(self, word: str) -> int:
        if word.isdecimal() and len(word) < 5 and 0 < int(word) <= self._width:
            return int(word) - 1
        headings = [*map(bare, self._heading.cells)] if self._heading else []
        if headings.count(bare(word)) != 1:
            cells = (self._heading or self._rows[0]).cells[:12]
            listed = ", ".join(f"{n} ({cell:.20})" for n, cell in enumerate(cells, start=1) if cell)
            raise BadList(f"{word!r:.40} doesn't name one column; there are {plain(listed)}")
        return headings.index(bare(word))

    def _headed(self, kind: str | None) -> list[int]:
        """The columns with this kind of heading, unless they are empty."""
        heading = self._heading or Row(0, [])
        columns = (it for it in range(self._width) if kind_of(heading.cell(it)) == kind)
        return [it for it in columns if any(row.cell(it) for row in self._body)]

    def _name_columns(self) -> list[int]:
        first, middle, whole, last = map(self._headed, NAME_KINDS)
        if first and last:
            whole = []
        found = [*first[:1], *middle[:1], *whole[:1], *last[:2]]
        unknown = [it for it in self._headed(None) if self._mostly(it, _is_wordy)]
        if not found:
            return self._guess_columns(unknown)
        is_partial = len(found) < 2 and not (whole and self._mostly(whole[0], _has_words))
        if self._sheet.reads_as_prose and unknown == [1] and not self._heading_of(1):
            return [1, 0]  # one heading over `Brook, Ada`
        if found == last:
            self._doubts.append("The list seems to have last names alone.")
        elif max(len(first), len(whole), len(last) - 1) > 1 or (is_partial and unknown):
            self._doubts.append("More than one column may hold the names.")
        return found

    def _guess_columns(self, wordy: list[int]) -> list[int]:
        if self._heading:
            self._doubts.append("The column that should have the names is empty.")
        if self._sheet.reads_as_prose and wordy == [0, 1]:
            return [1, 0]  # as in `Brook, Ada`
        is_whole = wordy and self._mostly(wordy[0], _has_words)
        return wordy[: 1 if is_whole else 2] or [0]

    def _heading_of(self, column: int) -> str:
        return self._heading.cell(column) if self._heading else ""

    def _mostly(self, column: int, holds: Callable[[str], bool]) -> bool:
        return 2 * sum(holds(row.cell(column)) for row in self._body) > len(self._body)

    def _group_column(self) -> int | None:
        chosen = self._choices.group_column
        if chosen == "" or self._choices.group:
            return None
        return self._column(chosen) if chosen else next(iter(self._headed("group")), None)

    def _name(self, row: Row) -> str:
        parts = []
        for cell in filter(None, map(row.cell, self._columns)):
            if cell.count("\n") > 1:
                raise BadList(f"a name runs on to line {row.line}; is a quotation mark missing?")
            last, _, first = _BULLET.sub("", cell).partition(",")
            parts.append(name_from(f"{first} {last}"))
        if len(parts) == 2 and is_han("".join(parts)):
            is_family_name_last = kind_of(self._heading_of(self._columns[-1])) == "last"
            return "".join(reversed(parts) if is_family_name_last else parts)
        return "-".join(filter(None, parts))

    def _rows_to_leave_out(self, group_column: int | None) -> dict[int, str]:
        """By line, the reason. Each row that is unlike the others raises a doubt."""
        reasons = {row.line: "it is a heading" for row in self._rows if self._is_preamble(row)}
        usual = self._usual_shape()
        if not (self._heading and all(map(self._heading_of, self._columns))):
            self._doubts.append("No heading is known, so check the columns and the first row.")
        seen: dict[tuple[str, ...], int] = {}
        for row in self._rows:
            is_decided = row.line in self._choices.leave_out or row.line in self._choices.keep
            oddity, leave_out = self._oddity(row, usual)
            if row.line in reasons:
                is_above = self._heading is not None and row.line < self._heading.line
                oddity, leave_out = "is above the heading" * (is_above and not oddity), True
            elif (twin := seen.setdefault(tuple(row.cells), row.line)) != row.line:
                # Two pupils may share a name, but hardly an address or a birthday as well.
                others = {*range(self._width)} - {*self._columns, group_column}
                oddity, leave_out = f"is the same as line {twin}", any(map(row.cell, others))
            if oddity and leave_out:
                reasons[row.line] = f"it {oddity}"
            if oddity and not is_decided:
                self._doubts.append(f"Line {row.line} {oddity}{', and is left out' * leave_out}.")
        return reasons

    def _shape(self, row: Row) -> list[str]:
        return [
            _sort_of(row.cell(column), is_name=column in self._columns)
            for column in range(self._width)
        ]

    def _usual_shape(self) -> list[str]:
        shapes = [self._shape(row) for row in self._body if self._name(row)]
        counts = [Counter(column) for column in zip(*shapes, strict=True)]
        return [max(it, key=lambda sort: (it[sort], sort == "words", bool(sort))) for it in counts]

    def _oddity(self, row: Row, usual: Sequence[str]) -> tuple[str, bool]:
        """How a row differs from most, and whether by so much that it is probably nobody."""
        if not self._name(row):
            return "has no name", True
        shape = self._shape(row)
        odd = [column for column, sort in enumerate(usual) if shape[column] != sort]
        in_name = [shape[column] for column in odd if column in self._columns]
        has_heading_word = row in self._rows[:2] and kind_of(row.cells[0])
        if self._heading is None and (has_heading_word or (odd and row is self._rows[0])):
            return "looks like a heading", True
        if {"caption", "figures"} & {*in_name} or len(odd) > 2 - bool(in_name):
            return "doesn't look like a person", True
        if any(_sort_of(row.cell(it), is_name=True) == "damaged" for it in self._columns):
            return "has signs in its name", False
        return "is unlike the others" * bool(odd), False


def _sort_of(cell: str, *, is_name: bool) -> str:
    if not any(map(str.isalpha, cell)):
        return "figures" * bool(cell)
    if not is_name or _is_wordy(cell):
        return "words"
    return "caption" if re.search(r"[\d:@#]", _BULLET.sub("", cell)) else "damaged"


def _is_wordy(cell: str) -> bool:
    """Whether it could be a name, or a part of one."""
    text = _BULLET.sub("", cell)
    is_spelling = (
        unicodedata.category(c)[0] in "LM" or c in " ,.-_'\u2019`\u00b7\u30fb" for c in text
    )
    return bool(text) and all(is_spelling)


def _has_words(cell: str) -> bool:
    """Whether it could be a whole name."""
    return len(cell.split()) > 1 or (len(cell) > 1 and is_han(cell))
