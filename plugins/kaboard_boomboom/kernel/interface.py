"""What the C kernel and its Python twin both offer. `own` is always the mover's pieces."""

from typing import Protocol

from kaboard_boomboom.board import Board

WIN = 1000
"""The score of a proven win. No difference in the number of moves comes near it."""
MAX_DEPTH = 64
ENDLESS = 361
"""A horizon that no game outlasts, since every move fills a square."""


class Search(Protocol):
    """Answers one question after another, and remembers what it has learnt."""

    @property
    def work(self) -> int:
        """How many positions it has scored."""

    def begin(self, own: int, other: int, depth: int, goal: int) -> None:
        """Ask whether the mover can reach a score of `goal`, looking `depth` moves ahead.

        The goal is above `-WIN`, and at most `WIN`. From a depth of 3, unpromising moves are
        searched less deeply, but a win or a loss is always proven.
        """

    def resume(self, work_limit: int) -> int | None:
        """The answer, or None if `work` reached the limit first.

        An answer of `goal` or more is a lower bound on the score, and any other an upper bound.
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

    def search(self, table_bits: int) -> Search:
        """A new search, with room to remember `2**table_bits` positions."""

    def prover(self, buckets: int) -> Prover:
        """A new prover, with room to remember two positions in each bucket."""


def play(kernel: Kernel, own: int, other: int, square: int) -> tuple[int, int]:
    """`own` and `other` after a legal move, as the next player sees them."""
    piece = 1 << square
    if own & piece:
        own = kernel.explode(own, other, square)
        return other & ~own, own
    return other, own | piece
