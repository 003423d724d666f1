"""A position as plain text, for `print(position)`. The terminal client draws a better one."""

from collections.abc import Iterator

from kaboard.api.position import CHANCE, Position, Viewpoint
from kaboard.api.scene import Cell, Grid


def as_text(position: Position, seats: int) -> str:
    """A watcher's scene, and who is to move. A game's `__str__` can return it."""
    scene = position.scene(Viewpoint(None, [f"seat {seat}" for seat in range(seats)]))
    lines = list(_grid_lines(scene.grid)) if scene.grid else []
    for hand in scene.hands:
        faces = (card.text or card.name or "?" for card in hand.cards)
        lines.append(f"{hand.title}: {' '.join(faces)}")
    for panel in scene.panels:
        facts = ", ".join(f"{item.label}: {item.value}".strip(": ") for item in panel.items)
        lines.append(f"{panel.title} ({facts})" if panel.title else facts)
    if position.result is not None:
        lines.append(position.result.text)
    elif (seat := position.to_move) is None or seat == CHANCE:
        lines.append("chance to move")
    else:
        look = "".join(f" ({look})" for look in scene.seats[seat : seat + 1])
        lines.append(f"seat {seat}{look} to move")
    return "\n".join(lines)


def _grid_lines(grid: Grid) -> Iterator[str]:
    named = zip(grid.rows, grid.cells, strict=True)
    rows = [["", *grid.columns], *([name, *map(_cell_text, row)] for name, row in named)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for number, row in enumerate(rows):
        indent = " " * max(0, number - 1) * (grid.shape == "hexagons")
        yield indent + " ".join(map(str.ljust, row, widths)).rstrip()


def _cell_text(cell: Cell) -> str:
    text = cell.text.strip() or ("" if cell.ground == "absent" else ".")
    return text + "".join(mark.text for mark in cell.marks)
