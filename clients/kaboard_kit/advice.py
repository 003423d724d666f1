"""Findings that break no promise, but that a designer would want to hear of."""

from collections.abc import Iterator
from dataclasses import asdict

from kaboard_kit.contract.moment import Moment
from kaboard_telnet.drawing.grids import draw_grid
from kaboard_telnet.drawing.layout import HEIGHT, WIDTH, widest


def warnings_about(moment: Moment) -> Iterator[tuple[str, str]]:
    """Each comes with its topic, so that it need be given only once."""
    grid = moment.history.scene(0, moment.names).grid
    lines = [line.rstrip() for line in draw_grid(asdict(grid), colour=False)] if grid else []
    settings = " ".join(f"{name}={value}" for name, value in moment.options.items())
    board = f"With {settings}, the board" if settings else "The board"
    if (width := widest(lines)) > WIDTH:
        yield "wide", f"{board} is too wide for a terminal: {width} columns, where {WIDTH} fit."
    if len(lines) >= HEIGHT:
        yield (
            "tall",
            f"{board} is too tall for a terminal: {len(lines)} lines, where {HEIGHT - 1} fit.",
        )
