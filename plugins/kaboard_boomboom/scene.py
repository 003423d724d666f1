"""How a position looks, and what the last move did."""

import functools
from collections.abc import Sequence
from typing import Literal, cast

from kaboard.api import Cell, Choice, Grid, Item, Panel, Role, Scene, Viewpoint
from kaboard_boomboom.board import EMPTY, SYMBOLS, Board, each_square
from kaboard_boomboom.kernel import play
from kaboard_boomboom.pieces import SWAP, Pieces
from kaboard_boomboom.wording import sentence

_ROLES: tuple[Role, Role] = ("seat0", "seat1")


def describe(position: Pieces, viewpoint: Viewpoint) -> Scene:
    story, waves = "", []
    if viewpoint.recent:
        step = viewpoint.recent[-1]
        before = cast(Pieces, step.before)
        story = sentence(before, step.move, viewpoint.names[before.seat])
        waves = _waves(before, step.move, position)
    may_move = position.moves and viewpoint.seat == position.seat
    return Scene(
        grid=_grid(position, waves),
        panels=[_moves_panel(position, viewpoint.names)],
        choices=_choices(position) if may_move else (),
        seats=tuple(SYMBOLS),
        legend=[
            Item(symbol, name, role)
            for symbol, name, role in zip(SYMBOLS, viewpoint.names, _ROLES, strict=True)
        ],
        story=story,
        waves=waves,
        advice=_advice(position) if may_move else "",
    )


def _waves(before: Pieces, move: str, after: Pieces) -> list[list[str]]:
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


def _grid(position: Pieces, waves: Sequence[Sequence[str]]) -> Grid:
    board, own, other = position.kernel.board, position.own, position.other
    rows = board.write(other, own) if position.seat else board.write(own, other)
    cells = [[*_row(board, row, symbols)] for row, symbols in enumerate(rows)]
    for distance, wave in enumerate(waves):
        for name in wave:
            row, column = divmod(board.squares[name], board.stride)
            cells[row][column] = _cell(name, rows[row][column], "changed" if distance else "last")
    return Grid(board.columns, board.rows, cells)


@functools.lru_cache(maxsize=4096)
def _row(board: Board, row: int, symbols: str) -> tuple[Cell, ...]:
    """A move leaves most rows as they were."""
    names = (column + board.rows[row] for column in board.columns)
    return tuple(_cell(name, symbol, "") for name, symbol in zip(names, symbols, strict=True))


@functools.cache
def _cell(name: str, symbol: str, highlight: Literal["", "last", "changed"]) -> Cell:
    if symbol == EMPTY:
        return Cell(name, label="empty")
    return Cell(
        name,
        text=symbol,
        label=f"{symbol} piece",
        role=_ROLES[SYMBOLS.index(symbol)],
        highlight=highlight,
    )


def _moves_panel(position: Pieces, names: Sequence[str]) -> Panel:
    """Running out of moves is what loses, so they are counted and the pieces are not."""
    items = [Item(names[seat], str(position.count_moves(seat)), _ROLES[seat]) for seat in (0, 1)]
    return Panel("Moves to choose from", items)


def _choices(position: Pieces) -> list[Choice]:
    kernel, own = position.kernel, position.own
    board = kernel.board
    choices = [*map(_placement, board.name_all(position.moves))]
    for square in each_square(position.moves & own):
        name = board.names[square]
        _, mine = play(kernel, own, position.other, square)
        place = (position.moves & (1 << square) - 1).bit_count()
        choices[place] = Choice(name, taps=(name,), preview=board.name_all(mine ^ own))
    if position.may_swap:
        choices.append(Choice(SWAP, preview=board.name_all(position.other)))
    return choices


@functools.cache
def _placement(name: str) -> Choice:
    return Choice(name, taps=(name,), preview=(name,))


def _advice(position: Pieces) -> str:
    name_all = position.kernel.board.name_all
    places = name_all(position.moves & ~position.own)
    explosions = name_all(position.moves & position.own)
    ways = []
    if places:
        ways.append(f"{'d4' if 'd4' in places else places[0]} to place a piece")
    if explosions:
        ways.append(f"{explosions[0]} to explode yours")
    if position.may_swap:
        ways.append("swap to take over x's piece")
    return f"Type a square, such as {', or '.join(ways)}."
