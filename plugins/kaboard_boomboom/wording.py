"""Moves in people's words: the looser ways to spell one, what one did, and why one is refused."""

import re
from collections.abc import Sequence

from kaboard.api import IllegalMove
from kaboard_boomboom.board import SYMBOLS
from kaboard_boomboom.kernel import play
from kaboard_boomboom.pieces import SWAP, Pieces

_EXPLODE = ("boom", "explode")
_PLACE = ("place", "put")
_LIKE_A_SQUARE = re.compile("[a-z][0-9]{1,3}")


def read_move(position: Pieces, words: Sequence[str]) -> tuple[str, int]:
    """Read `d4`, `D4` or `d 4`, alone or after a verb that has to fit the square."""
    verb = words[0].casefold()
    if verb == SWAP:
        return SWAP, 1
    if verb not in _EXPLODE + _PLACE:
        return _read_square(words)
    if len(words) == 1:
        raise IllegalMove(f"{verb} needs a square, such as {verb} d4")
    name, taken = _read_square(words[1:])
    square = position.kernel.board.squares.get(name)
    if square is not None:
        if verb in _PLACE and position.own >> square & 1:
            raise IllegalMove(f"{name} already holds your piece; boom {name} would explode it")
        if verb in _EXPLODE and not position.own >> square & 1:
            raise IllegalMove(f"you have no piece on {name} to explode")
    return name, 1 + taken


def _read_square(words: Sequence[str]) -> tuple[str, int]:
    spaced = len(words[0]) == 1 and len(words) > 1 and words[1].isdecimal()
    taken = 2 if spaced else 1
    name = "".join(words[:taken]).casefold()
    return (name, taken) if _LIKE_A_SQUARE.fullmatch(name) else (words[0], 1)


def sentence(before: Pieces, move: str, name: str) -> str:
    if move == SWAP:
        (first,) = before.kernel.board.name_all(before.other)
        return f"{name} swapped, and took over the piece on {first}."
    square = before.kernel.board.squares[move]
    if not before.own >> square & 1:
        return f"{name} placed a piece on {move}."
    _, mine = play(before.kernel, before.own, before.other, square)
    if flipped := mine & before.other:
        return f"{name} exploded {move} and flipped {_count(flipped, 'piece')}."
    return f"{name} exploded {move} and filled {_count(mine ^ before.own, 'square')}."


def advice(before: Pieces, move: str) -> str:
    """A move as someone would be told to make it."""
    if move == SWAP:
        return "swap, and take over the first piece"
    square = before.kernel.board.squares[move]
    if not before.own >> square & 1:
        return f"place a piece on {move}"
    flipped = before.kernel.explode(before.own, before.other, square) & before.other
    return f"explode {move} and flip {_count(flipped, 'piece')}" if flipped else f"explode {move}"


def _count(squares: int, thing: str) -> str:
    number = squares.bit_count()
    return f"{number} {thing}{'' if number == 1 else 's'}"


def refusal(position: Pieces, move: str) -> IllegalMove:
    """Why a move that isn't legal can't be played."""
    if not position.moves:
        return IllegalMove("the game is already over")
    if move == SWAP:
        return IllegalMove("only o's first move can be a swap, and only in a game with swap=on")
    board = position.kernel.board
    if move not in board.squares:
        extent = f"a1 to {board.columns[-1]}{board.rows[-1]}"
        if _LIKE_A_SQUARE.fullmatch(str(move)):
            return IllegalMove(f"{move} is off the board, which runs from {extent}")
        return IllegalMove(f"{move!r:.40} is not a square: name one from {extent}")
    square = board.squares[move]
    opponent = SYMBOLS[1 - position.seat]
    if position.own >> square & 1:
        return IllegalMove(f"{move} can't explode, because it touches no empty square")
    if position.other >> square & 1:
        return IllegalMove(f"{move} holds {opponent}'s piece, and you can only explode your own")
    touched = board.name_all(board.blocks[square] & position.other)[0]
    return IllegalMove(f"{move} touches {opponent}'s piece on {touched}")
