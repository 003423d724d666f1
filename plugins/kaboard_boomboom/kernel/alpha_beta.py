"""Alpha-beta with a transposition table: the twin of `csrc/boomboom/alpha_beta.h`.

It makes the same choices in the same order, so the two agree even on how much work they do.
"""

from collections.abc import Generator
from dataclasses import dataclass
from itertools import chain

from kaboard_boomboom.board import SMALL, Board, each_square
from kaboard_boomboom.kernel.evaluation import WIN, Net
from kaboard_boomboom.kernel.interface import Kernel, play

_64_BITS = 2**64 - 1
_EARLY_MOVES = 4

Question = Generator[None, None, int]
"""Yields in order to pause, and returns a score."""


@dataclass(slots=True)
class _Entry:
    key: int
    depth: int
    at_least: int = -WIN
    at_most: int = WIN
    best_square: int = -1

    def recall(self, depth: int, alpha: int, beta: int) -> int | None:
        """The answer, if this entry has it. A proven win or loss holds at any depth."""
        if self.depth < depth and self.at_least != WIN and self.at_most != -WIN:
            return None
        if self.at_least >= beta:
            return self.at_least
        return self.at_most if self.at_most <= alpha or self.at_most == self.at_least else None


def reduction(tried: int) -> int:
    """By how many moves to cut the first search of a position's `tried`th move.

    A late move is seldom the best. It is searched in full only if it then looks so.
    """
    return ((tried - 1) // _EARLY_MOVES).bit_length()


class PythonSearch:
    _question: Question

    def __init__(self, kernel: Kernel, table_bits: int, net: Net | None) -> None:
        self.work = self.best_square = self._work_limit = 0
        self._kernel = kernel
        self._net = net
        self._table: dict[int, _Entry] = {}
        self._table_size = 1 << table_bits
        self._refutation = 0

    def begin(self, own: int, other: int, depth: int, alpha: int, beta: int) -> None:
        self._question = self._ask(own, other, depth, alpha, beta)

    def resume(self, work_limit: int) -> int | None:
        self._work_limit = work_limit
        try:
            next(self._question)
        except StopIteration as finished:
            return int(finished.value)
        return None

    def _ask(self, own: int, other: int, depth: int, alpha: int, beta: int) -> Question:
        if depth < 2:
            return self._look_one_ahead(own, other, beta) if depth else self._score(own, other)
        key = key_of(self._kernel.board, own, other)
        entry = self._find(key)
        if entry and (score := entry.recall(depth, alpha, beta)) is not None:
            self.best_square = entry.best_square
            return score
        best, best_square = -WIN, -1
        ranked = self._ranked_moves(own, other, entry.best_square if entry else -1)
        for tried, (reply, square) in enumerate(ranked, 1):
            after = play(self._kernel, own, other, square)
            to_beat, cut = max(best, alpha), reduction(tried)
            ceiling = to_beat + 1 if cut else beta
            score = yield from self._try(after, reply, depth - cut, to_beat, ceiling)
            if cut and to_beat < score < WIN:
                score = yield from self._try(after, reply, depth, to_beat, beta)
            if score > best or tried == 1:
                best, best_square = score, square
            if best >= beta:
                break
        entry = self._entry_for(key, depth)
        if best > alpha:
            entry.at_least = best
        if best < beta:
            entry.at_most = best
        entry.best_square = self.best_square = best_square
        return best

    def _try(
        self, after: tuple[int, int], reply: int, depth: int, alpha: int, beta: int
    ) -> Question:
        """The score of a move, given the position after it and that position's own score."""
        while self.work >= self._work_limit:
            yield
        return -reply if depth <= 1 else -(yield from self._ask(*after, depth - 1, -beta, -alpha))

    def _score(self, own: int, other: int) -> int:
        self.work += 1
        return self._kernel.evaluate(self._net, own, other)

    def _look_one_ahead(self, own: int, other: int, beta: int) -> int:
        """The last move of a line. What refuted one line often refutes the next."""
        moves = self._kernel.moves(own, other)
        first = moves & 1 << self._refutation
        best, self.best_square = -WIN, -1
        for square in chain(each_square(first), each_square(moves ^ first)):
            score = -self._score(*play(self._kernel, own, other, square))
            if score > best or self.best_square < 0:
                best, self.best_square = score, square
            if best >= beta:
                self._refutation = square
                break
        return best

    def _ranked_moves(self, own: int, other: int, favourite: int) -> list[tuple[int, int]]:
        """Each move after the score that it leaves the opponent: the favourite, then the lowest."""
        squares = each_square(self._kernel.moves(own, other))
        scored = [(self._score(*play(self._kernel, own, other, s)), s) for s in squares]
        return sorted(scored, key=lambda pair: -WIN if pair[1] == favourite else pair[0])

    def _find(self, key: int) -> _Entry | None:
        entry = self._table.get(key % self._table_size)
        return entry if entry and entry.key == key else None

    def _entry_for(self, key: int, depth: int) -> _Entry:
        entry = self._find(key)
        if entry is None or entry.depth != depth:
            entry = self._table[key % self._table_size] = _Entry(key, depth)
        return entry


def key_of(board: Board, own: int, other: int) -> int:
    """A position's hash, made from the words that C keeps it in."""
    words, width = (1, 64) if board.size <= SMALL else (7, 60)
    key = 1
    for shift in range(0, words * width, width):
        for pieces in (own, other):
            key = _stir(key, pieces >> shift & (1 << width) - 1)
    return key


def _stir(key: int, word: int) -> int:
    key = (key ^ word) * 0x9E3779B97F4A7C15 & _64_BITS
    key = (key ^ key >> 32) * 0xBF58476D1CE4E5B9 & _64_BITS
    return key ^ key >> 32
