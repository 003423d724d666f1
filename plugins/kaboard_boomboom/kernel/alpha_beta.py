"""Null-window alpha-beta with a transposition table: the twin of `csrc/boomboom/alpha_beta.h`.

It makes the same choices in the same order, so the two agree even on how much work they do.
"""

from collections.abc import Generator
from dataclasses import dataclass

from kaboard_boomboom.board import SMALL, Board, each_square
from kaboard_boomboom.kernel.interface import WIN, Kernel, play

_64_BITS = 2**64 - 1
_EARLY_MOVES = 3
_GLANCE_SAVING = 2
"""A late move is seldom the best, so at first it gets a glance: a search two moves shallower."""

Question = Generator[None, None, int]
"""Yields in order to pause, and returns a score."""


@dataclass(slots=True)
class _Entry:
    key: int
    depth: int
    at_least: int = -WIN
    at_most: int = WIN
    best_square: int = -1

    def recall(self, depth: int, goal: int) -> int | None:
        """The answer, if this entry has it. A proven win or loss holds at any depth."""
        if self.depth < depth and self.at_least != WIN and self.at_most != -WIN:
            return None
        if self.at_least >= goal:
            return self.at_least
        return self.at_most if self.at_most < goal else None


class PythonSearch:
    _question: Question

    def __init__(self, kernel: Kernel, table_bits: int) -> None:
        self.work = self._work_limit = 0
        self._kernel = kernel
        self._table: dict[int, _Entry] = {}
        self._table_size = 1 << table_bits
        self._refutation = 0

    def begin(self, own: int, other: int, depth: int, goal: int) -> None:
        self._question = self._ask(own, other, depth, goal)

    def resume(self, work_limit: int) -> int | None:
        self._work_limit = work_limit
        try:
            next(self._question)
        except StopIteration as finished:
            return int(finished.value)
        return None

    def _ask(self, own: int, other: int, depth: int, goal: int) -> Question:
        if depth < 2:
            return self._look_one_ahead(own, other, goal) if depth else self._mobility(own, other)
        key = key_of(self._kernel.board, own, other)
        entry = self._find(key)
        if entry and (score := entry.recall(depth, goal)) is not None:
            return score
        best, best_square = -WIN, -1
        squares = self._ranked_moves(own, other, entry.best_square if entry else -1)
        for tried, square in enumerate(squares):
            after = play(self._kernel, own, other, square)
            saving = _GLANCE_SAVING if tried >= _EARLY_MOVES and depth > _GLANCE_SAVING else 0
            score = yield from self._try(after, depth - saving, goal)
            if saving and goal <= score < WIN:
                score = yield from self._try(after, depth, goal)
            if score > best:
                best, best_square = score, square
            if best >= goal:
                break
        self._remember(key, depth, goal, best, best_square)
        return best

    def _try(self, after: tuple[int, int], depth: int, goal: int) -> Question:
        """The score of a move, given the position after it."""
        while self.work >= self._work_limit:
            yield
        return -(yield from self._ask(*after, depth - 1, 1 - goal))

    def _mobility(self, own: int, other: int) -> int:
        """How many more moves the mover has than the opponent, or a loss if there are none."""
        self.work += 1
        moves = self._kernel.moves(own, other).bit_count()
        return moves - self._kernel.moves(other, own).bit_count() if moves else -WIN

    def _look_one_ahead(self, own: int, other: int, goal: int) -> int:
        """The last move of a line. What refuted one line often refutes the next."""
        moves = self._kernel.moves(own, other)
        first = moves & 1 << self._refutation
        best = -WIN
        for squares in (first, moves ^ first):
            for square in each_square(squares):
                best = max(best, -self._mobility(*play(self._kernel, own, other, square)))
                if best >= goal:
                    self._refutation = square
                    return best
        return best

    def _ranked_moves(self, own: int, other: int, favourite: int) -> list[int]:
        """The favourite first, then whatever leaves the opponent worst off."""

        def rank(square: int) -> int:
            score = self._mobility(*play(self._kernel, own, other, square))
            return -WIN if square == favourite else score

        return sorted(each_square(self._kernel.moves(own, other)), key=rank)

    def _find(self, key: int) -> _Entry | None:
        entry = self._table.get(key % self._table_size)
        return entry if entry and entry.key == key else None

    def _remember(self, key: int, depth: int, goal: int, score: int, square: int) -> None:
        entry = self._find(key)
        if entry is None or entry.depth != depth:
            entry = self._table[key % self._table_size] = _Entry(key, depth)
        if score >= goal:
            entry.at_least = score
        else:
            entry.at_most = score
        entry.best_square = square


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
