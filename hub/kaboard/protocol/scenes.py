"""Scenes as they go over the wire: in full, or in the lean form that `docs/protocol.md` gives."""

import functools
import itertools
from collections import defaultdict
from collections.abc import Sequence
from operator import attrgetter
from typing import Any, Literal, NamedTuple

import msgspec

from kaboard.api import Cell, Choice, Grid, Item, Scene
from kaboard.protocol.games import SceneMap
from kaboard.protocol.packing import pack, packed

Form = Literal["full", "lean"]

CELL_CACHE_BYTES = 4 * 1024 * 1024
_BYTES_PER_ENTRY = 500
"""What a cached cell costs besides its packed forms."""
# With these, `map` goes through a row of cells without running any Python.
_FULL, _LOOK, _NAME = attrgetter("full"), attrgetter("look"), attrgetter("name")


class _PackedCell(NamedTuple):
    full: Cell
    look: bytes
    """The lean form, which has no name."""
    original: Cell
    """Kept so that its `id` can't pass to another."""


class _PackedCells(dict[int, _PackedCell]):
    """By `id`: equal cells are mostly one object, and hashing one would cost as much as packing."""

    size = 0
    changeable = 0
    """How many were not kept, since they hold a list."""

    def rows(self, grid: Grid) -> list[list[_PackedCell]]:
        try:
            return [[*map(self.__getitem__, map(id, row))] for row in grid.cells]
        except KeyError:
            return [[self.get(id(cell)) or self._pack(cell) for cell in row] for row in grid.cells]

    def _pack(self, cell: Cell) -> _PackedCell:
        look = pack({key: value for key, value in vars(cell).items() if value and key != "name"})
        forms = _PackedCell(packed(cell), look, cell)
        if type(cell.marks) is tuple:
            if self.size > CELL_CACHE_BYTES:
                self.clear()
                self.size = 0
            self[id(cell)] = forms
            self.size += _BYTES_PER_ENTRY + 2 * len(look)
        else:
            self.changeable += 1
        return forms


class _LastGrid:
    """Each seat's scene is made in turn, and in most games their grids are equal."""

    def __init__(self) -> None:
        self._contents: object = None
        self._packed = msgspec.Raw()

    def packed(self, grid: Grid, form: Form) -> msgspec.Raw:
        frame = vars(grid) | {"cells": None}
        contents = form, pack(frame), [*map(tuple, grid.cells)]
        if contents != self._contents:
            changeable = _cells.changeable
            rows = _cells.rows(grid)
            if form == "lean":
                frame = _without_empties(frame) | _lean_cells(grid, rows)
            else:
                frame["cells"] = [[*map(_FULL, row)] for row in rows]
            self._packed = msgspec.Raw(pack(frame))
            self._contents = contents if changeable == _cells.changeable else None
        return self._packed


_cells, _last_grid = _PackedCells(), _LastGrid()


def packed_scene(scene: Scene, form: Form, *, may_move: bool) -> msgspec.Raw:
    """Without `may_move`, all that is for choosing a move is left out."""
    fields = vars(scene) | ({} if may_move else {"choices": (), "advice": "", "shortcuts": ()})
    if scene.grid:
        fields["grid"] = _last_grid.packed(scene.grid, form)
    return msgspec.Raw(pack(_lean(fields) if form == "lean" else fields))


def scene_map(scene: Scene) -> SceneMap:
    """The full form, as a client gets it."""
    return msgspec.msgpack.decode(pack(scene), type=dict)


def _lean(fields: dict[str, Any]) -> dict[str, Any]:
    lean = {
        "panels": [vars(panel) | {"items": _items(panel.items)} for panel in fields["panels"]],
        "legend": _items(fields["legend"]),
        "choices": _lean_choices(fields["choices"]),
    }
    return _without_empties(fields | lean)


def _lean_cells(grid: Grid, rows: list[list[_PackedCell]]) -> dict[str, Any]:
    looks: dict[bytes, int] = defaultdict(itertools.count().__next__)
    cells = [[*map(looks.__getitem__, map(_LOOK, row))] for row in rows]
    lean = {"cells": cells, "looks": [*map(msgspec.Raw, looks)]}
    names = [[*map(_NAME, row)] for row in grid.cells]
    is_usual = names == _usual_names(tuple(grid.columns), tuple(grid.rows))
    return lean if is_usual else lean | {"names": names}


@functools.lru_cache(maxsize=64)
def _usual_names(columns: tuple[str, ...], rows: tuple[str, ...]) -> list[list[str]]:
    return [[f"{column}{row}" for column in columns] for row in rows]


def _lean_choices(choices: Sequence[Choice]) -> list[object]:
    return [
        (choice.move, choice.preview == itself or choice.preview)
        if choice.taps == (itself := (choice.move,)) and not choice.confirm
        else choice
        for choice in choices
    ]


def _items(items: Sequence[Item]) -> list[dict[str, Any]]:
    return [_without_empties(vars(item)) for item in items]


def _without_empties(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}
