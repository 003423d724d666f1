"""How each computer level chooses, by putting questions to the kernel's search."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from kaboard_boomboom.board import each_square
from kaboard_boomboom.kernel import MAX_DEPTH, WIN, Kernel, play
from kaboard_boomboom.pieces import SWAP, Pieces

DEPTHS = {"easy": 1, "medium": 2, "hard": MAX_DEPTH}
"""How many moves a level looks ahead, its own included."""
EASY_CARELESSNESS = 0.25
"""How often `easy` plays the first move that it thinks of."""
TABLE_BITS = 19
"""The table of `hard` takes 8 MiB in C."""


class _OutOfTime(Exception):
    pass


def choose_move(
    pieces: Pieces, level: str, should_stop: Callable[[], bool], rng: Random
) -> tuple[str, int]:
    """The move of a level, and its score as far as that was searched."""
    kernel, board = pieces.kernel, pieces.kernel.board
    if pieces.may_swap and level != "easy":
        return SWAP, 0  # every first move that has been solved wins, which no short search can see
    outcomes = {
        board.names[square]: play(kernel, pieces.own, pieces.other, square)
        for square in each_square(pieces.moves)
    }
    deepening = _Deepening(kernel, TABLE_BITS if level == "hard" else 0, outcomes, should_stop)
    rng.shuffle(deepening.candidates)  # so that the choice among equally good moves varies
    if level != "easy" or rng.random() >= EASY_CARELESSNESS:
        with suppress(_OutOfTime):
            deepening.run(DEPTHS[level])
    return deepening.candidates[0], deepening.score


class _Deepening:
    """Looks one move further each round, and always has its best move so far at the front."""

    def __init__(
        self,
        kernel: Kernel,
        table_bits: int,
        outcomes: dict[str, tuple[int, int]],
        should_stop: Callable[[], bool],
    ) -> None:
        self.candidates = list(outcomes)
        self.score = 0
        self._outcomes = outcomes
        self._search = kernel.search(table_bits)
        self._should_stop = should_stop
        self._work_per_slice = self._slice_end = kernel.work_per_slice

    def run(self, last_depth: int) -> None:
        """If every move turns out to lose, the favourite of the round before stays in front."""
        for depth in range(1, last_depth + 1):
            self.score = self._find_best(depth, guess=self.score)
            if abs(self.score) == WIN:
                return

    def _find_best(self, depth: int, guess: int) -> int:
        favourite, *rivals = self.candidates
        best = self._exact_score(favourite, depth, guess, at_least=-WIN)
        for move in rivals:
            if best == WIN:
                break
            bound = self._probe(move, depth, goal=best + 1)
            if bound > best:
                self.candidates.remove(move)
                self.candidates.insert(0, move)
                best = self._exact_score(move, depth, guess=bound, at_least=bound)
        return best

    def _exact_score(self, move: str, depth: int, guess: int, at_least: int) -> int:
        """Close in from a guess with yes-or-no questions, as in Aske Plaat's MTD(f)."""
        at_most = WIN
        while at_least < at_most:
            goal = max(guess, at_least + 1)
            guess = self._probe(move, depth, goal)
            if guess >= goal:
                at_least = guess
            else:
                at_most = guess
        return at_least

    def _probe(self, move: str, depth: int, goal: int) -> int:
        """A lower bound on a move's score if it reaches the goal, or else an upper bound."""
        search = self._search
        search.begin(*self._outcomes[move], depth - 1, 1 - goal)
        while True:
            reply = search.resume(self._slice_end)
            if search.work >= self._slice_end:
                if self._should_stop():
                    raise _OutOfTime
                self._slice_end = search.work + self._work_per_slice
            if reply is not None:
                return -reply
