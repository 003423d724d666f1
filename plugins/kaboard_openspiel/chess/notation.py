"""Reads chess moves as people write them."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kaboard.api import IllegalMove

_SQUARES = re.compile(r"([a-h]?)([1-8]?)[-x:]?([a-h][1-8])[=/(]?([qrbn]?)\)?")
_DECORATION = re.compile(r"^[0-9]+\.+|(e\.?p\.?)?[+#!?]*$")
_CASTLING = {"oo": "O-O", "ooo": "O-O-O"}
_FIGURINES = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟", "KQRBNP" * 2)


class Route(NamedTuple):
    piece: str
    """A lower-case letter."""
    start: str
    end: str
    promotion: str


def read_move(words: Sequence[str], routes: Mapping[str, Route]) -> tuple[str, int]:
    """`routes` has the legal moves, by their names in standard algebraic notation."""
    word = words[0]
    if word in routes:
        return word, 1
    # No move ends on a square of the mover's own, so `e2 e4` can't be two moves.
    split = len(words) > 1 and any(route.start == word.lower() for route in routes.values())
    text = "".join(words[: 1 + split])
    fits = _moves_that_fit(_DECORATION.sub("", text.translate(_FIGURINES)), routes)
    if len(fits) > 1:
        raise IllegalMove(f"{text:.20} could be {' or '.join(fits)}")
    return (fits[0] if fits else text), 1 + split


def is_notation(move: str) -> bool:
    bare = _DECORATION.sub("", move)
    return bool(_castling(bare)) or any(_SQUARES.fullmatch(rest) for _, rest in _readings(bare))


def _castling(text: str) -> str | None:
    return _CASTLING.get(text.lower().replace("0", "o").replace("-", ""))


def _moves_that_fit(text: str, routes: Mapping[str, Route]) -> list[str]:
    if castling := _castling(text):
        return [move for move in routes if move.rstrip("+#") == castling]
    for piece, rest in _readings(text):
        parts = _SQUARES.fullmatch(rest)
        if parts and (fits := [move for move in routes if _fits(routes[move], piece, parts)]):
            return fits
    return []


def _readings(text: str) -> list[tuple[str, str]]:
    """The piece and the rest. A `b` is a file or a bishop, and its case says which to try first."""
    lower = text.lower()
    if not lower.startswith(tuple("kqrbnp")):
        return [("", lower)]
    readings = [(lower[0], lower[1:]), ("", lower)]
    return readings[::-1] if text[0] == "b" else readings


def _fits(route: Route, piece: str, parts: re.Match[str]) -> bool:
    file, rank, end, promotion = parts.groups()
    if not piece and not (file and rank):
        # A pawn that captures names its file, so `d5` is never `exd5`.
        piece, file = "p", file or end[0]
    starts_right = piece in route.piece and file in route.start and rank in route.start
    return starts_right and end == route.end and promotion in route.promotion
