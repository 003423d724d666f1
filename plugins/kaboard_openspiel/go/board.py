"""Reads a go board out of an OpenSpiel state. A point is numbered as its action is."""

import functools

from kaboard_openspiel.bridge import EMPTY, State
from kaboard_openspiel.discs import DISCS

_STONES = str.maketrans("XO+", DISCS + EMPTY)


def stones_of(state: State, size: int) -> str:
    """Row by row from the bottom."""
    rows_from_the_bottom = str(state).split()[-2 : -2 * size - 1 : -2]
    return "".join(rows_from_the_bottom).translate(_STONES)


@functools.cache
def neighbours(size: int) -> list[list[int]]:
    return [
        [
            y * size + x
            for x, y in ((column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1))
            if 0 <= x < size and 0 <= y < size
        ]
        for row in range(size)
        for column in range(size)
    ]


def areas(stones: str, size: int) -> list[int]:
    """By seat: its stones, and the empty points from which only its stones can be reached."""
    reached = []
    for colour in DISCS:
        edge = [point for point, stone in enumerate(stones) if stone == colour]
        area = set(edge)
        while edge:
            for point in neighbours(size)[edge.pop()]:
                if stones[point] == EMPTY and point not in area:
                    area.add(point)
                    edge.append(point)
        reached.append(area)
    black, white = reached
    return [len(black - white), len(white - black)]
