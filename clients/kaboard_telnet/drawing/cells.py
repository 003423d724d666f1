"""What every kind of grid draws alike."""

from collections.abc import Iterator

from wcwidth import rjust

from kaboard.records.text import plain
from kaboard_telnet.drawing.layout import Data, paint, widest

BRACKETS = {"last": "[]", "changed": "()", "danger": "!!", "winning": "<>", "faded": "{}"}
"""What stands on either side of a highlighted cell."""


def sign(cell: Data, blank: str, colour: bool) -> str:
    """A cell's text in its colour, or `blank` if it has none."""
    if cell["ground"] == "absent":
        return ""
    return paint(
        cell["text"] or blank, cell["ground"] if cell["role"] == "plain" else cell["role"], colour
    )


def present_cells(grid: Data) -> Iterator[tuple[int, int, Data]]:
    for y, row in enumerate(grid["cells"]):
        yield from ((x, y, cell) for x, cell in enumerate(row) if cell["ground"] != "absent")


def row_labels(grid: Data) -> list[str]:
    labels = [plain(label) for label in grid["rows"]]
    size = widest(labels)
    return [rjust(label, size) for label in labels]
