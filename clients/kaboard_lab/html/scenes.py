"""Draws a game's scene as HTML that needs no script."""

import base64
from importlib import resources
from xml.etree.ElementTree import Element

from kaboard import Game
from kaboard.api import Cell, Grid, Hand, Panel, Scene
from kaboard_lab.html.markup import Node, tag


def scene_style() -> str:
    return resources.files(__package__).joinpath("scenes.css").read_text(encoding="utf-8")


def scene_element(game: Game, scene: Scene) -> Element:
    """The board, or the panels of a game that has none, and any cards."""
    parts = [_grid(game, scene.grid)] if scene.grid else [*map(_panel, scene.panels)]
    return tag("div", *parts, *(_hand(game, hand) for hand in scene.hands if hand.cards))


def _hand(game: Game, hand: Hand) -> Element:
    cards = (
        tag("span", _face(game, card.picture, card.text or card.name), class_=f"card {card.role}")
        for card in hand.cards
    )
    return tag("div", tag("b", hand.title), *cards, class_="hand")


def _panel(panel: Panel) -> Element:
    items = (tag("li", f"{item.label}: {item.value}") for item in panel.items)
    return tag("ul", tag("li", tag("b", panel.title)), *items)


def _grid(game: Game, grid: Grid) -> Element:
    cells = [_cell(game, cell) for row in grid.cells for cell in row]
    columns, rows = len(grid.columns), len(grid.rows)
    if grid.shape == "hexagons":  # two tracks to a cell, so that a row can start halfway
        columns = 2 * columns + rows - 1
        for number, cell in enumerate(cells):
            row, column = divmod(number, len(grid.columns))
            cell.set("style", f"grid-area: {row + 1} / {2 * column + row + 1} / auto / span 2")
    style = f"--columns: {columns}; --boxes-across: {columns // 2}; --boxes-down: {rows // 2}"
    return tag("div", *cells, class_="board", data_shape=grid.shape, style=style)


def _cell(game: Game, cell: Cell) -> Element:
    spots: dict[str, list[Element]] = {}
    for mark in cell.marks:
        face = _face(game, mark.picture, mark.text)
        spots.setdefault(mark.spot, []).append(tag("span", face, class_=f"face {mark.role}"))
    return tag(
        "div",
        tag("span", _face(game, cell.picture, cell.text), class_=f"face {cell.role}"),
        *(tag("span", *marks, class_=f"spot at-{spot}") for spot, marks in spots.items()),
        class_=f"cell on-{cell.ground}{' filled' * bool(cell.text)}",
        title=f"{cell.name} {cell.label}",
    )


def _face(game: Game, picture: str, text: str) -> Node:
    if picture not in game.pictures:
        return text
    # As an image, a plugin's SVG can run no script and fetch nothing.
    data = base64.b64encode(game.pictures[picture].encode()).decode()
    return tag("img", src=f"data:image/svg+xml;base64,{data}", alt=text)
