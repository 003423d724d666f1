"""The grid and its cards.

A square is its index in reading order. A set of squares is a mask, with bit 0 for `a1`.
"""

import functools
from collections.abc import Iterable, Iterator

SIDE = 5
SQUARES = range(SIDE * SIDE)
COLUMNS = "abcde"
ROWS = "12345"
NAMES = tuple(column + row for row in ROWS for column in COLUMNS)
EVERYWHERE = (1 << len(SQUARES)) - 1

DIRECTIONS = "nesw"
SPOTS = "cnesw"
SPOT_NAMES = {"c": "centre", "n": "north", "e": "east", "s": "south", "w": "west"}

KINDS = "nrcbsko"
NORMAL, ROUGH, COIN, BOMB_BOX, SPIKE_BOX, BEDROCK, BOULDER = tuple(KINDS)
HOLE = "."
KIND_NAMES = {
    NORMAL: "normal ground",
    ROUGH: "rough ground",
    COIN: "coin card",
    BOMB_BOX: "bomb box",
    SPIKE_BOX: "spike box",
    BEDROCK: "bedrock",
    BOULDER: "boulder",
    HOLE: "hole",
}

_WEST_EDGE = sum(1 << square for square in SQUARES[::SIDE])
_EAST_EDGE = _WEST_EDGE << SIDE - 1


def north(squares: int) -> int:
    return squares >> SIDE


def east(squares: int) -> int:
    return (squares & ~_EAST_EDGE) << 1


def south(squares: int) -> int:
    return squares << SIDE & EVERYWHERE


def west(squares: int) -> int:
    return (squares & ~_WEST_EDGE) >> 1


def around(squares: int) -> int:
    return north(squares) | east(squares) | south(squares) | west(squares)


def spread(region: int, open_ground: int) -> int:
    """A region, and all the open ground that is joined to it."""
    while further := around(region) & open_ground & ~region:
        region |= further
    return region


def members(squares: int) -> Iterator[int]:
    """The squares of a mask, in reading order."""
    while squares:
        lowest = squares & -squares
        yield lowest.bit_length() - 1
        squares ^= lowest


def names_of(squares: int) -> list[str]:
    return [NAMES[square] for square in members(squares)]


def mask_of(names: Iterable[str]) -> int:
    return sum(1 << NAMES.index(name) for name in names)


@functools.lru_cache(maxsize=256)
def squares_with(cards: str, kind: str) -> int:
    return sum(1 << square for square, card in enumerate(cards) if card == kind)


def entry_cost(card: str) -> int:
    return 2 if card == ROUGH else 1


NEIGHBOURS = tuple(
    {
        direction: target
        for direction, shift in zip(DIRECTIONS, (north, east, south, west), strict=True)
        for target in members(shift(1 << square))
    }
    for square in SQUARES
)
"""For each square, where each direction leads. Those that leave the grid are absent."""
