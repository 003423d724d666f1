"""How a position looks, and what the last move did."""

import functools
from collections.abc import Sequence
from dataclasses import replace
from operator import getitem
from typing import cast

from kaboard.api import Cell, Choice, Grid, Item, Panel, Role, Scene, Viewpoint
from kaboard_boomboom.board import EMPTY, SYMBOLS, Board, each_square
from kaboard_boomboom.pieces import SWAP, Pieces
from kaboard_boomboom.wording import sentence

Waves = list[list[str]]

_ROLES: tuple[Role, Role] = ("seat0", "seat1")


class _Squares:
    """What never changes about each square of a board, so that no scene has to make it."""

    def __init__(self, board: Board) -> None:
        self.cells = {name: _looks_of(name) for name in board.squares}
        self.rows = [[self.cells[column + row] for column in board.columns] for row in board.rows]
        self.placements = {name: Choice(name, (name,), (name,)) for name in board.squares}
        self.neighbours = {
            square: [(1 << it, board.names[it]) for it in each_square(board.blocks[square])]
            for square in board.names
        }


_squares_of = functools.cache(_Squares)


def describe(position: Pieces, viewpoint: Viewpoint) -> Scene:
    names, story, waves = viewpoint.names, "", []
    if viewpoint.recent:
        last = viewpoint.recent[-1]
        before = cast(Pieces, last.before)
        story = sentence(before, last.move, names[before.seat])
        waves = _waves(before, last.move, position)
    may_move = position.moves and viewpoint.seat == position.seat
    return Scene(
        grid=_grid(position, waves),
        panels=[_moves_panel(position, names)],
        choices=_choices(position) if may_move else (),
        seats=tuple(SYMBOLS),
        legend=[*map(Item, SYMBOLS, names, _ROLES)],
        story=story,
        waves=waves,
        sounds=("explosion",) if len(waves) > 1 else (),
        advice=_advice(position) if may_move else "",
    )


def _waves(before: Pieces, move: str, after: Pieces) -> Waves:
    """The square that was played, then each ring of the chain that it set off."""
    board = before.kernel.board
    if move == SWAP:
        return [board.name_all(before.other)]
    wave = 1 << board.squares[move]
    waiting = (after.other ^ before.own) & ~wave
    waves = []
    while wave:
        waves.append(board.name_all(wave))
        wave = board.around(wave) & waiting
        waiting ^= wave
    return waves


def _grid(position: Pieces, waves: Waves) -> Grid:
    board, own, other = position.kernel.board, position.own, position.other
    rows = board.write(other, own) if position.seat else board.write(own, other)
    squares = _squares_of(board)
    cells = [
        [*map(getitem, looks, symbols)] for looks, symbols in zip(squares.rows, rows, strict=True)
    ]
    for distance, wave in enumerate(waves):
        highlight = "changed" if distance else "last"
        for name in wave:
            row, column = divmod(board.squares[name], board.stride)
            cells[row][column] = squares.cells[name][rows[row][column], highlight]
    return Grid(board.columns, board.rows, cells)


def _looks_of(name: str) -> dict[str | tuple[str, str], Cell]:
    """A square's cell by its symbol, or by its symbol and highlight."""
    looks: dict[str | tuple[str, str], Cell] = {EMPTY: Cell(name, label="empty")}
    for symbol, role in zip(SYMBOLS, _ROLES, strict=True):
        looks[symbol] = piece = Cell(name, symbol, f"{symbol} piece", role)
        for highlight in ("last", "changed"):
            looks[symbol, highlight] = replace(piece, highlight=highlight)
    return looks


def _moves_panel(position: Pieces, names: Sequence[str]) -> Panel:
    """Running out of moves is what loses, so they are counted and the pieces are not."""
    counts = str(position.count_moves(0)), str(position.count_moves(1))
    return Panel("Moves to choose from", (*map(Item, names, counts, _ROLES),))


def _choices(position: Pieces) -> list[Choice]:
    kernel, own, other = position.kernel, position.own, position.other
    board = kernel.board
    squares = _squares_of(board)
    choices = {name: squares.placements[name] for name in board.name_all(position.moves)}
    names_in: dict[int, list[str]] = {}  # many explosions flip the same pieces
    for name in board.name_all(position.moves & own):
        square = board.squares[name]
        preview = [near for bit, near in squares.neighbours[square] if not own & bit]
        if board.reaches[square] & other:
            flipped = kernel.explode(own, other, square) & other
            if flipped not in names_in:
                names_in[flipped] = board.name_all(flipped)
            preview += names_in[flipped]
        choices[name] = Choice(name, (name,), preview)
    if position.may_swap:
        choices[SWAP] = Choice(SWAP, preview=board.name_all(position.other))
    return [*choices.values()]


def _advice(position: Pieces) -> str:
    board = position.kernel.board
    places, explosions = position.moves & ~position.own, position.moves & position.own
    ways = []
    if places:
        example = "d4" if places >> board.squares["d4"] & 1 else _first(board, places)
        ways.append(f"{example} to place a piece")
    if explosions:
        ways.append(f"{_first(board, explosions)} to explode yours")
    if position.may_swap:
        ways.append("swap to take over x's piece")
    return f"Type a square, such as {', or '.join(ways)}."


def _first(board: Board, squares: int) -> str:
    return board.names[(squares & -squares).bit_length() - 1]
