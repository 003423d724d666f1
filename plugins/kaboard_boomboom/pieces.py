"""What stands on the board, and whose turn it is: all that wording and scenes need to know."""

from kaboard_boomboom.kernel import Kernel


class Pieces:
    __slots__ = ("kernel", "moves", "other", "own", "seat")

    def __init__(self, kernel: Kernel, own: int = 0, other: int = 0, seat: int = 0) -> None:
        self.kernel = kernel
        self.seat = seat
        """Whose turn it is, also when they have no move and so have lost."""
        self.own = own
        """The pieces of `seat`."""
        self.other = other
        self.moves = kernel.moves(own, other)

    def count_moves(self, seat: int) -> int:
        """How many moves a seat would have if it were its turn."""
        if seat == self.seat:
            return self.moves.bit_count()
        return self.kernel.moves(self.other, self.own).bit_count()
