"""Reads chess moves as people write them."""

import re
from collections.abc import Mapping, Sequence

from kaboard.api import IllegalMove
from kaboard_openspiel.chess.board import Route

_SQUARES = re.compile(r"([a-h]?)([1-8]?)[-x:]?([a-h][1-8])[=/(]?([qrbn]?)\)?")
_EN_PASSANT = r"\(?e\.?p\.?\)?"
_DECORATION = re.compile(rf"^[0-9]+\.+|[+#]?({_EN_PASSANT})?[+#!?]{{0,4}}$", re.IGNORECASE)
_AFTERWORD = re.compile(rf"({_EN_PASSANT})?[+#!?]{{0,4}}", re.IGNORECASE)
_CASTLING = {"oo": "O-O", "ooo": "O-O-O"}
_KING_ONTO_ROOK = {"h": "O-O", "a": "O-O-O"}
_TYPOGRAPHY = str.maketrans(
    dict(zip("♔♕♖♗♘♙♚♛♜♝♞♟", "KQRBNP" * 2, strict=True))
    | dict.fromkeys("‐‑‒–—−", "-")
    | {"×": "x", "†": "+", "‡": "#", "…": "...", "\N{VARIATION SELECTOR-15}": ""}
)
_ENGLISH = "KQRBN"
_OTHER_LETTERS = {
    "German": "KDTLS",
    "French": "RDTFC",
    "Spanish or Italian": "RDTAC",
    "Dutch": "KDTLP",
    "Polish": "KHWGS",
    "Czech": "KDVSJ",
}
_PIECE_MOVE = re.compile(r"([A-Z])[a-h]?[1-8]?[-x:]?[a-h][1-8]")


def in_english(moves: Sequence[str]) -> tuple[list[str], str]:
    """A whole game with English letters for its pieces, and the other language that it was in."""
    used = {piece[1] for move in moves if (piece := _PIECE_MOVE.match(move))}
    for language, letters in _OTHER_LETTERS.items():
        if used <= {*letters} and used - {*_ENGLISH, "P"}:
            return [move.translate(str.maketrans(letters, _ENGLISH)) for move in moves], language
    return list(moves), ""


def read_move(words: Sequence[str], routes: Mapping[str, Route]) -> tuple[str, int]:
    """`routes` has the legal moves, by their names in standard algebraic notation."""
    # No move ends on a square of the mover's own, so `e2 e4` can't be two moves.
    split = len(words) > 1 and any(route.start == words[0].lower() for route in routes.values())
    taken = 1 + split
    text = "".join(words[:taken])
    fits = [text] if text in routes else _moves_that_fit(_bare(text), routes)
    if len(fits) > 1:
        raise IllegalMove(f"{text:.20} could be {' or '.join(fits)}")
    while taken < len(words) and _AFTERWORD.fullmatch(words[taken]):
        taken += 1
    return (fits[0] if fits else text), taken


def _bare(text: str) -> str:
    return _DECORATION.sub("", text.translate(_TYPOGRAPHY))


def is_notation(move: str) -> bool:
    bare = _bare(move)
    return bool(_castling(bare)) or any(_SQUARES.fullmatch(rest) for _, rest in _readings(bare))


def _castling(text: str) -> str | None:
    return _CASTLING.get(text.lower().replace("0", "o").replace("-", ""))


def _castling_onto_rook(text: str, routes: Mapping[str, Route]) -> str | None:
    """Some programs castle by moving the king onto the rook, as in `e1h1`."""
    squares = re.fullmatch(r"k?(e([18]))[-x]?([ah])\2", text.lower())
    if squares and any(route[:2] == ("k", squares[1]) for route in routes.values()):
        return _KING_ONTO_ROOK[squares[3]]
    return None


def _moves_that_fit(text: str, routes: Mapping[str, Route]) -> list[str]:
    if castling := _castling(text) or _castling_onto_rook(text, routes):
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
