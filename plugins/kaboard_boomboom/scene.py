"""How a position looks, and what the last move did."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from kaboard.api import Cell, Choice, Grid, Item, Panel, Role, Scene, Viewpoint
from kaboard_boomboom.board import EMPTY, SYMBOLS, each_square
from kaboard_boomboom.kernel import play

if TYPE_CHECKING:
    from kaboard_boomboom.position import BoomPosition

_ROLES: tuple[Role, Role] = ("seat0", "seat1")


def describe(position: "BoomPosition", viewpoint: Viewpoint) -> Scene:
    story, waves = "", []
    if viewpoint.recent:
        step = viewpoint.recent[-1]
        before = cast("BoomPosition", step.before)
        story = _story(before, step.move, position, viewpoint.names[before.seat])
        waves = _waves(before, step.move, position)
    may_move = position.to_move is not None and viewpoint.seat == position.seat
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


def _story(before: "BoomPosition", move: str, after: "BoomPosition", name: str) -> str:
    if not before.own >> before.kernel.board.squares[move] & 1:
        return f"{name} placed a piece on {move}."
    flipped = (before.other & after.other).bit_count()
    if flipped:
        return f"{name} exploded {move} and flipped {_count(flipped, 'piece')}."
    filled = (after.other ^ before.own).bit_count()
    return f"{name} exploded {move} and filled {_count(filled, 'square')}."


def _waves(before: "BoomPosition", move: str, after: "BoomPosition") -> list[list[str]]:
    """The square that was played, then each ring of the chain that it set off."""
    board = before.kernel.board
    wave = 1 << board.squares[move]
    waiting = (after.other ^ before.own) & ~wave
    waves = []
    while wave:
        waves.append(board.name_all(wave))
        wave = board.around(wave) & waiting
        waiting ^= wave
    return waves


def _grid(position: "BoomPosition", waves: Sequence[Sequence[str]]) -> Grid:
    board = position.kernel.board
    distances = {name: distance for distance, wave in enumerate(waves) for name in wave}
    cells = [
        [
            _cell(column + row, symbol, distances.get(column + row))
            for column, symbol in zip(board.columns, symbols, strict=True)
        ]
        for row, symbols in zip(board.rows, position.view(None)["board"], strict=True)
    ]
    return Grid(board.columns, board.rows, cells)


def _cell(name: str, symbol: str, distance_from_move: int | None) -> Cell:
    if symbol == EMPTY:
        return Cell(name, label="empty")
    return Cell(
        name,
        text=symbol,
        label=f"{symbol} piece",
        role=_ROLES[SYMBOLS.index(symbol)],
        highlight="" if distance_from_move is None else "changed" if distance_from_move else "last",
    )


def _moves_panel(position: "BoomPosition", names: Sequence[str]) -> Panel:
    """Running out of moves is what loses, so they are counted and the pieces are not."""
    moves = {
        position.seat: position.moves,
        1 - position.seat: position.kernel.moves(position.other, position.own),
    }
    items = [Item(names[seat], str(moves[seat].bit_count()), _ROLES[seat]) for seat in (0, 1)]
    return Panel("Moves to choose from", items)


def _choices(position: "BoomPosition") -> list[Choice]:
    kernel = position.kernel
    choices = []
    for square in each_square(position.moves):
        name = kernel.board.names[square]
        _, mine = play(kernel, position.own, position.other, square)
        changed = kernel.board.name_all(mine ^ position.own)
        choices.append(Choice(name, taps=(name,), preview=changed))
    return choices


def _advice(position: "BoomPosition") -> str:
    name_all = position.kernel.board.name_all
    places = name_all(position.moves & ~position.own)
    explosions = name_all(position.moves & position.own)
    ways = []
    if places:
        ways.append(f"{'d4' if 'd4' in places else places[0]} to place a piece")
    if explosions:
        ways.append(f"{explosions[0]} to explode yours")
    return f"Type a square, such as {', or '.join(ways)}."


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"
