"""How a game of go starts: its komi, its handicap and any other stones that are set up."""

import re
from collections.abc import Sequence

from kaboard.api import BadOption, Options
from kaboard_openspiel.go.board import COLOURS, COLUMNS, Stones, board_of, first

USUAL_KOMIS = tuple(f"{halves / 2:g}" for halves in range(20))
HANDICAPS = range(10)
NO_STONES = "none"

_KOMI = re.compile(r"[+-]?[0-9]{0,3}[.,]?[0-9]{1,3}")
_POINT = re.compile(r"[a-hj-t](?:1[0-9]|[1-9])")


def read_komi(text: str) -> str:
    if not _KOMI.fullmatch(text) or abs(komi := float(text.replace(",", "."))) >= 1000:
        raise BadOption(f"komi must be a number of points, such as 6.5 or -3, not {text!r:.40}")
    return f"{komi or 0:g}"


def read_stones(text: str) -> str:
    return write_stones(_points_by_seat(text))


def write_stones(points: Sequence[Sequence[str]]) -> str:
    """The option `stones`, such as `black c3 g7 white e5`."""
    sides = zip(COLOURS, points, strict=True)
    return " ".join(" ".join([side, *sorted({*own})]) for side, own in sides if own) or NO_STONES


def handicap_points(size: int, handicap: int) -> list[str]:
    """The customary star points. A handicap of 1 only means that Black starts."""
    low = 3 if size >= 13 else 2 if size >= 7 else 1
    high, middle = size - 1 - low, size // 2
    if handicap > 4 and (size < 9 or size % 2 == 0):
        raise BadOption(f"a {size}x{size} board takes a handicap of at most 4")
    corners = [(high, high), (low, low), (high, low), (low, high)]
    sides = [(low, middle), (high, middle), (middle, high), (middle, low)]
    centre = [(middle, middle)] if handicap > 4 and handicap % 2 else []
    points = (corners + sides)[: handicap - len(centre)] + centre if handicap > 1 else []
    return [f"{COLUMNS[column]}{row + 1}" for column, row in points]


def first_stones(options: Options) -> Stones:
    grid = board_of(options["size"])
    black, white = _points_by_seat(options.get("stones", NO_STONES))
    black += handicap_points(grid.size, options.get("handicap", 0))
    if off := sorted({*black, *white} - grid.points.keys()):
        raise BadOption(f"the stone on {off[0]} is off the {grid.size}x{grid.size} board")
    if both := sorted({*black} & {*white}):
        raise BadOption(f"{both[0]} has both a black stone and a white one")
    stones = (
        sum(map(grid.points.__getitem__, {*black})),
        sum(map(grid.points.__getitem__, {*white})),
    )
    for group in grid.groups(stones):
        if not grid.beside(group) & grid.empty(stones):
            raise BadOption(f"the group at {grid.names[first(group)]} has no liberties")
    return stones


def first_seat(options: Options) -> int:
    if (colour := options.get("first")) in COLOURS:
        return COLOURS.index(colour)
    return int(options.get("handicap", 0) > 1)


def compensation(options: Options) -> float:
    """What White adds to its area: the komi, and by Chinese rules a point for a handicap stone."""
    handicap: int = options.get("handicap", 0)
    return float(options["komi"]) + (handicap if handicap > 1 else 0)


def _points_by_seat(text: str) -> tuple[list[str], list[str]]:
    points: tuple[list[str], list[str]] = [], []
    seat = 0
    for word in re.findall(r"[^\s,:;_]+", text.casefold()):
        if word in COLOURS:
            seat = COLOURS.index(word)
        elif _POINT.fullmatch(word):
            points[seat].append(word)
        elif word != NO_STONES:
            raise BadOption(f'write stones as "black c3 g7 white e5", without {word!r:.40}')
    return points
