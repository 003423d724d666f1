"""Checks a FEN that a person gives. OpenSpiel would accept an impossible one, or crash on it."""

import re

from kaboard.api import BadOption
from kaboard_openspiel.chess.board import COLOURS, SQUARES, pieces_of
from kaboard_openspiel.classic import EMPTY

_PLACEMENT = re.compile(r"(?:[1-8kqrbnpKQRBNP]{1,8}/){7}[1-8kqrbnpKQRBNP]{1,8}")
_OTHER_FIELDS = re.compile(
    r"(?:(?P<turn>[wbWB])(?: (?P<castling>[KQkq]{1,4}|-)(?: (?P<passed>[a-h][36]|-)"
    r"(?: (?P<quiet>[0-9]{1,3})(?: (?P<number>[0-9]{1,4}))?)?)?)?)?"
)
_CASTLES_FROM = {"K": ("e1", "h1"), "Q": ("e1", "a1"), "k": ("e8", "h8"), "q": ("e8", "a8")}
_MOST_PIECES = 16


def read_fen(text: str) -> str:
    """The FEN with all six fields. Rights to castle or take en passant that can't exist go."""
    board, _, others = " ".join(text.replace("_", " ").split()).partition(" ")
    if not _PLACEMENT.fullmatch(board) or {*map(len, map(pieces_of, board.split("/")))} != {8}:
        example = "6k1/8/6K1/8/8/8/8/R7 w - - 0 1"
        raise BadOption(
            f"a FEN has eight ranks of eight squares, as in {example}; not {text!r:.90}"
        )
    if (fen := _OTHER_FIELDS.fullmatch(others)) is None:
        raise BadOption(f"after its pieces, a FEN goes on like w KQkq - 0 1, not {others!r:.40}")
    pieces, turn = pieces_of(board), (fen["turn"] or "w").lower()
    _check_pieces(pieces, waiting=int(turn == "w"))
    on = dict(zip(SQUARES, pieces, strict=True))
    castling = "".join(
        right
        for right, (king, rook) in _CASTLES_FROM.items()
        if right in (fen["castling"] or "") and on[king] + on[rook] == ("kr", "KR")[right.isupper()]
    )
    passed = fen["passed"] or "-"
    ranks, pawn = ("765", "p") if turn == "w" else ("234", "P")
    if passed[1:] != ranks[1] or [on[passed[0] + rank] for rank in ranks] != [EMPTY, EMPTY, pawn]:
        passed = "-"
    counts = int(fen["quiet"] or 0), max(int(fen["number"] or 1), 1)
    placement = re.sub("[1-8]+", lambda run: str(sum(map(int, run[0]))), board)
    return f"{placement} {turn} {castling or '-'} {passed} {counts[0]} {counts[1]}"


def is_in_check(pieces: str, seat: int) -> bool:
    row, file = divmod(pieces.index("Kk"[seat]), 8)
    for index, piece in enumerate(pieces):
        if piece == EMPTY or piece.islower() == seat:
            continue
        down, across = index // 8 - row, index % 8 - file
        distance = max(abs(down), abs(across))
        straight, diagonal = down * across == 0, abs(down) == abs(across)
        step = (8 * down + across) // distance
        is_clear = (straight or diagonal) and all(
            pieces[index - step * count] == EMPTY for count in range(1, distance)
        )
        attacks = {
            "k": distance == 1,
            "q": is_clear,
            "r": is_clear and straight,
            "b": is_clear and diagonal,
            "n": abs(down * across) == 2,
            "p": abs(across) == 1 and down == (1 if seat else -1),
        }
        if attacks[piece.lower()]:
            return True
    return False


def _check_pieces(pieces: str, waiting: int) -> None:
    if pieces.count("K") != 1 or pieces.count("k") != 1:
        raise BadOption("the FEN must have one king of each colour")
    if "p" in (pieces[:8] + pieces[-8:]).lower():
        raise BadOption("the FEN has a pawn on the first or last rank")
    if max(sum(map(str.islower, pieces)), sum(map(str.isupper, pieces))) > _MOST_PIECES:
        raise BadOption(f"the FEN has more than {_MOST_PIECES} pieces of one colour")
    if is_in_check(pieces, waiting):
        raise BadOption(f"in the FEN, {COLOURS[waiting].title()} is in check but is not to move")
