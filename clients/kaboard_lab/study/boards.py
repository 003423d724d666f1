"""Draws the position after a start, from the game's own scene."""

import base64
from collections.abc import Sequence
from random import Random
from xml.etree.ElementTree import Element

from kaboard import Game
from kaboard.api import Cell, Grid, Options, Panel
from kaboard.history import History
from kaboard_lab.study.markup import Node, tag


def draw_start(game: Game, options: Options, moves: Sequence[str]) -> Element:
    history = History(game.setup(options))
    for move in moves:
        history = history.play(move)
    history = history.play_chance(Random(0))  # a scene is never asked for while chance is due
    names = [f"seat {seat}" for seat in range(sum(map(len, game.teams(options))))]
    if not game.has_secrets:
        return _scene(game, history, None, names)
    views = (
        tag("div", tag("h4", f"As {name} sees it"), _scene(game, history, seat, names))
        for seat, name in enumerate(names)
    )
    return tag("div", *views)


def _scene(game: Game, history: History, seat: int | None, names: Sequence[str]) -> Element:
    scene = history.scene(seat, names)
    return _grid(game, scene.grid) if scene.grid else tag("div", *map(_panel, scene.panels))


def _panel(panel: Panel) -> Element:
    items = (tag("li", f"{item.label}: {item.value}") for item in panel.items)
    return tag("ul", tag("li", tag("b", panel.title)), *items)


def _grid(game: Game, grid: Grid) -> Element:
    cells = (_cell(game, cell) for row in grid.cells for cell in row)
    return tag("div", *cells, class_="board", style=f"--columns: {len(grid.columns)}")


def _cell(game: Game, cell: Cell) -> Element:
    spots: dict[str, list[Element]] = {}
    for mark in cell.marks:
        face = _face(game, mark.picture, mark.text)
        spots.setdefault(mark.spot, []).append(tag("span", face, class_=f"face {mark.role}"))
    return tag(
        "div",
        tag("span", _face(game, cell.picture, cell.text), class_=f"face {cell.role}"),
        *(tag("span", *marks, class_=f"spot at-{spot}") for spot, marks in spots.items()),
        class_=f"cell on-{cell.ground}",
        title=f"{cell.name} {cell.label}",
    )


def _face(game: Game, picture: str, text: str) -> Node:
    if picture not in game.pictures:
        return text
    # As an image, a plugin's SVG can run no script and fetch nothing.
    data = base64.b64encode(game.pictures[picture].encode()).decode()
    return tag("img", src=f"data:image/svg+xml;base64,{data}", alt=text)
