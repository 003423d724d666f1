"""Promises about scenes."""

import functools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, Literal, get_args, get_origin, get_type_hints

from kaboard.api import Card, Cell, Grid, Scene
from kaboard.records.text import is_plain
from kaboard_kit.contract.moment import Fault, Moment, difference, who

MAX_CAPTION = 4


def scenes_can_be_drawn(moment: Moment) -> None:
    scene = moment.history.scene(moment.rng.choice(moment.viewers), moment.names)
    _check_type(scene, Scene, "scene")
    if scene.grid is not None:
        _check_grid(scene.grid)
        _check_shape(scene.grid)
    _check_cards(scene)
    if scene.seats and len(scene.seats) != len(moment.seats):
        raise Fault(f"scene.seats must have one entry for each of the {len(moment.seats)} seats.")
    for picture in _pictures(scene):
        if picture and picture not in moment.game.pictures:
            raise Fault(f"The scene shows the picture {picture!r}, which is not in Game.pictures.")
    cells = {cell.name for cell in _cells(scene)}
    for names in (*scene.waves, *(choice.preview for choice in scene.choices)):
        if unknown := sorted(set(names) - cells):
            raise Fault(f"A preview or wave names {unknown[0]!r}, which is no cell of the grid.")


def scenes_offer_the_legal_moves(moment: Moment) -> None:
    position = moment.position
    for seat in moment.viewers:
        scene = moment.history.scene(seat, moment.names)
        choices = scene.choices
        _check_shortcuts(moment, seat, scene)
        legal = set(position.legal() if seat == position.to_move else [])
        offered = {choice.move for choice in choices}
        if missing := sorted(legal - offered):
            raise Fault(f"The scene of {who(seat)} has no choice for the move {missing[0]!r}.")
        if extra := sorted(offered - legal):
            raise Fault(f"The scene of {who(seat)} offers {extra[0]!r}, which they can't play.")
        # In sorted order, taps are followed directly by any that they are the start of.
        ways = sorted({(tuple(choice.taps or [choice.move]), choice.move) for choice in choices})
        for (taps, move), (later_taps, later_move) in pairwise(ways):
            if later_taps[: len(taps)] == taps:
                raise Fault(
                    f"The taps {list(taps)} pick {move!r}, "
                    f"so {later_move!r} can't be picked by {list(later_taps)}."
                )


def shared_scenes_are_the_same(moment: Moment) -> None:
    mover = moment.position.to_move
    if not moment.game.same_scene_for_all or mover not in moment.seats:
        return
    for seat in moment.viewers:
        movers, theirs = (
            replace(moment.history.scene(it, moment.names), choices=(), advice="", shortcuts=())
            for it in (mover, seat)
        )
        if movers != theirs:
            raise Fault(
                f"same_scene_for_all is true, but for {who(mover)} and {who(seat)}, "
                f"{difference(movers, theirs, 'scene')}."
            )


def _check_shortcuts(moment: Moment, seat: int | None, scene: Scene) -> None:
    position, cells = moment.position, {cell.name for cell in _cells(scene)}
    for name in scene.shortcuts:
        moves = position.shortcut(name)
        if name not in cells or not moves:
            raise Fault(
                f"The shortcut {name!r} must name a cell, and shortcut() must give its moves."
            )
        reached = position
        for move in moves:
            if reached.to_move != seat or move not in reached.legal():
                raise Fault(f"The shortcut {name!r} has {move!r}, which {who(seat)} can't play.")
            reached = reached.play(move)


def _check_grid(grid: Grid) -> None:
    if [len(row) for row in grid.cells] != [len(grid.columns)] * len(grid.rows):
        raise Fault(
            f"The grid's headings call for {len(grid.rows)} rows of {len(grid.columns)} cells."
        )
    cells = [cell for row in grid.cells for cell in row if cell.ground != "absent"]
    for name, count in Counter(cell.name for cell in cells).items():
        if count > 1:
            raise Fault(f"The grid has {count} cells named {name!r}.")
    for cell in cells:
        if len(cell.text) > (MAX_CAPTION if grid.large else 1):
            raise Fault(f"The text {cell.text!r:.40} is too long for the cell {cell.name}.")
        if any(len(mark.text) != 1 for mark in cell.marks):
            raise Fault(f"The text of each mark on {cell.name} must be one character.")


def _check_shape(grid: Grid) -> None:
    if grid.large and grid.shape != "squares":
        raise Fault(f"Only squares can be large, not {grid.shape}.")
    if len(grid.sides) not in (0, 4):
        raise Fault("grid.sides must have four roles: top, right, bottom and left.")
    places = {cell.name: (x, y) for y, row in enumerate(grid.cells) for x, cell in enumerate(row)}
    for line in grid.lines:
        if len(line) != 2 or not all(name and name in places for name in line):
            raise Fault(f"A line must name two cells of the grid, not {line!r:.60}.")
        across, down = (abs(a - b) for a, b in zip(*map(places.__getitem__, line), strict=True))
        if across and down and across != down:
            raise Fault(f"The line {line!r:.60} must run across, down or at 45 degrees.")


def _check_cards(scene: Scene) -> None:
    names = Counter([cell.name for cell in _cells(scene)] + [card.name for card in _cards(scene)])
    for card in _cards(scene):
        if card.name and names[card.name] > 1:
            raise Fault(f"The scene has {names[card.name]} cards or cells named {card.name!r}.")
        if len(card.text) > MAX_CAPTION:
            raise Fault(f"The text {card.text!r:.40} is too long for a card.")


def _cards(scene: Scene) -> list[Card]:
    return [card for hand in scene.hands for card in hand.cards]


def _cells(scene: Scene) -> list[Cell]:
    return [cell for row in scene.grid.cells for cell in row] if scene.grid else []


def _pictures(scene: Scene) -> Iterator[str]:
    for cell in _cells(scene):
        yield cell.picture
        yield from (mark.picture for mark in cell.marks)
    yield from (card.picture for card in _cards(scene))
    for items in (scene.legend, scene.buttons, *(panel.items for panel in scene.panels)):
        for item in items:
            yield from item.pictures


def _check_type(value: Any, kind: Any, path: str) -> None:
    """Hold a scene to its annotations, since clients in other languages rely on them."""
    origin, arguments = _parts(kind)
    if origin is Literal:
        if value not in arguments:
            raise Fault(f"{path} must be one of {arguments}, not {value!r:.40}.")
    elif origin is Sequence:
        if not isinstance(value, list | tuple):
            raise Fault(f"{path} must be a list or a tuple, not {value!r:.40}.")
        for index, inner in enumerate(value):
            _check_type(inner, arguments[0], f"{path}[{index}]")
    elif arguments:  # `X | None`
        if value is not None:
            _check_type(value, arguments[0], path)
    else:
        _check_instance(value, kind, path)


def _check_instance(value: Any, kind: Any, path: str) -> None:
    if not isinstance(value, kind):
        raise Fault(f"{path} must be of type {kind.__name__}, not {value!r:.40}.")
    if isinstance(value, str) and not is_plain(value):
        raise Fault(f"{path} must be one line with no control characters, not {value!r:.40}.")
    for name, field_kind in _fields(kind).items():
        _check_type(getattr(value, name), field_kind, f"{path}.{name}")


@functools.cache
def _parts(kind: Any) -> tuple[Any, tuple[Any, ...]]:
    return get_origin(kind), get_args(kind)


_fields = functools.cache(get_type_hints)
