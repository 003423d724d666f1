"""A boom-boom position: two bitboards and whose turn it is."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, Self

from kaboard.api import Analysis, Position, Result, Scene, View, Viewpoint, as_text
from kaboard_boomboom import scene, wording
from kaboard_boomboom.board import SIZES, SYMBOLS
from kaboard_boomboom.kernel import WIN, kernel_of, play
from kaboard_boomboom.kernel.evaluation import POINTS_PER_LOG_ODDS, net_for
from kaboard_boomboom.levels import DEPTHS, choose_move
from kaboard_boomboom.pieces import SWAP, Pieces

_RESULTS_BY_LOSER = (Result((1,), "x has no move left."), Result((0,), "o has no move left."))
_PLAYOUTS_PER_CALL = 10_000
"""Ctrl-C can't interrupt a call to C, so none may be long."""


class BoomPosition(Pieces, Position):
    __slots__ = ()

    @property
    def to_move(self) -> int | None:
        return self.seat if self.moves else None

    @property
    def result(self) -> Result | None:
        return None if self.moves else _RESULTS_BY_LOSER[self.seat]

    def legal(self) -> list[str]:
        squares = self.kernel.board.name_all(self.moves)
        return [*squares, SWAP] if self.swap_is_open and self.seat else squares

    def play(self, move: str) -> Self:
        kernel = self.kernel
        square = kernel.board.squares.get(move)
        if square is None or not self.moves >> square & 1:
            if move == SWAP and self.may_swap:
                return type(self)(kernel, 0, self.other, 0)
            raise wording.refusal(self, move)
        own, other = play(kernel, self.own, self.other, square)
        return type(self)(kernel, own, other, 1 - self.seat, self.swap_is_open and not self.seat)

    def view(self, seat: int | None) -> View:
        board = self.kernel.board
        xs, os = (self.other, self.own) if self.seat else (self.own, self.other)
        view = {"size": board.size, "board": board.write(xs, os), "to_move": self.to_move}
        return {**view, "swap": True} if self.swap_is_open else view

    @classmethod
    def from_view(cls, view: View, seat: int | None, rng: Random) -> Self:
        if view["size"] not in SIZES:
            raise ValueError(f"boom-boom has no board of size {view['size']!r:.20}")
        kernel = kernel_of(view["size"])
        xs, os = (kernel.board.read(view["board"], symbol) for symbol in SYMBOLS)
        # A finished game's view names nobody. Its winner moved last, so has pieces on the board.
        x_has_lost = os != 0 and not kernel.moves(xs, os)
        xs_turn = x_has_lost if view["to_move"] is None else view["to_move"] == 0
        swap = view.get("swap") is True
        position = cls(kernel, xs, os, 0, swap) if xs_turn else cls(kernel, os, xs, 1, swap)
        is_faithful = kernel.board.write(xs, os) == list(view["board"])
        is_faithful &= not swap or (os == 0 and xs.bit_count() == position.seat)
        if not is_faithful or position.to_move != view["to_move"] or kernel.board.around(xs) & os:
            raise ValueError("no game of boom-boom has this view")
        return position

    def read_move(self, words: Sequence[str]) -> tuple[str, int]:
        return wording.read_move(self, words)

    def __str__(self) -> str:
        return as_text(self, seats=2)

    def scene(self, viewpoint: Viewpoint) -> Scene:
        return scene.describe(self, viewpoint)

    def playouts(self, count: int, rng: Random) -> Mapping[tuple[int, ...], int]:
        if self.swap_is_open:  # the kernel knows nothing of it
            total: Counter[tuple[int, ...]] = Counter()
            for move, games in Counter(rng.choices(self.legal(), k=count)).items():
                total.update(self.play(move).playouts(games, rng))
            return total
        wins = 0
        for done in range(0, count, _PLAYOUTS_PER_CALL):
            batch = min(count - done, _PLAYOUTS_PER_CALL)
            wins += self.kernel.playouts(self.own, self.other, batch, rng.getrandbits(64))
        tally = (((self.seat,), wins), ((1 - self.seat,), count - wins))
        return {winners: games for winners, games in tally if games > 0}

    def search(self, level: str, should_stop: Callable[[], bool], rng: Random) -> str | None:
        if not self.moves or level not in DEPTHS:
            return None
        return choose_move(self, level, should_stop, rng)[0]

    def evaluate(self, seat: int) -> float:
        if not self.moves:
            return float(seat != self.seat)
        chance = _chance(
            self.kernel.evaluate(net_for(self.kernel.board.size), self.own, self.other)
        )
        return chance if seat == self.seat else 1 - chance

    def analyse(self, should_stop: Callable[[], bool], rng: Random) -> Analysis:
        move, score = choose_move(self, "hard", should_stop, rng)
        chance = _chance(score)
        return Analysis([move], (1 - chance, chance) if self.seat else (chance, 1 - chance))

    def describe_move(self, move: str, seat: int | None, names: Sequence[str]) -> str:
        return wording.sentence(self, move, names[self.seat])

    def describe_turn(self, moves: Sequence[str]) -> str:
        return wording.advice(self, moves[0])

    def describe_result(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} has no move left."

    def __eq__(self, that: object) -> bool:
        return isinstance(that, BoomPosition) and self._facts() == that._facts()

    def __hash__(self) -> int:
        return hash(self._facts())

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, self._facts()  # a kernel holds C functions, which can't be pickled

    def __repr__(self) -> str:
        turn = "has lost" if self.result else "to move"
        return f"<boomboom {'/'.join(self.view(None)['board'])}, {SYMBOLS[self.seat]} {turn}>"

    def _facts(self) -> tuple[int, int, int, int, bool]:
        return self.kernel.board.size, self.own, self.other, self.seat, self.swap_is_open


def _chance(score: int) -> float:
    if abs(score) == WIN:
        return float(score > 0)
    return 1 / (1 + math.exp(-score / POINTS_PER_LOG_ODDS))


def _restore(
    size: int, own: int, other: int, seat: int, swap_is_open: bool = False
) -> BoomPosition:
    return BoomPosition(kernel_of(size), own, other, seat, swap_is_open)
