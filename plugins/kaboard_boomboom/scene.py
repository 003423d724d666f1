"""How a position looks, and what the last move did."""

import functools
from collections.abc import Sequence
from typing import Literal, cast

from kaboard.api import Cell, Choice, Grid, Item, Panel, Role, Scene, Step, Viewpoint
from kaboard_boomboom.board import EMPTY, SYMBOLS, Board, each_square
from kaboard_boomboom.kernel import play
from kaboard_boomboom.pieces import SWAP, Pieces
from kaboard_boomboom.wording import sentence

Waves = list[list[str]]

_ROLES: tuple[Role, Role] = ("seat0", "seat1")


def describe(position: Pieces, viewpoint: Viewpoint) -> Scene:
    names = tuple(viewpoint.names)
    last = viewpoint.recent[-1] if viewpoint.recent else None
    grid, panel, story, waves = _for_everyone(position, last, names)
    may_move = position.moves and viewpoint.seat == position.seat
    return Scene(
        grid=grid,
        panels=[panel],
        choices=_choices(position) if may_move else (),
        seats=tuple(SYMBOLS),
        legend=[*_legend(names)],
        story=story,
        waves=[*map(list, waves)],
        advice=_advice(position) if may_move else "",
    )


@functools.lru_cache(maxsize=1)
def _for_everyone(
    position: Pieces, last: Step | None, names: tuple[str, ...]
) -> tuple[Grid, Panel, str, Waves]:
    """Each seat's scene is asked for in turn, and they share this much."""
    story, waves = "", []
    if last is not None:
        before = cast(Pieces, last.before)
        story = sentence(before, last.move, names[before.seat])
        waves = _waves(before, last.move, position)
    return _grid(position, waves), _moves_panel(position, names), story, waves


@functools.lru_cache(maxsize=1024)
def _legend(names: tuple[str, ...]) -> tuple[Item, ...]:
    return tuple(map(Item, SYMBOLS, names, _ROLES))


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
    cells = [[*_row(board, row, symbols)] for row, symbols in enumerate(rows)]
    for distance, wave in enumerate(waves):
        for name in wave:
            row, column = divmod(board.squares[name], board.stride)
            cells[row][column] = _cell(name, rows[row][column], "changed" if distance else "last")
    return Grid(board.columns, board.rows, (*map(tuple, cells),))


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
    counts = str(position.count_moves(0)), str(position.count_moves(1))
    return Panel("Moves to choose from", (*map(Item, names, counts, _ROLES),))


def _choices(position: Pieces) -> list[Choice]:
    kernel, own = position.kernel, position.own
    board = kernel.board
    choices = [*map(_placement, board.name_all(position.moves))]
    for square in each_square(position.moves & own):
        _, mine = play(kernel, own, position.other, square)
        place = (position.moves & (1 << square) - 1).bit_count()
        choices[place] = _explosion(board, square, mine ^ own)
    if position.may_swap:
        choices.append(Choice(SWAP, preview=board.name_all(position.other)))
    return choices


@functools.cache
def _placement(name: str) -> Choice:
    return Choice(name, taps=(name,), preview=(name,))


@functools.lru_cache(maxsize=8192)
def _explosion(board: Board, square: int, changes: int) -> Choice:
    """A move leaves most explosions as they were."""
    name = board.names[square]
    return Choice(name, taps=(name,), preview=tuple(board.name_all(changes)))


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
