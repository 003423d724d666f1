"""What the C kernel and its Python twin both offer. `own` is always the mover's pieces."""

from typing import Protocol

from kaboard_boomboom.board import Board
from kaboard_boomboom.kernel.evaluation import Net

MAX_DEPTH = 64
ENDLESS = 361
"""A horizon that no game outlasts, since every move fills a square."""
WORK_PER_VISIT = 2
"""The solver takes as long over one position as the search takes to score this many."""


class Search(Protocol):
    """Answers one question after another, and remembers what it has learnt."""

    @property
    def work(self) -> int:
        """How many positions it has scored."""

    @property
    def best_square(self) -> int:
        """The move that gave the latest answer, if that looked ahead and there was a move."""

    def begin(self, own: int, other: int, depth: int, alpha: int, beta: int) -> None:
        """Ask for the mover's score, looking `depth` moves ahead.

        `alpha` is below `beta`, and both are from `-WIN` to `WIN`. From a depth of 2, unpromising
        moves are searched less deeply, but a win or a loss is always proven.
        """

    def resume(self, work_limit: int) -> int | None:
        """The answer, or None if `work` reached the limit first.

        An answer of `alpha` or less is an upper bound on the score, and one of `beta` or more is a
        lower bound.
        """


class Prover(Protocol):
    """The exact solver. It too answers one question after another, and remembers its proofs."""

    @property
    def work(self) -> int:
        """How many positions it has visited."""

    def begin(self, own: int, other: int, horizon: int) -> None:
        """Ask whether the mover can win within an odd number of moves, or outlast an even one."""

    def resume(self, work_limit: int) -> bool | None:
        """The answer, or None if `work` reached the limit first."""


class Kernel(Protocol):
    board: Board
    work_per_slice: int
    """About a millisecond of search."""
    bucket_bytes: int
    """The most memory that a prover takes for each bucket of its table."""

    def moves(self, own: int, other: int, /) -> int:
        """The squares that can be played."""

    def explode(self, own: int, other: int, square: int, /) -> int:
        """The mover's pieces after the one on `square` has exploded."""

    def playouts(self, own: int, other: int, count: int, seed: int) -> int:
        """How many of `count` uniformly random games the mover wins."""

    def inputs(self, own: int, other: int) -> list[int]:
        """The counts by which a net knows a position."""

    def evaluate(self, net: Net | None, own: int, other: int) -> int:
        """The mover's score. With no net, it is how many more moves they have than the opponent."""

    def search(self, table_bits: int, net: Net | None) -> Search:
        """A new search that scores as `evaluate` does, and can remember `2**table_bits` scores."""

    def prover(self, buckets: int) -> Prover:
        """A new prover, with room to remember two positions in each bucket."""


def play(kernel: Kernel, own: int, other: int, square: int) -> tuple[int, int]:
    """`own` and `other` after a legal move, as the next player sees them."""
    piece = 1 << square
    if own & piece:
        own = kernel.explode(own, other, square)
        return other & ~own, own
    return other, own | piece
