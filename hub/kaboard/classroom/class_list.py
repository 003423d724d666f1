"""Finds the people in a class list, and gives each a name to play under.

A name depends on that person's own row alone, unless two rows are alike. So a list that is read
again, sorted another way or with a pupil added, gives everyone the name that they had.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from kaboard.api import KaboardError
from kaboard.classroom.sheet import BadList, Row, decode, read_rows
from kaboard.core.people.names import MAX_NAME_LENGTH, RESERVED, checked_name, name_key
from kaboard.records.text import plain

MAX_PEOPLE = 1000

_HEADINGS = {
    "first": "first firstname firstnames given givenname givennames forename forenames vorname "
    "christianname legalforename prenom voornaam imie jmeno fornamn fornavn имя 名",
    "last": "last lastname surname surnames family familyname secondname legalsurname nachname "
    "familienname apellido apellidos cognome sobrenome achternaam nazwisko prijmeni efternamn "
    "nomdefamille фамилия 姓",
    "whole": "name names fullname student students pupil pupils child children learner player "
    "players member members participant participants nom nombre nome naam navn namn schuler "
    "schulerin eleve eleves alumno alumnos leerling фио ученик 姓名 名前 氏名 이름",
    "login": "username user login nickname nick screenname displayname",
    "other": "no nr number id email mail emailaddress class form group grade year age dob born "
    "dateofbirth birthday gender sex house notes teacher parent guardian phone klasse classe",
}
_KIND_OF = {word: kind for kind, words in _HEADINGS.items() for word in words.split()}
_CAPTION = re.compile(
    r"^#|:|\b(class|year|grade|form|room|period|club|school|list|roster|register|term|total|"
    r"printed|exported|pupils|students|klasse|classe|clase|класс)\b",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^(\d{1,4}[.)]\s*|\d{1,4} (?=\D)|[-*\u2022] )")
_HEADER_WITHIN = 20


class ClassList(NamedTuple):
    names: list[str]
    notes: list[str]
    """What was guessed or left out, for the teacher to check."""


def read_class_list(data: bytes, column: str = "", encoding: str | None = None) -> ClassList:
    """`column` has the headings or numbers of the columns that make a name, between commas."""
    text, guessed = decode(data, encoding)
    rows = read_rows(text)
    if len(rows) == 1 and len(rows[0].cells) > 2 and not column and not _is_header(rows[0]):
        rows = [Row(place, [cell]) for place, cell in enumerate(rows[0].cells, start=1) if cell]
    wanted = [word.strip() for word in column.split(",") if word.strip()]
    header = _find_header(rows, wanted)
    below = [r for r in rows if not header or (r.line > header.line and r.cells != header.cells)]
    body = [row for row in below if not _is_caption(row)]
    if len(body) > MAX_PEOPLE:
        raise BadList(f"a class list can have up to {MAX_PEOPLE:,} people")
    if not body:
        raise BadList("there are no names in the list")
    if header and len(header.cells) == 1 and _could_be_names([row.cell(1) for row in body]):
        # One heading over two cells: these are "Last, First", with no quotation marks.
        body = [Row(row.line, [",".join(row.cells[:2])]) for row in body]
    columns = [_column(word, header, body) for word in wanted] or _name_columns(header, body)
    people = {row.line: _words(row, columns) for row in body}
    left_out = [row for row in below if not people.get(row.line)]
    notes = [f"Line {row.line} has no name, and was left out: {_shown(row)}" for row in left_out]
    if guessed:
        notes.append(f"The list was read as {guessed}. If a name looks wrong, save it as UTF-8.")
    if not any(people.values()):
        raise BadList(f"there are no names in that column; {_menu(header, body)}")
    return ClassList(_distinct_names([words for words in people.values() if words]), notes)


def _heading(cell: str) -> str:
    bare = re.sub(r"\([^()]*\)|['\u2019]s\b", "", unicodedata.normalize("NFD", cell.casefold()))
    return unicodedata.normalize("NFC", "".join(c for c in bare if c.isalnum()))


def _kind(cell: str) -> str | None:
    heading = _heading(cell)
    of_pupil = re.sub(r"^(student|pupil|child|player)s?|of(student|pupil|child)s?$", "", heading)
    return _KIND_OF.get(heading) or _KIND_OF.get(of_pupil)


def _is_header(row: Row) -> bool:
    return any(_kind(cell) for cell in row.cells)


def _find_header(rows: Sequence[Row], wanted: Iterable[str]) -> Row | None:
    """The row with the most headings. Under a list of names, `Child` is somebody's surname."""
    asked_for = {_heading(word) for word in wanted if not word.isdecimal()}
    widest = max((sum(map(bool, row.cells)) for row in rows), default=0)
    best, most, names_began = None, 0.0, False
    for row in rows[:_HEADER_WITHIN]:
        filled = [cell for cell in row.cells if cell]
        kinds = ["whole" if _heading(cell) in asked_for else _kind(cell) for cell in filled]
        score = sum(0.6 if kind == "other" else 1 for kind in kinds if kind)
        is_full = len(filled) == widest
        is_likely = score > 1 or all(kinds) if names_began else score >= 1 or is_full
        if score > most and is_likely:
            best, most = row, score
        names_began |= is_full and not score and not _CAPTION.search(filled[0])
    return best


