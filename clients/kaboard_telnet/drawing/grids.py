"""Grids as text: squares, boxes with room for marks, hexagons, joined points and edges."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from wcwidth import center, clip, ljust, rjust, width

from kaboard.records.text import plain
from kaboard_telnet.drawing.layout import Data, inverted, on_grey, paint, widest

BOX_WIDTH = 9


class _Highlight(NamedTuple):
    brackets: str
    """What stands on either side of a small cell."""
    corner: str
    """What stands in the corner of a large one."""
    meaning: str


_HIGHLIGHTS = {
    "last": _Highlight("[]", "..", "last move"),
    "changed": _Highlight("()", "++", "changed"),
    "danger": _Highlight("!!", "!!", "danger"),
    "winning": _Highlight("<>", "**", "winning"),
    "faded": _Highlight("{}", "~~", "faded"),
    "advised": _Highlight("><", "@@", "advised"),
}
"""All but the last come from a game's scene. The last is for a hint or a review's better move."""
_BRACKETS = {kind: it.brackets for kind, it in _HIGHLIGHTS.items()}
_CORNERS = {kind: it.corner for kind, it in _HIGHLIGHTS.items()}
_SPOTS = (("nw", "n", "ne"), ("w", "c", "e"), ("sw", "s", "se"))
_STROKES: dict[tuple[float, float], str] = {(1, 0): "-", (0, 1): "|", (1, 1): "\\", (-1, 1): "/"}


def draw_grid(grid: Data, colour: bool, zoom: int = 1) -> list[str]:
    """A `zoom` above 1 enlarges a grid of small squares. Other grids have one size."""
    if grid["large"]:
        return _large_grid(grid, colour)
    match grid["shape"]:
        case "hexagons":
            return _hexagons(grid, colour)
        case "edges":
            return _edges(grid, colour)
        case "points" if grid["lines"]:
            return _joined_points(grid, colour)
    return _small_grid(grid, colour, zoom)


def highlight_legend(grid: Data) -> list[Data]:
    """Explains the signs for the highlights that this grid uses."""
    used = {cell["highlight"] for row in grid["cells"] for cell in row}
    return [
        {"label": corner if grid["large"] else " ".join(brackets), "value": meaning, "role": kind}
        for kind, (brackets, corner, meaning) in _HIGHLIGHTS.items()
        if kind in used
    ]


def _small_grid(grid: Data, colour: bool, zoom: int) -> list[str]:
    """Each cell is `zoom` rows high, and about twice as many columns wide, so it looks square."""
    headings = [plain(heading) for heading in grid["columns"]]
    texts = {plain(cell["text"]) for row in grid["cells"] for cell in row}
    size = max(1, widest(headings), widest(list(texts)))
    labels, pad = _row_labels(grid), " " * zoom
    margin = " " * widest(labels)
    lines = [f"{margin} " + "".join(pad + ljust(name, size) + pad for name in headings)]
    has_greys = colour and any(cell["ground"] == "shade" for row in grid["cells"] for cell in row)

    def on_ground(cell: Data, text: str) -> str:
        if has_greys and cell["ground"] != "absent":
            return on_grey(text, is_dark=cell["ground"] == "shade")
        return text

    for label, row in zip(labels, grid["cells"], strict=False):
        blank = "".join(on_ground(cell, " " * size + pad * 2) for cell in row)
        signs = "".join(on_ground(cell, _small_cell(cell, size, colour, zoom)) for cell in row)
        strips = [f"{margin} {blank}"] * zoom
        strips[(zoom - 1) // 2] = f"{label} {signs}"
        lines += strips
    return lines


def _small_cell(cell: Data, size: int, colour: bool, zoom: int) -> str:
    """Where there is room and colour, a piece is a tile of its colour."""
    brackets = _BRACKETS.get(cell["highlight"], "  ")
    if zoom > 1 and colour and cell["text"] and cell["role"] != "plain":
        sign = inverted(paint(f" {ljust(plain(cell['text']), size)} ", cell["role"], colour))
    else:
        sign = ljust(_sign(cell, ".", colour), size)
    return center(brackets[0] + sign + brackets[1], size + 2 * zoom)


def _large_grid(grid: Data, colour: bool) -> list[str]:
    labels = _row_labels(grid)
    margin = " " * widest(labels)
    headings = (center(f" {plain(name)} ", BOX_WIDTH, "_") for name in grid["columns"])
    lines = [f"{margin} {'_'.join(headings)}"]
    for label, row in zip(labels, grid["cells"], strict=False):
        strips = zip(*(_box(cell, colour) for cell in row), strict=True)
        for start, strip in zip((margin, label, margin), strips, strict=False):
            lines.append(f"{start}|{'|'.join(strip)}|")
    return lines


def _box(cell: Data, colour: bool) -> list[str]:
    if cell["ground"] == "absent":
        return ["/" * BOX_WIDTH] * len(_SPOTS)
    at = {spot: "" for spots in _SPOTS for spot in spots}
    at["nw"] = _sign(cell, "", colour)
    for mark in cell["marks"]:
        spot = mark["spot"] if mark["spot"] in at else "c"
        at[spot] += paint(mark["text"], mark["role"], colour)
    at["se"] += paint(_CORNERS.get(cell["highlight"], ""), cell["highlight"], colour)
    return [
        _strip([at[spot] for spot in spots], fill)
        for spots, fill in zip(_SPOTS, "  _", strict=True)
    ]


def _strip(parts: Sequence[str], fill: str) -> str:
    """One line of a box. The middle part moves off centre before it would cover a side."""
    left, middle, right = parts
    latest_start = BOX_WIDTH - width(middle) - width(right)
    start = min((BOX_WIDTH - width(middle) + 1) // 2, latest_start)
    strip = ljust(ljust(left, start, fill) + middle, BOX_WIDTH - width(right), fill) + right
    return strip if width(strip) == BOX_WIDTH else clip(strip, 0, BOX_WIDTH)


class _Sheet:
    """Rows of slots. Cells go in the odd ones, and the even ones are the gaps."""

    def __init__(self, grid: Data) -> None:
        texts = [cell["text"] for _, _, cell in _present_cells(grid)]
        self.slot_width = max(1, widest([plain(text) for text in (*texts, *grid["columns"])]))
        self._slots: dict[int, dict[int, str]] = {}

    def put(self, x: int, y: int, text: str) -> None:
        self._slots.setdefault(y, {})[x] = text

    def at(self, x: int, y: int) -> str:
        return self._slots.get(y, {}).get(x, "")

    def put_cell(self, x: int, y: int, text: str, highlight: str) -> None:
        self.put(x, y, text)
        for gap, bracket in zip((x - 1, x + 1), _BRACKETS.get(highlight, ""), strict=False):
            self.put(gap, y, bracket)

    def line(self, y: int) -> str:
        length = max(self._slots.get(y, ()), default=0) + 1
        return "".join(ljust(self.at(x, y), self.slot_width) for x in range(length))


def _hexagons(grid: Data, colour: bool) -> list[str]:
    """Each column slants down to the right from its heading."""
    sheet, labels = _Sheet(grid), _row_labels(grid)
    top, _, _, left = (*grid["sides"], *["plain"] * 4)[:4]
    for x, heading in enumerate(grid["columns"]):
        sheet.put(2 * x, -1, paint(heading, top, colour))
    for x, y, cell in _present_cells(grid):
        sheet.put_cell(2 * x + 1, y, _sign(cell, ".", colour), cell["highlight"])
    step = " " * sheet.slot_width
    rows = (
        f"{step * y}{paint(label, left, colour)} {sheet.line(y)}" for y, label in enumerate(labels)
    )
    return [" " * (widest(labels) + 1) + sheet.line(-1), *rows]


def _joined_points(grid: Data, colour: bool) -> list[str]:
    """Points stand two rows and four slots apart, which leaves room for any line between."""
    sheet = _Sheet(grid)
    places = {cell["name"]: (x, y) for x, y, cell in _present_cells(grid)}
    for line in grid["lines"]:
        for start, end in pairwise(places[name] for name in line if name in places):
            for x, y, stroke in _strokes(start, end):
                sheet.put(x, y, "X" if {sheet.at(x, y), stroke} == {"/", "\\"} else stroke)
    for x, y, cell in _present_cells(grid):
        sheet.put_cell(4 * x + 1, 2 * y, _sign(cell, "+", colour), cell["highlight"])
    return _framed(grid, sheet, across=4, down=2)


def _edges(grid: Data, colour: bool) -> list[str]:
    sheet = _Sheet(grid)
    for x, y, cell in _present_cells(grid):
        is_edge, is_corner = (x + y) % 2 == 1, x % 2 == y % 2 == 0
        if is_edge and cell["text"]:
            cell = cell | {"text": "-" if x % 2 else "|"}
            for gap in (2 * x, 2 * x + 2) if x % 2 else ():
                sheet.put(gap, y, _sign(cell, "", colour))
        blank = "." if is_edge else "+" if is_corner else " "
        sheet.put_cell(2 * x + 1, y, _sign(cell, blank, colour), cell["highlight"])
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
    labels = {down * y: label for y, label in enumerate(_row_labels(grid))}
    margin = " " * widest(list(labels.values()))
    rows = range(-1, max(labels, default=0) + 1)
    return [f"{labels.get(y, margin)} {sheet.line(y)}" for y in rows]


def _sign(cell: Data, blank: str, colour: bool) -> str:
    """A cell's text in its colour, or `blank` if it has none."""
    if cell["ground"] == "absent":
        return ""
    return paint(
        cell["text"] or blank, cell["ground"] if cell["role"] == "plain" else cell["role"], colour
    )


def _present_cells(grid: Data) -> Iterator[tuple[int, int, Data]]:
    for y, row in enumerate(grid["cells"]):
        yield from ((x, y, cell) for x, cell in enumerate(row) if cell["ground"] != "absent")


def _row_labels(grid: Data) -> list[str]:
    labels = [plain(label) for label in grid["rows"]]
    size = widest(labels)
    return [rjust(label, size) for label in labels]
