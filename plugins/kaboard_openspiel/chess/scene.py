"""How a chess position looks. Each player sees it from their own side."""

from typing import TYPE_CHECKING, cast

from kaboard.api import Cell, Choice, Grid, Item, Scene, Viewpoint
from kaboard_openspiel.bridge import EMPTY, ROLES
from kaboard_openspiel.chess.board import (
    COLOURS,
    FILES,
    PIECE_NAMES,
    RANKS,
    SQUARES,
    is_in_check,
    pieces_of,
)
from kaboard_openspiel.chess.notation import Route
from kaboard_openspiel.chess.pictures import picture_name

if TYPE_CHECKING:
    from kaboard_openspiel.chess.game import ChessPosition

_KINGS = "Kk"


def describe(position: "ChessPosition", viewpoint: Viewpoint) -> Scene:
    mover = position.to_move
    my_turn = mover is not None and viewpoint.seat == mover
    in_check = mover is not None and is_in_check(position.state)
    moved: tuple[str, ...] = ()
    for before, move in viewpoint.recent[-1:]:
        route = cast("ChessPosition", before).routes[move]
        moved = route.start, route.end
    pieces = dict(zip(SQUARES, pieces_of(position.state), strict=True))
    attacked = _KINGS[mover] if in_check and mover is not None else ""
    files, ranks = (FILES[::-1], RANKS[::-1]) if viewpoint.seat == 1 else (FILES, RANKS)
    cells = [[_cell(f + r, pieces[f + r], moved, attacked) for f in files] for r in ranks]
    return Scene(
        grid=Grid(list(files), list(ranks), cells),
        choices=[_choice(*each) for each in position.routes.items()] if my_turn else [],
        seats=list(_KINGS),
        legend=[
            Item(king, f"{name} ({colour})", role, [picture_name(king)])
            for king, name, colour, role in zip(
                _KINGS, viewpoint.names, COLOURS, ROLES, strict=True
            )
        ],
        warning="Check." if in_check else "",
        advice="Type a move, such as e4, Nf3, O-O or e2e4." if my_turn else "",
    )


def _cell(square: str, piece: str, moved: tuple[str, ...], attacked_king: str) -> Cell:
    is_dark = (FILES.index(square[0]) + int(square[1])) % 2
    picture = "" if piece == EMPTY else picture_name(piece)
    return Cell(
        square,
        text=piece if picture else "",
        label=picture.replace("-", " ") or "empty",
        role=ROLES[piece.islower()] if picture else "plain",
        ground="shade" if is_dark else "plain",
        picture=picture,
        highlight="danger" if piece == attacked_king else "last" if square in moved else "",
    )


def _choice(move: str, route: Route) -> Choice:
    promotion = [PIECE_NAMES[route.promotion]] if route.promotion else []
    return Choice(move, taps=[route.start, route.end, *promotion])
