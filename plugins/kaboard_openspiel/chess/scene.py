"""How a chess position looks. Each player sees it from their own side."""

import functools

from kaboard.api import Cell, Choice, Grid, Item, Scene, Viewpoint
from kaboard_openspiel.chess.board import COLOURS, FILES, PIECE_NAMES, RANKS, Board, Route
from kaboard_openspiel.chess.pictures import picture_name
from kaboard_openspiel.classic import EMPTY, ROLES

_KINGS = "Kk"
_PROMOTIONS = "qrbn"


def describe(
    board: Board, viewpoint: Viewpoint, mover: int | None, moved: tuple[str, ...], in_check: bool
) -> Scene:
    """`moved` has the two squares of the last move."""
    in_check = in_check and mover is not None
    attacked = _KINGS[board.turn] if in_check else ""
    way = -1 if viewpoint.seat == 1 else 1
    rows = [
        _row(rank, pieces, way, moved if rank in "".join(moved) else (), attacked)
        for rank, pieces in zip(
            RANKS, (board.pieces[i : i + 8] for i in range(0, 64, 8)), strict=True
        )
    ]
    routes = board.routes if mover is not None and viewpoint.seat == mover else {}
    promotions = {route.promotion: None for route in routes.values() if route.promotion}
    queen_first = sorted(routes, key=lambda move: _PROMOTIONS.find(routes[move].promotion))
    return Scene(
        grid=Grid(tuple(FILES[::way]), tuple(RANKS[::way]), rows[::way]),
        choices=[_choice(move, routes[move]) for move in queen_first],
        seats=list(_KINGS),
        legend=[
            Item(king, f"{name} ({colour})", role, [picture_name(king)])
            for king, name, colour, role in zip(
                _KINGS, viewpoint.names, COLOURS, ROLES, strict=True
            )
        ],
        sounds=("capture",) if any("x" in step.move for step in viewpoint.recent) else (),
        warning="Check." if in_check else "",
        advice="Type a move, such as e4, Nf3, O-O or e2e4." if routes else "",
        buttons=[_button(letter, board.turn) for letter in _PROMOTIONS if letter in promotions],
    )


@functools.lru_cache(maxsize=4096)
def _row(
    rank: str, pieces: str, way: int, moved: tuple[str, ...], attacked: str
) -> tuple[Cell, ...]:
    squares = zip((file + rank for file in FILES), pieces, strict=True)
    return tuple(_cell(at, piece, at in moved, piece == attacked) for at, piece in squares)[::way]


@functools.cache
def _cell(square: str, piece: str, moved: bool, attacked: bool) -> Cell:
    is_dark = (FILES.index(square[0]) + int(square[1])) % 2
    picture = "" if piece == EMPTY else picture_name(piece)
    return Cell(
        square,
        text=piece if picture else "",
        label=picture.replace("-", " ") or "empty",
        role=ROLES[piece.islower()] if picture else "plain",
        ground="shade" if is_dark else "plain",
        picture=picture,
        highlight="danger" if attacked else "last" if moved else "",
    )


@functools.lru_cache(maxsize=4096)
def _choice(move: str, route: Route) -> Choice:
    promotion = (PIECE_NAMES[route.promotion],) if route.promotion else ()
    return Choice(move, taps=(route.start, route.end, *promotion))


def _button(letter: str, seat: int) -> Item:
    piece = letter if seat else letter.upper()
    return Item(PIECE_NAMES[letter], "", ROLES[seat], [picture_name(piece)])
