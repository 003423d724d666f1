"""Stones, groups and areas.

A set of points is an integer with a bit for each, row by row from the bottom. A spare bit ends each
row, so that a shift by one never wraps into the next.
"""

import functools
from collections.abc import Iterator

from kaboard_openspiel.classic import EMPTY
from kaboard_openspiel.discs import DISCS

COLOURS = ("black", "white")
COLUMNS = tuple("abcdefghjklmnopqrst")
"""By custom there is no `i`."""

Stones = tuple[int, int]
"""Black's points, then White's."""

_LETTERS = str.maketrans("012", EMPTY + DISCS)


class Board:
    """An empty board of one size. Get one from `board_of`."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.width = size + 1
        self.points = {
            f"{COLUMNS[column]}{row + 1}": 1 << (row * self.width + column)
            for row in range(size)
            for column in range(size)
        }
        """By name, in the order of OpenSpiel's actions."""
        self.names = {point: name for name, point in self.points.items()}
        self.everywhere = sum(self.names)

    def beside(self, points: int) -> int:
        width = self.width
        return (points << 1 | points >> 1 | points << width | points >> width) & self.everywhere

    def diagonal_to(self, points: int) -> int:
        sideways = (points << 1 | points >> 1) & self.everywhere
        return (sideways << self.width | sideways >> self.width) & self.everywhere

    def spread(self, points: int, through: int) -> int:
        """The points, and all that is joined to them by a path through these others."""
        while (grown := points | self.beside(points) & through) != points:
            points = grown
        return points

    def empty(self, stones: Stones) -> int:
        return self.everywhere ^ stones[0] ^ stones[1]

    def groups(self, stones: Stones) -> list[int]:
        """In the order of their first points."""
        found, left = [], stones[0] | stones[1]
        while point := first(left):
            found.append(self.group(stones, point))
            left ^= found[-1]
        return found

    def group(self, stones: Stones, point: int) -> int:
        return self.spread(point, stones[0] if point & stones[0] else stones[1])

    def place(self, stones: Stones, seat: int, point: int) -> Stones | None:
        """The stones after a move on an empty point, or None if it would be suicide."""
        own, other = stones[seat] | point, stones[1 - seat]
        breathing = self.beside(self.everywhere ^ own ^ other)
        captured = 0
        for stone in each_point(self.beside(point) & other & ~breathing):
            captured |= self._smothered(stone, other, breathing)
        if not captured and self._smothered(point, own, breathing):
            return None
        return (other ^ captured, own) if seat else (own, other ^ captured)

    def areas(self, stones: Stones) -> Stones:
        """By seat: its stones, and the empty points from which only its stones can be reached."""
        black, white = (self.spread(own, self.empty(stones)) for own in stones)
        return black & ~white, white & ~black

    def rows(self, stones: Stones) -> list[str]:
        """One string for each row, from the top."""
        # Read as hexadecimal, each bit becomes a digit of its own: 1 for Black and 2 for White.
        black, white = (int(f"{own:b}", 16) for own in stones)
        letters = f"{black + 2 * white:0{self.size * self.width}x}".translate(_LETTERS)
        return [letters[at + self.size : at : -1] for at in range(0, len(letters), self.width)]

    def _smothered(self, group: int, colour: int, breathing: int) -> int:
        """The whole group of these stones if it has no liberty, and otherwise nothing."""
        while not group & breathing:
            grown = group | self.beside(group) & colour
            if grown == group:
                return group
            group = grown
        return 0


board_of = functools.cache(Board)


def first(points: int) -> int:
    return points & -points


def each_point(points: int) -> Iterator[int]:
    while point := first(points):
        yield point
        points ^= point


def without(stones: Stones, points: int) -> Stones:
    return stones[0] & ~points, stones[1] & ~points
