"""Square grids: one character to a cell, or a box with room for marks."""

from collections.abc import Sequence

from wcwidth import center, clip, ljust, width

from kaboard.records.text import plain
from kaboard_telnet.drawing.cells import BRACKETS, row_labels, sign
from kaboard_telnet.drawing.lattices import edges, hexagons, joined_points
from kaboard_telnet.drawing.layout import Data, paint, widest

BOX_WIDTH = 9

_CORNERS = {"last": "..", "changed": "++", "danger": "!!", "winning": "**", "faded": "~~"}
_MEANINGS = {
    "last": "last move",
    "changed": "changed",
    "danger": "danger",
    "winning": "winning",
    "faded": "faded",
}
_SPOTS = (("nw", "n", "ne"), ("w", "c", "e"), ("sw", "s", "se"))


def draw_grid(grid: Data, colour: bool) -> list[str]:
    if grid["large"]:
        return _large_grid(grid, colour)
    match grid.get("shape"):  # an older hub sends none
        case "hexagons":
            return hexagons(grid, colour)
        case "edges":
            return edges(grid, colour)
        case "points" if grid["lines"]:
            return joined_points(grid, colour)
    return _small_grid(grid, colour)


def highlight_legend(grid: Data) -> list[Data]:
    """Explains the signs for the highlights that this grid uses."""
    used = {cell["highlight"] for row in grid["cells"] for cell in row}
    return [
        {"label": _CORNERS[kind] if grid["large"] else " ".join(BRACKETS[kind]), "value": meaning}
        | {"role": kind}
        for kind, meaning in _MEANINGS.items()
        if kind in used
    ]


def _small_grid(grid: Data, colour: bool) -> list[str]:
    headings = [plain(heading) for heading in grid["columns"]]
    texts = {plain(cell["text"]) for row in grid["cells"] for cell in row}
    size = max(1, widest(headings), widest(list(texts)))
    labels = row_labels(grid)
    lines = [" " * widest(labels) + " " + "".join(f" {ljust(name, size)} " for name in headings)]
    for label, row in zip(labels, grid["cells"], strict=False):
        lines.append(f"{label} " + "".join(_small_cell(cell, size, colour) for cell in row))
    return lines


def _small_cell(cell: Data, size: int, colour: bool) -> str:
    brackets = BRACKETS.get(cell["highlight"], "  ")
    return brackets[0] + ljust(sign(cell, ".", colour), size) + brackets[1]


def _large_grid(grid: Data, colour: bool) -> list[str]:
    labels = row_labels(grid)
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
    at["nw"] = sign(cell, "", colour)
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
