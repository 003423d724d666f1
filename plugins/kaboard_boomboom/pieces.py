"""What stands on the board, and whose turn it is: all that wording and scenes need to know."""

from kaboard_boomboom.kernel import Kernel

SWAP = "swap"
"""The move by which o takes over the first piece."""


class Pieces:
    __slots__ = ("kernel", "moves", "other", "own", "seat", "swap_is_open")

    def __init__(
        self,
        kernel: Kernel,
        own: int = 0,
        other: int = 0,
        seat: int = 0,
        swap_is_open: bool = False,
    ) -> None:
        self.kernel = kernel
        self.seat = seat
        """Whose turn it is, also when they have no move and so have lost."""
        self.own = own
        """The pieces of `seat`."""
        self.other = other
        self.moves = kernel.moves(own, other)
        """The squares that can be played."""
        self.swap_is_open = swap_is_open
        """True under the swap rule, until o has moved."""

    @property
    def may_swap(self) -> bool:
        return self.swap_is_open and self.seat == 1

    def count_moves(self, seat: int) -> int:
        """How many squares a seat could play if it were its turn."""
        if seat == self.seat:
            return self.moves.bit_count()
        return self.kernel.moves(self.other, self.own).bit_count()
