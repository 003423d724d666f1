"""A boom-boom position: two bitboards and whose turn it is."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, Self

from kaboard.api import Position, Result, Scene, View, Viewpoint
from kaboard_boomboom import scene, wording
from kaboard_boomboom.board import SIZES, SYMBOLS
from kaboard_boomboom.kernel import Kernel, kernel_of, play
from kaboard_boomboom.levels import DEPTHS, choose_square

_RESULTS_BY_LOSER = (Result((1,), "x has no move left."), Result((0,), "o has no move left."))
_PLAYOUTS_PER_CALL = 10_000
"""Ctrl-C can't interrupt a call to C, so none may be long."""


class BoomPosition(Position):
    __slots__ = ("kernel", "moves", "other", "own", "seat")

    def __init__(self, kernel: Kernel, own: int = 0, other: int = 0, seat: int = 0) -> None:
        self.kernel = kernel
        self.seat = seat
        """Whose turn it is, also when they have no move and so have lost."""
        self.own = own
        """The pieces of `seat`."""
        self.other = other
        self.moves = kernel.moves(own, other)

    @property
    def to_move(self) -> int | None:
        return self.seat if self.moves else None

    @property
    def result(self) -> Result | None:
        return None if self.moves else _RESULTS_BY_LOSER[self.seat]

    def legal(self) -> list[str]:
        return self.kernel.board.name_all(self.moves)

    def count_moves(self, seat: int) -> int:
        """How many moves a seat would have if it were its turn."""
        if seat == self.seat:
            return self.moves.bit_count()
        return self.kernel.moves(self.other, self.own).bit_count()

    def play(self, move: str) -> Self:
        kernel = self.kernel
        square = kernel.board.squares.get(move)
        if square is None or not self.moves >> square & 1:
            raise wording.refusal(self, move)
        own, other = play(kernel, self.own, self.other, square)
        return type(self)(kernel, own, other, 1 - self.seat)

    def view(self, seat: int | None) -> View:
        board = self.kernel.board
        xs, os = (self.other, self.own) if self.seat else (self.own, self.other)
        return {"size": board.size, "board": board.write(xs, os), "to_move": self.to_move}

    @classmethod
    def from_view(cls, view: View, seat: int | None, rng: Random) -> Self:
        if view["size"] not in SIZES:
            raise ValueError(f"boom-boom has no board of size {view['size']!r:.20}")
        kernel = kernel_of(view["size"])
        xs, os = (kernel.board.read(view["board"], symbol) for symbol in SYMBOLS)
        # A finished game's view names nobody. Its winner moved last, so has pieces on the board.
        x_has_lost = os != 0 and not kernel.moves(xs, os)
        xs_turn = x_has_lost if view["to_move"] is None else view["to_move"] == 0
        position = cls(kernel, xs, os, 0) if xs_turn else cls(kernel, os, xs, 1)
        is_faithful = kernel.board.write(xs, os) == list(view["board"])
        if not is_faithful or position.to_move != view["to_move"] or kernel.board.around(xs) & os:
            raise ValueError("no game of boom-boom has this view")
        return position

    def read_move(self, words: Sequence[str]) -> tuple[str, int]:
        return wording.read_move(self, words)

    def scene(self, viewpoint: Viewpoint) -> Scene:
        return scene.describe(self, viewpoint)

    def playouts(self, count: int, rng: Random) -> Mapping[tuple[int, ...], int]:
        wins = 0
        for done in range(0, count, _PLAYOUTS_PER_CALL):
            batch = min(count - done, _PLAYOUTS_PER_CALL)
            wins += self.kernel.playouts(self.own, self.other, batch, rng.getrandbits(64))
        tally = (((self.seat,), wins), ((1 - self.seat,), count - wins))
        return {winners: games for winners, games in tally if games > 0}

    def search(self, level: str, should_stop: Callable[[], bool], rng: Random) -> str | None:
        if not self.moves or level not in DEPTHS:
            return None
        square = choose_square(self.kernel, self.own, self.other, level, should_stop, rng)
        return self.kernel.board.names[square]

    def __eq__(self, that: object) -> bool:
        return isinstance(that, BoomPosition) and self._facts() == that._facts()

    def __hash__(self) -> int:
        return hash(self._facts())

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, self._facts()  # a kernel holds C functions, which can't be pickled

    def __repr__(self) -> str:
        turn = "has lost" if self.result else "to move"
        return f"<boomboom {'/'.join(self.view(None)['board'])}, {SYMBOLS[self.seat]} {turn}>"

    def _facts(self) -> tuple[int, int, int, int]:
        return self.kernel.board.size, self.own, self.other, self.seat


def _restore(size: int, own: int, other: int, seat: int) -> BoomPosition:
    return BoomPosition(kernel_of(size), own, other, seat)
