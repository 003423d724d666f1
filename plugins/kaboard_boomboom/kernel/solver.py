"""The exact solver: the twin of `csrc/boomboom/solver.h`, which gives the reasoning.

It makes the same choices in the same order, so the two agree even on how much work they do.
"""

from collections.abc import Generator

from kaboard_boomboom.board import SMALL, each_square
from kaboard_boomboom.kernel.alpha_beta import key_of
from kaboard_boomboom.kernel.interface import ENDLESS, Kernel, play

_MIRRORED_PIECES = 12
_KILLER_BONUS = 3
_SURVIVOR_PENALTY = 2

_Proof = Generator[None, None, bool]
"""Yields in order to pause, and returns whether the claim holds."""
_Image = tuple[int, int]


class PythonProver:
    _proof: _Proof

    def __init__(self, kernel: Kernel, buckets: int) -> None:
        self.work = self._work_limit = 0
        self._kernel = kernel
        self._buckets = buckets
        self._table: dict[int, tuple[_Image, int, bool]] = {}
        self._killers = [0] * ENDLESS

    def begin(self, own: int, other: int, horizon: int) -> None:
        self._proof = self._prove(own, other, horizon, height=0)

    def resume(self, work_limit: int) -> bool | None:
        self._work_limit = work_limit
        try:
            next(self._proof)
        except StopIteration as finished:
            return bool(finished.value)
        return None

    def _prove(self, own: int, other: int, horizon: int, height: int) -> _Proof:
        kernel, board = self._kernel, self._kernel.board
        self.work += 1
        moves = kernel.moves(own, other)
        if not moves:
            return False
        if horizon == 0 or self._wins_at_once(own, other, moves):
            return True
        if horizon == 1:
            return False
        horizon = min(horizon, (board.everywhere ^ own ^ other).bit_count())
        image = self._least_image(own, other)
        slot = 2 * ((key_of(board, *image) >> 32) * self._buckets >> 32)
        for entry in map(self._table.get, (slot, slot + 1)):
            if entry and entry[:2] == (image, horizon):
                return entry[2]
        holds = False
        for square in self._ranked_moves(own, other, moves, self._killers[height]):
            while self.work >= self._work_limit:
                yield
            after = play(kernel, own, other, square)
            if not (yield from self._prove(*after, horizon - 1, height + 1)):
                self._killers[height], holds = square, True
                break
        longest = self._table.get(slot)
        self._table[slot + bool(longest and longest[1] > horizon)] = (image, horizon, holds)
        return holds

    def _wins_at_once(self, own: int, other: int, moves: int) -> bool:
        kernel, board = self._kernel, self._kernel.board
        empty = board.everywhere ^ own ^ other
        if other:
            moves = own & board.around(empty & board.around(other))
        if untouched := empty & ~board.around(own | other):
            moves &= board.reaches[next(each_square(untouched))]
            moves &= board.reaches[untouched.bit_length() - 1]
        return not all(kernel.moves(*play(kernel, own, other, s)) for s in each_square(moves))

    def _ranked_moves(self, own: int, other: int, moves: int, killer: int) -> list[int]:
        kernel, blocks = self._kernel, self._kernel.board.blocks
        replies = kernel.moves(other, own)
        outcomes = {s: (replies & ~blocks[s], other) for s in each_square(moves & ~own)}
        filled_last = 0
        for square in each_square(moves & own):
            if (filled := blocks[square] & ~own) != filled_last:
                filled_last = filled
                survivors, mine = play(kernel, own, other, square)
                outcomes[square] = kernel.moves(survivors, mine), survivors

        def rank(square: int) -> tuple[int, int]:
            left, survivors = outcomes[square]
            penalties = _SURVIVOR_PENALTY * bool(survivors) + _KILLER_BONUS * (square != killer)
            return 2 * left.bit_count() + penalties, square

        return sorted(outcomes, key=rank)

    def _least_image(self, own: int, other: int) -> _Image:
        size = self._kernel.board.size
        least = own, other
        if size <= SMALL and (own | other).bit_count() <= _MIRRORED_PIECES:
            for image in range(1, 8):
                if image % 2:
                    own, other = _transposed(own), _transposed(other)
                else:
                    own, other = _upended(own, size), _upended(other, size)
                least = min(least, (own, other))
        return least


def _transposed(bits: int) -> int:
    for mask, distance in ((0xF0F0F0F0, 28), (0xCCCC0000CCCC, 14), (0xAA00AA00AA00AA, 7)):
        differences = (bits ^ bits >> distance) & mask
        bits ^= differences ^ differences << distance
    return bits


def _upended(bits: int, size: int) -> int:
    return int.from_bytes(bits.to_bytes(size, "little"), "big")
