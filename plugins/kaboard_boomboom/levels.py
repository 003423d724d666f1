"""How each computer level chooses, by putting questions to the kernel's search and its solver."""

from collections.abc import Callable, Generator, Iterator
from random import Random

from kaboard_boomboom.board import each_square
from kaboard_boomboom.kernel import ENDLESS, MAX_DEPTH, WIN, play
from kaboard_boomboom.kernel.alpha_beta import reduction
from kaboard_boomboom.kernel.evaluation import net_for
from kaboard_boomboom.kernel.interface import WORK_PER_VISIT, Search
from kaboard_boomboom.pieces import SWAP, Pieces

DEPTHS = {"easy": 1, "medium": 2, "hard": MAX_DEPTH}
"""How many moves a level looks ahead, its own included."""
EASY_CARELESSNESS = 0.25
"""How often `easy` plays the first move that it thinks of."""
SOLVABLE_SQUARES = 52
"""With more empty squares than this, the exact solver seldom finishes while `hard` thinks."""
_TABLE_BITS, _SOLVER_BUCKETS = 17, 2**16

Task = Iterator[None]
"""Yields after about a millisecond of work, and ends when there is no more to find out."""


def choose_move(
    pieces: Pieces, level: str, should_stop: Callable[[], bool], rng: Random
) -> tuple[str, int]:
    """The move of a level, and its score as far as that was searched."""
    kernel, board = pieces.kernel, pieces.kernel.board
    if pieces.may_swap and level != "easy":
        return SWAP, 0  # every first move that has been solved wins, which no short search can see
    choice = _Choice(pieces, rng)
    if level == "hard":
        tasks = [choice.deepen(kernel.search(_TABLE_BITS, net_for(board.size)), MAX_DEPTH)]
        if (board.everywhere ^ pieces.own ^ pieces.other).bit_count() <= SOLVABLE_SQUARES:
            tasks.append(choice.solve())
    elif level == "medium" or rng.random() >= EASY_CARELESSNESS:
        tasks = [choice.deepen(kernel.search(0, None), DEPTHS[level])]
    else:
        tasks = []
    for _ in zip(*tasks, strict=False):  # the tasks take turns, until one of them ends
        if should_stop():
            break
    return choice.best_move, choice.score


class _Choice:
    """The legal moves, with the best so far in front. It has an answer whenever time runs out."""

    def __init__(self, pieces: Pieces, rng: Random) -> None:
        kernel = self._kernel = pieces.kernel
        self._outcomes = {
            kernel.board.names[square]: play(kernel, pieces.own, pieces.other, square)
            for square in each_square(pieces.moves)
        }
        self._moves = list(self._outcomes)
        rng.shuffle(self._moves)  # so that the choice among equally good moves varies
        self._lost: set[str] = set()
        self._slice_end = kernel.work_per_slice
        self.score = 0

    @property
    def best_move(self) -> str:
        """If every move is proved to lose, this is the one that looked best before."""
        return next((move for move in self._moves if move not in self._lost), self._moves[0])

    def deepen(self, search: Search, last_depth: int) -> Task:
        """Look one move further each round."""
        for depth in range(1, last_depth + 1):
            best, scores = -WIN, {}
            for tried, move in enumerate([m for m in self._moves if m not in self._lost], 1):
                shallower = max(depth - reduction(tried), 2)
                score = WIN
                if shallower < depth:
                    score = yield from self._ask(search, move, shallower, best, best + 1)
                if score > best:
                    score = yield from self._ask(search, move, depth, best, WIN)
                scores[move] = score
                if score > best:
                    best = score
                    self._put_in_front(move)
                if best == WIN:
                    break
            self.score = best
            if abs(best) == WIN:
                return
            # Only the first round's scores are all exact. They say which moves to reduce later.
            if depth == 1 and last_depth > 2:
                self._moves.sort(key=lambda move: -scores.get(move, -WIN))

    def solve(self) -> Task:
        """Try to prove that the best move so far wins, and pass on to the next if it loses."""
        prover = self._kernel.prover(_SOLVER_BUCKETS)
        visits = self._kernel.work_per_slice // WORK_PER_VISIT
        asked, limit = None, visits
        while (move := self.best_move) not in self._lost:
            if move != asked:
                asked = move
                prover.begin(*self._outcomes[move], ENDLESS)
            opponent_wins = prover.resume(limit)
            if opponent_wins is None:
                limit = prover.work + visits
                yield
            elif opponent_wins:
                self._lost.add(move)
            else:
                self.score = WIN
                return
        self.score = -WIN

    def _put_in_front(self, move: str) -> None:
        self._moves.remove(move)
        self._moves.insert(0, move)

    def _ask(
        self, search: Search, move: str, depth: int, alpha: int, beta: int
    ) -> Generator[None, None, int]:
        """A move's score, or a bound on it if it isn't between `alpha` and `beta`."""
        search.begin(*self._outcomes[move], depth - 1, -beta, -alpha)
        while True:
            reply = search.resume(self._slice_end)
            if search.work >= self._slice_end:
                yield
                self._slice_end = search.work + self._kernel.work_per_slice
            if reply is not None:
                return -reply
