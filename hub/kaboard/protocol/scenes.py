"""Scenes as they go over the wire: in full, or in the lean form that `docs/protocol.md` gives."""

import functools
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import msgspec

from kaboard.api import Cell, Choice, Grid, Item, Scene
from kaboard.protocol.messages import SceneMap
from kaboard.protocol.packing import pack, packed

Form = Literal["full", "lean"]

CELL_CACHE_BYTES = 4 * 1024 * 1024
_BYTES_PER_ENTRY = 500
"""What a cached cell costs besides its packed forms."""


class _PackedCell(NamedTuple):
    full: Cell
    look: bytes
    """The lean form, which has no name."""
    original: Cell
    """Kept so that its `id` can't pass to another."""


class _PackedCells(dict[int, _PackedCell]):
    """By `id`: equal cells are mostly one object, and hashing one would cost as much as packing."""

    size = 0

    def rows(self, grid: Grid) -> list[list[_PackedCell]]:
        known = self.get
        return [[known(id(cell)) or self._pack(cell) for cell in row] for row in grid.cells]

    def _pack(self, cell: Cell) -> _PackedCell:
        look = pack({key: value for key, value in vars(cell).items() if value and key != "name"})
        forms = _PackedCell(packed(cell), look, cell)
        if type(cell.marks) is tuple:  # a list could still change
            if self.size > CELL_CACHE_BYTES:
                self.clear()
                self.size = 0
            self[id(cell)] = forms
            self.size += _BYTES_PER_ENTRY + 2 * len(look)
        return forms


_cells = _PackedCells()


def packed_scene(scene: Scene, form: Form, *, may_move: bool) -> msgspec.Raw:
    """Without `may_move`, all that is for choosing a move is left out."""
    fields = vars(scene) | ({} if may_move else {"choices": (), "advice": "", "shortcuts": ()})
    if form == "lean":
        return msgspec.Raw(pack(_lean(fields)))
    if grid := scene.grid:
        fields["grid"] = vars(grid) | {
            "cells": [[c.full for c in row] for row in _cells.rows(grid)]
        }
    return msgspec.Raw(pack(fields))


def scene_map(scene: Scene) -> SceneMap:
    """The full form, as a client gets it."""
    return msgspec.msgpack.decode(pack(scene), type=dict)


def _lean(fields: dict[str, Any]) -> dict[str, Any]:
    lean = {
        "grid": fields["grid"] and _lean_grid(fields["grid"]),
        "panels": [vars(panel) | {"items": _items(panel.items)} for panel in fields["panels"]],
        "legend": _items(fields["legend"]),
        "choices": _lean_choices(fields["choices"]),
    }
    return _without_empties(fields | lean)


def _lean_grid(grid: Grid) -> dict[str, Any]:
    looks: dict[bytes, int] = {}
    cells = [[looks.setdefault(c.look, len(looks)) for c in row] for row in _cells.rows(grid)]
    names = [[cell.name for cell in row] for row in grid.cells]
    is_usual = names == _usual_names(tuple(grid.columns), tuple(grid.rows))
    lean = {"looks": [*map(msgspec.Raw, looks)], "names": None if is_usual else names}
    return _without_empties(vars(grid) | lean) | {"cells": cells}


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
