"""How the games with two colours of disc are drawn and encoded.

A move changes few cells, so each cell and row is made once and shared by the scenes that show it.
"""

import functools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from kaboard.api import Cell, Encoding, Grid, Item, Role, View
from kaboard_openspiel.classic import EMPTY, ROLES

DISCS = "xo"
STAR = "+"
PASS = "pass"

Waves = Sequence[Sequence[str]]
"""The disc that was added, then those that were turned or taken."""


def picture(shapes: str) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40">{shapes}</svg>'


def disc(fill: str, rim: str) -> str:
    return f'<circle cx="20" cy="20" r="19" fill="{fill}" stroke="{rim}" stroke-width="1.5"/>'


BLACK_AND_WHITE = {"black": disc("#1c1c22", "#777"), "white": disc("#fff", "#555")}


def disc_faces(colours: Sequence[str]) -> dict[str, Cell]:
    """The faces of an empty cell and of each seat's disc. A colour is also a picture's name."""
    return {EMPTY: Cell("", label="empty")} | {
        letter: Cell("", letter, colour, role, picture=colour)
        for letter, colour, role in zip(DISCS, colours, ROLES, strict=True)
    }


@dataclass(frozen=True, eq=False)
class Layout:
    """Draws a board that is given as one string for each row, from the top."""

    columns: tuple[str, ...]
    rows: tuple[str, ...]
    ground: Role
    faces: Mapping[str, Cell]
    """How each letter of a board looks, as a cell with no name or ground."""
    stars: frozenset[str] = frozenset()
    """The cells that have the face of `STAR` while they are empty."""
    shape: Literal["squares", "points"] = "squares"

    def letter(self, board: Sequence[str], name: str) -> str:
        row, column = self._places[name]
        return board[row][column]

    def redrawn(self, board: Sequence[str], letters: Mapping[str, str]) -> list[str]:
        """The board with other letters on these cells."""
        rows = [list(row) for row in board]
        for name, letter in letters.items():
            row, column = self._places[name]
            rows[row][column] = letter
        return ["".join(row) for row in rows]

    def waves(self, before: Sequence[str], after: Sequence[str]) -> Waves:
        added: list[str] = []
        others: list[str] = []
        for row, old_row, new_row in zip(self.rows, before, after, strict=True):
            if old_row != new_row:
                for column, old, new in zip(self.columns, old_row, new_row, strict=True):
                    if old != new:
                        (added if old == EMPTY else others).append(column + row)
        return [wave for wave in (added, others) if wave]

    def grid(self, board: Sequence[str], waves: Waves) -> Grid:
        cells = [_row(self, row, letters) for row, letters in zip(self.rows, board, strict=True)]
        added, *turned = waves or [[]]
        for name in set(added).union(*turned):
            row, column = self._places[name]
            if (cell := cells[row][column]).role in ROLES:
                lit = replace(cell, highlight="last" if name in added else "changed")
                cells[row] = (*cells[row][:column], lit, *cells[row][column + 1 :])
        return Grid(self.columns, self.rows, cells, shape=self.shape)

    def legend(self, names: Sequence[str]) -> list[Item]:
        faces = zip((self.faces[letter] for letter in DISCS), names, strict=True)
        return [Item(f.text, f"{name} ({f.label})", f.role, [f.picture]) for f, name in faces]

    def key(self, letters: str) -> list[Item]:
        """What further letters mean, for the legend."""
        faces = (self.faces[letter] for letter in letters)
        return [Item(f.text, f.label, f.role, [f.picture], highlight=f.highlight) for f in faces]

    def encoding(self, moves: Iterable[str]) -> Encoding:
        """Two planes: the seat's own discs, then the other's."""
        return Encoding(tuple(moves), (2, len(self.rows), len(self.columns)), _observe)

    @functools.cached_property
    def _places(self) -> dict[str, tuple[int, int]]:
        columns = list(enumerate(self.columns))
        return {name + row: (y, x) for y, row in enumerate(self.rows) for x, name in columns}


@functools.lru_cache(maxsize=4096)
def _row(layout: Layout, row: str, letters: str) -> tuple[Cell, ...]:
    places = zip(layout.columns, letters, strict=True)
    return tuple(_cell(layout, column + row, letter) for column, letter in places)


@functools.cache
def _cell(layout: Layout, name: str, letter: str) -> Cell:
    face = layout.faces[STAR if letter == EMPTY and name in layout.stars else letter]
    return replace(face, name=name, ground=layout.ground)


def _observe(view: View, seat: int) -> list[float]:
    board = "".join(view["board"])
    return [float(each == wanted) for wanted in (DISCS[seat], DISCS[1 - seat]) for each in board]
