"""What stays put on one screen: a scene, the clocks beside it, and a status bar under it."""

import functools
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from wcwidth import clip, ljust, width

from kaboard.records.text import plain
from kaboard_telnet.drawing.layout import HEIGHT, Data, Size, flow, inverted, paint, widest, wrap
from kaboard_telnet.drawing.scene import (
    NARROWEST_SIDE,
    draw_hands,
    draw_top,
    draw_warning,
    legend_of,
)

LOW_SECONDS = 20
_CLOCK_WIDTH = 8
_MESSAGE_ROWS = 3
"""The longer ways to tell a board's story are used only if they leave this many rows free."""
_MOST_ZOOM = 3
_ROWS_BELOW_A_LARGER_GRID, _COLUMNS_BESIDE_A_LARGER_GRID = 12, 36
_BURST = [
    {"text": "*", "role": "danger", "spot": spot}
    for spot in ("nw", "n", "ne", "w", "c", "e", "sw", "s", "se")
]


class Clocks(NamedTuple):
    names: Sequence[str]
    """By seat, already painted."""
    left_ms: Sequence[int]
    running: Sequence[int]
    """The seats whose time is passing."""
    read_at: float = 0

    def seconds_left(self, now: float) -> list[float]:
        return [
            max(0, left / 1000 - (now - self.read_at) * (seat in self.running))
            for seat, left in enumerate(self.left_ms)
        ]


class Picture(NamedTuple):
    """A board, drawn for one size of window."""

    lines: list[str]
    bar: list[str]
    board_rows: int
    """How many of the lines a player can't do without. The rest tell the story."""
    corner: tuple[int, int]
    """The row and column of the first clock's name. Its time goes at the end of that line."""


class Board(NamedTuple):
    subject: object
    """Equal for the boards of one table, lesson or replay."""
    ply: float
    """It grows as the game goes on. The waves of a move are shown only on the way forward."""
    scene: Data | None
    status: Sequence[str]
    """Phrases for the bar."""
    stories: Sequence[Sequence[str]]
    """Ways to fill the rows under the board, the longest first. Each is a list of paragraphs."""
    colour: bool
    drawn: dict[object, Any]
    """What has been drawn already. Everyone who sees the same board shares this."""
    clocks: Clocks | None = None

    def picture(self, size: Size) -> Picture | None:
        """None if it doesn't fit."""
        if size not in self.drawn:
            largest = _zoom(self.scene and self.scene["grid"], size)
            pictures = (_fit(self, size, zoom) for zoom in range(largest, 0, -1))
            self.drawn[size] = next(filter(None, pictures), None)
        picture: Picture | None = self.drawn[size]
        return picture

    def waves_after(self, earlier: "Board") -> list["Board"]:
        """The boards to show on the way from an earlier one, while a move's effects spread."""
        if earlier.subject != self.subject or earlier.ply >= self.ply:
            return []
        if (key := ("waves", earlier.ply)) not in self.drawn:
            scenes = _waves(earlier.scene, self.scene) if earlier.scene and self.scene else []
            self.drawn[key] = [self._replace(scene=scene, drawn={}) for scene in scenes]
        boards: list[Board] = self.drawn[key]
        return boards


def no_board(colour: bool) -> Board:
    tips = ["kaboard", "Tab completes a word.", "For plain lines, type: screen off"]
    return Board(None, 0, None, tips, [[]], colour, {})


def clock_text(seconds: float, colour: bool) -> str:
    return _clock_text(math.ceil(seconds), colour)


@functools.lru_cache(maxsize=64)
def _clock_text(seconds: int, colour: bool) -> str:
    role = "danger" if seconds <= LOW_SECONDS else "solid"
    return paint(f"{seconds // 60:>3}:{seconds % 60:02}", role, colour)


def _zoom(grid: Data | None, size: Size) -> int:
    """How much to enlarge a grid. It depends on no position, so the size holds for a whole game."""
    if grid is None or size.rows <= HEIGHT + 1:
        return 1
    by_height = (size.rows - _ROWS_BELOW_A_LARGER_GRID) // max(len(grid["rows"]), 1)
    by_width = (
        (size.columns - _COLUMNS_BESIDE_A_LARGER_GRID) // max(len(grid["columns"]), 1) - 1
    ) // 2
    return max(1, min(by_height, by_width, _MOST_ZOOM))


def _fit(board: Board, size: Size, zoom: int) -> Picture | None:
    scene, colour, room = board.scene, board.colour, size.columns - 1
    lines, corner = _with_names(board, room, zoom)
    if scene:
        lines += [*draw_hands(scene, colour, room), *draw_warning(scene, colour, room)]
    bar = [_bar(line, room, colour) for line in flow([*map(plain, board.status)], room)]
    free = size.rows - 1 - len(bar) - len(lines)
    stories = [[row for text in way for row in wrap(text, room)] for way in board.stories]
    story = next((it for it in stories if len(it) + _MESSAGE_ROWS <= free), stories[-1])
    if free < max(len(story), 1) or widest(lines) > room:
        return None
    return Picture(lines + story, bar, len(lines), corner)


def _with_names(board: Board, room: int, zoom: int) -> tuple[list[str], tuple[int, int]]:
    """The grid and panels, with a line above the panels for each clock."""
    if board.scene is None:
        return [], (0, 0)
    names = board.clocks.names if board.clocks else ()
    heading = ["."] * len(names)
    lines, (row, column) = draw_top(board.scene, board.colour, room, heading, zoom)
    longest = min(widest(names), max(room - column, NARROWEST_SIDE) - _CLOCK_WIDTH)
    for number, name in enumerate(names, row):
        lines[number] = lines[number][:-1] + ljust(clip(name, 0, longest), longest) + " "
    return lines, (row, column)


def _bar(text: str, room: int, colour: bool) -> str:
    if colour:
        return inverted(ljust(text, room))
    return ljust(f"{text} ", room, "-") if width(text) < room else text


def _waves(before: Data, after: Data) -> list[Data]:
    """A scene for each wave, in which its cells burst, and those of later waves haven't changed."""
    waves, grid = after["waves"], after["grid"]
    if not (grid and before["grid"]) or sum(map(len, waves)) < 2:
        return []
    old: dict[str, Data] = {cell["name"]: cell for row in before["grid"]["cells"] for cell in row}
    order = {name: number for number, wave in enumerate(waves) for name in wave}

    def during(wave: int, cell: Data) -> Data:
        if order.get(cell["name"], -1) < wave:
            return cell
        if order[cell["name"]] > wave:
            return old.get(cell["name"], cell) | {"highlight": ""}
        text = "" if grid["large"] else "*"
        return cell | {"text": text, "role": "danger", "marks": _BURST, "highlight": ""}

    still = after | {"legend": legend_of(after)}  # or it would change with the highlights
    return [
        still | {"grid": grid | {"cells": [[during(n, c) for c in row] for row in grid["cells"]]}}
        for n in range(len(waves))
    ]
