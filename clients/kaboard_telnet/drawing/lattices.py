"""Grids whose cells stand close together, so that lines and brackets share the gaps between."""

from collections.abc import Iterator
from itertools import pairwise

from wcwidth import ljust

from kaboard.records.text import plain
from kaboard_telnet.drawing.cells import BRACKETS, present_cells, row_labels, sign
from kaboard_telnet.drawing.layout import Data, paint, widest

_STROKES: dict[tuple[float, float], str] = {(1, 0): "-", (0, 1): "|", (1, 1): "\\", (-1, 1): "/"}


class _Sheet:
    """Rows of slots. Cells go in the odd ones, and the even ones are the gaps."""

    def __init__(self, grid: Data) -> None:
        texts = [cell["text"] for _, _, cell in present_cells(grid)]
        self.slot_width = max(1, widest([plain(text) for text in (*texts, *grid["columns"])]))
        self._slots: dict[int, dict[int, str]] = {}

    def put(self, x: int, y: int, text: str) -> None:
        self._slots.setdefault(y, {})[x] = text

    def at(self, x: int, y: int) -> str:
        return self._slots.get(y, {}).get(x, "")

    def put_cell(self, x: int, y: int, text: str, highlight: str) -> None:
        self.put(x, y, text)
        for gap, bracket in zip((x - 1, x + 1), BRACKETS.get(highlight, ""), strict=False):
            self.put(gap, y, bracket)

    def line(self, y: int) -> str:
        length = max(self._slots.get(y, ()), default=0) + 1
        return "".join(ljust(self.at(x, y), self.slot_width) for x in range(length))


def hexagons(grid: Data, colour: bool) -> list[str]:
    """Each column slants down to the right from its heading."""
    sheet, labels = _Sheet(grid), row_labels(grid)
    top, _, _, left = (*grid["sides"], *["plain"] * 4)[:4]
    for x, heading in enumerate(grid["columns"]):
        sheet.put(2 * x, -1, paint(heading, top, colour))
    for x, y, cell in present_cells(grid):
        sheet.put_cell(2 * x + 1, y, sign(cell, ".", colour), cell["highlight"])
    step = " " * sheet.slot_width
    rows = (
        f"{step * y}{paint(label, left, colour)} {sheet.line(y)}" for y, label in enumerate(labels)
    )
    return [" " * (widest(labels) + 1) + sheet.line(-1), *rows]


def joined_points(grid: Data, colour: bool) -> list[str]:
    """Points stand two rows and four slots apart, which leaves room for any line between."""
    sheet = _Sheet(grid)
    places = {cell["name"]: (x, y) for x, y, cell in present_cells(grid)}
    for line in grid["lines"]:
        for start, end in pairwise(places[name] for name in line if name in places):
            for x, y, stroke in _strokes(start, end):
                sheet.put(x, y, "X" if {sheet.at(x, y), stroke} == {"/", "\\"} else stroke)
    for x, y, cell in present_cells(grid):
        sheet.put_cell(4 * x + 1, 2 * y, sign(cell, "+", colour), cell["highlight"])
    return _framed(grid, sheet, across=4, down=2)


def edges(grid: Data, colour: bool) -> list[str]:
    sheet = _Sheet(grid)
    for x, y, cell in present_cells(grid):
        is_edge, is_corner = (x + y) % 2 == 1, x % 2 == y % 2 == 0
        if is_edge and cell["text"]:
            cell = cell | {"text": "-" if x % 2 else "|"}
            for gap in (2 * x, 2 * x + 2) if x % 2 else ():
                sheet.put(gap, y, sign(cell, "", colour))
        blank = "." if is_edge else "+" if is_corner else " "
        sheet.put_cell(2 * x + 1, y, sign(cell, blank, colour), cell["highlight"])
    return _framed(grid, sheet, across=2, down=1)


def _strokes(one: tuple[int, int], other: tuple[int, int]) -> Iterator[tuple[int, int, str]]:
    (x, y), (end_x, end_y) = sorted((one, other), key=lambda place: place[::-1])
    length = max(abs(end_x - x), end_y - y, 1)
    across, down = (end_x - x) / length, (end_y - y) / length
    if stroke := _STROKES.get((across, down)):
        for step in range(1, 4 * length) if stroke == "-" else range(2, 4 * length, 2):
            yield 4 * x + 1 + int(across * step), 2 * y + int(down * step / 2), stroke


def _framed(grid: Data, sheet: _Sheet, across: int, down: int) -> list[str]:
    for x, heading in enumerate(grid["columns"]):
        sheet.put(across * x + 1, -1, plain(heading))
    labels = {down * y: label for y, label in enumerate(row_labels(grid))}
    margin = " " * widest(list(labels.values()))
    rows = range(-1, max(labels, default=0) + 1)
    return [f"{labels.get(y, margin)} {sheet.line(y)}" for y in rows]
