"""The learned evaluation: the twin of `csrc/boomboom/evaluation.h`.

A position is described by counts of groups and squares. Each count picks a row of weights, the rows
are added up, and the positive sums are weighed into one score. All of it is in whole numbers, so
that C and Python agree exactly. `kaboard_boomboom.training` finds the weights.
"""

import functools
import struct
from bisect import bisect_right
from collections.abc import Sequence
from importlib import resources
from operator import getitem, mul

from kaboard_boomboom.board import SIZES, SMALL, Board

WIN = 1000
"""The score of a proven win. Every estimate is less."""
SIDE_INPUTS = 13
INPUTS = 2 * SIDE_INPUTS + 6
UNITS = 32
_BUCKET_STARTS = (*range(13), 14, 16, 19, 23, 28, 35, 44, 56, 72, 100, 150)
BUCKETS = len(_BUCKET_STARTS)
BUCKET_OF = [bisect_right(_BUCKET_STARTS, count) - 1 for count in range(max(SIZES) ** 2 + 1)]
"""A small count has a row of its own, and large counts share theirs."""
POINTS_PER_LOG_ODDS = 64
SUM_PER_POINT = 512
LARGEST_WEIGHT = 1000
"""With none larger, a unit fits 16 bits, and the weighed sum of the units fits 32."""
WEIGHTS_FILE = "weights.bin"

_WEIGHTS = struct.Struct(f"<{(INPUTS * BUCKETS + 1) * UNITS}h")
_UNITS = struct.Struct(f"<{UNITS}H")


class Net:
    def __init__(self, weights: Sequence[int]) -> None:
        """`weights` has a row for each bucket of each input, and then the output's row."""
        rows = [weights[start : start + UNITS] for start in range(0, len(weights), UNITS)]
        self.rows = [rows[start : start + BUCKETS] for start in range(0, INPUTS * BUCKETS, BUCKETS)]
        self.output = rows[-1]
        self._weights = weights

    def __bytes__(self) -> bytes:
        return _WEIGHTS.pack(*self._weights)

    def score(self, counts: Sequence[int]) -> int:
        packed = sum(map(getitem, self._packed_rows, counts))
        offset = INPUTS * LARGEST_WEIGHT
        raised = _UNITS.unpack(packed.to_bytes(_UNITS.size, "little"))
        units = [unit - offset if unit > offset else 0 for unit in raised]
        score = int(sum(map(mul, units, self.output)) / SUM_PER_POINT)
        return max(1 - WIN, min(score, WIN - 1))

    @functools.cached_property
    def _packed_rows(self) -> list[list[int]]:
        """By input and count, each row as one integer, so that one addition adds a whole row.

        Its weights are raised until none is negative, so that none borrows from its neighbour.
        """

        def pack(row: Sequence[int]) -> int:
            return int.from_bytes(_UNITS.pack(*(w + LARGEST_WEIGHT for w in row)), "little")

        by_bucket = ([pack(row) for row in rows] for rows in self.rows)
        return [[packed[bucket] for bucket in BUCKET_OF] for packed in by_bucket]


def net_for(size: int) -> Net:
    small, large = _bundled_nets()
    return small if size <= SMALL else large


@functools.cache
def _bundled_nets() -> list[Net]:
    data = resources.files(__package__).joinpath(WEIGHTS_FILE).read_bytes()
    return [Net(weights) for weights in _WEIGHTS.iter_unpack(data)]


def count_inputs(board: Board, own: int, other: int) -> list[int]:
    """The mover's counts, then the opponent's, then those of the board as a whole."""
    empty = board.everywhere ^ own ^ other
    own_steps, other_steps = _steps(board, own, empty), _steps(board, other, empty)
    free = empty & ~(own_steps[0] | other_steps[0])  # where either player may place
    remote = empty & ~(
        own_steps[1] | other_steps[1]
    )  # where either may place without being flipped
    return [
        *_count_side(board, own, own_steps[0], other_steps, free),
        *_count_side(board, other, other_steps[0], own_steps, free),
        empty.bit_count(),
        (own_steps[0] & other_steps[0]).bit_count(),
        free.bit_count(),
        _count_groups(board, free),
        remote.bit_count(),
        _count_groups(board, remote),
    ]


def _steps(board: Board, pieces: int, empty: int) -> tuple[int, int, int]:
    """The empty squares within one, two and three steps of these pieces, over empty squares."""
    one = board.around(pieces) & empty
    two = board.around(one) & empty
    return one, two, board.around(two) & empty


def _count_side(
    board: Board, pieces: int, beside: int, rival_steps: tuple[int, int, int], free: int
) -> tuple[int, ...]:
    """`beside` has the empty squares that touch `pieces`."""
    around = board.around
    rival_one, rival_two, rival_three = rival_steps
    exposed = _groups_touching(board, pieces, beside & rival_one)  # one explosion can flip these
    safe = pieces ^ exposed
    reserves = safe ^ _groups_touching(board, safe, rival_two)  # safe even after they explode
    new_places = free & ~rival_two  # where a new group would be safe
    return (
        _count_groups(board, safe),
        _count_groups(board, exposed),
        _count_groups(board, reserves),
        pieces.bit_count(),
        (safe & around(beside) & ~around(rival_two)).bit_count(),  # safe explosions
        (around(safe) & beside).bit_count(),
        (around(reserves) & beside).bit_count(),
        (beside & ~rival_one).bit_count(),
        (beside & ~rival_two).bit_count(),
        new_places.bit_count(),
        _count_groups(board, new_places),
        (free & ~rival_three).bit_count(),
        (around(exposed) & rival_two).bit_count(),
    )


def _groups_touching(board: Board, pieces: int, squares: int) -> int:
    rest, wave = pieces, squares
    while wave := wave and board.around(wave) & rest:
        rest ^= wave
    return pieces ^ rest


def _count_groups(board: Board, bits: int) -> int:
    """The number of groups less the number of holes in them. The C twin explains how."""
    above = bits << board.stride
    left, right = (bits | above) << 1 & board.has_left, above >> 1 & board.has_right
    tops = bits & ~above
    return max((tops & ~(left | right)).bit_count() - (tops & left & right).bit_count(), 0)