def _is_caption(row: Row) -> bool:
    """A title, a total or a comment."""
    filled = [cell for cell in row.cells if cell]
    rest_is_figures = not any(c.isalpha() for cell in filled[1:] for c in cell)
    return filled[0].startswith("# ") or (bool(_CAPTION.search(filled[0])) and rest_is_figures)


def _name_columns(header: Row | None, body: Sequence[Row]) -> list[int]:
    found: dict[str | None, list[int]] = {}
    for column, cells in sorted(_filled_columns(body).items()):
        kind = _kind(header.cell(column)) if header else None
        if any(c.isalpha() for cell in cells for c in cell) and (kind or _could_be_names(cells)):
            found.setdefault(kind, []).append(column)
    first, last, whole, login = (found.get(k, []) for k in ("first", "last", "whole", "login"))
    # Beside a first or a last name, a column called Name holds the other one.
    parts = [first, last] if first and last else [part for part in (first, whole, last) if part]
    readings = [reading for reading in (parts, [login]) if any(reading)]
    if not readings:
        only_column = all(not any(row.cells[1:]) for row in body)
        readings = [[[0] if only_column else found.get(None, [])]]
    if len(readings) > 1 or any(len(part) != 1 for part in readings[0]):
        raise BadList(f"which column has the names? Choose one (--column): {_menu(header, body)}")
    return [part[0] for part in readings[0]]


def _filled_columns(body: Sequence[Row]) -> dict[int, list[str]]:
    columns: dict[int, list[str]] = {}
    for row in body:
        for column, cell in enumerate(row.cells):
            if cell:
                columns.setdefault(column, []).append(cell)
    return columns


def _could_be_names(cells: Sequence[str]) -> bool:
    wordy = [cell for cell in cells if len(cell) > 1 and not re.search(r"[\d@]", cell)]
    return 2 * len(wordy) > len(cells) and (len(set(cells)) > 1 or len(cells) < 3)


def _column(word: str, header: Row | None, body: Sequence[Row]) -> int:
    if word.isdecimal() and len(word) < 5 and 0 < int(word) <= max(len(r.cells) for r in body):
        return int(word) - 1
    headings = [_heading(cell) for cell in header.cells] if header else []
    if headings.count(_heading(word)) != 1:
        raise BadList(f"{word!r:.40} doesn't name one column; {_menu(header, body)}")
    return headings.index(_heading(word))


def _menu(header: Row | None, body: Sequence[Row]) -> str:
    cells = (header or body[0]).cells[:12]
    listed = ", ".join(f"{n} ({cell:.20})" for n, cell in enumerate(cells, start=1) if cell)
    return f"there are {plain(listed)}. For a first and a last name give both, as in 1,2"


def _shown(row: Row) -> str:
    return plain(", ".join(cell for cell in row.cells if cell)[:60])


def _words(row: Row, columns: Iterable[int]) -> list[str]:
    """The words of a person's name, with the first name first."""
    words = []
    for column in columns:
        cell = row.cell(column)
        if cell.count("\n") > 1:
            raise BadList(f"a name runs on to line {row.line}; is a quotation mark missing?")
        last, _, first = _BULLET.sub("", cell).partition(",")
        spelled = re.sub(r"['\u2019`]", "", f"{first} {last}")
        kept = (c if c in "_-" or unicodedata.category(c)[0] in "LMN" else " " for c in spelled)
        words += [word for word in "".join(kept).split() if word.strip("-_")]
    return words


def _distinct_names(people: Sequence[Sequence[str]]) -> list[str]:
    wished = [_fitted(words, MAX_NAME_LENGTH) for words in people]
    listed, taken, names = set(map(name_key, wished)), set(RESERVED), []
    for words, name in zip(people, wished, strict=True):
        if name_key(name) in taken:
            numbered = (f"{_fitted(words, MAX_NAME_LENGTH - 5)}-{n}" for n in count(2))
            name = next(
                n for n in numbered if name_key(n) not in taken and name_key(n) not in listed
            )
        taken.add(name_key(name))
        try:
            names.append(checked_name(name))
        except KaboardError as error:
            raise BadList(f"{' '.join(words)!r:.60} can't be made a name: {error}") from None
    return names


def _fitted(words: Sequence[str], length: int) -> str:
    whole = "-".join(words)
    if len(whole) > length and len(words) > 2:
        whole = f"{words[0]}-{words[-1]}"
    return whole[:length].rstrip("-")
