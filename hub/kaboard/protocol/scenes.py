"""Scenes as they go over the wire: in full, or in the lean form that `docs/protocol.md` gives."""

import functools
import itertools
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Raw
from msgspec.structs import asdict

from kaboard.api import Cell, Choice, Grid, Item, Scene
from kaboard.protocol.games import SceneMap
from kaboard.protocol.packing import pack

Form = Literal["full", "lean"]

_NOTHING_TO_CHOOSE = {"choices": (), "advice": "", "shortcuts": ()}
_LOOKS_KEPT = 16_384


class PackedScene(NamedTuple):
    for_mover: Raw
    for_others: Raw
    """With nothing that is for choosing a move."""


def packed_scene(scene: Scene, form: Form) -> PackedScene:
    """The grid is most of the work, and is packed once for both versions."""
    shared = asdict(scene)
    choosing = {name: shared.pop(name) for name in _NOTHING_TO_CHOOSE}
    if form == "lean":
        shared = _lean(scene, shared)
        choosing = _without_empties(choosing | {"choices": _lean_choices(scene.choices)})
    else:
        shared |= {"grid": Raw(pack(scene.grid)), **_NOTHING_TO_CHOOSE}
    for_others = Raw(pack(shared))
    offers_any = any(choosing.values())
    return PackedScene(Raw(pack(shared | choosing)) if offers_any else for_others, for_others)


def scene_map(scene: Scene) -> SceneMap:
    """The full form, as a client gets it."""
    return msgspec.msgpack.decode(pack(scene), type=dict)


def _lean(scene: Scene, fields: dict[str, Any]) -> dict[str, Any]:
    fields["grid"] = scene.grid and Raw(pack(_lean_grid(scene.grid)))
    fields["panels"] = [{"title": it.title, "items": _lean_items(it.items)} for it in scene.panels]
    fields["legend"] = _lean_items(scene.legend)
    return _without_empties(fields)


def _lean_grid(grid: Grid) -> dict[str, Any]:
    lean = _without_empties(asdict(grid))
    numbers: dict[bytes, int] = defaultdict(itertools.count().__next__)
    number_of, look_of = numbers.__getitem__, _looks.__getitem__
    try:
        lean["cells"] = [[*map(number_of, map(look_of, row))] for row in grid.cells]
    except TypeError:  # a cell with a list of marks can't be hashed
        lean["cells"] = [[*map(number_of, map(_look, row))] for row in grid.cells]
    lean["looks"] = [*map(Raw, numbers)]
    names = [[cell.name for cell in row] for row in grid.cells]
    if names != _usual_names(tuple(grid.columns), tuple(grid.rows)):
        lean["names"] = names
    return lean


def _look(cell: Cell) -> bytes:
    return pack(_without_empties(asdict(cell) | {"name": ""}))


class _Looks(dict[Cell, bytes]):
    """`_look`, remembered, since a move changes few cells. `lru_cache` is slower."""

    def __missing__(self, cell: Cell) -> bytes:
        if len(self) >= _LOOKS_KEPT:
            self.clear()
        look = self[cell] = _look(cell)
        return look


_looks = _Looks()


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


def _lean_items(items: Sequence[Item]) -> list[dict[str, Any]]:
    return [*map(_without_empties, map(asdict, items))]


def _without_empties(fields: dict[str, Any]) -> dict[str, Any]:
    return dict(itertools.compress(fields.items(), fields.values()))
