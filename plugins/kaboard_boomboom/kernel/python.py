"""The kernel on Python's big integers."""

from kaboard.api import KernelRandom
from kaboard_boomboom.board import Board, nth_square
from kaboard_boomboom.kernel.alpha_beta import PythonSearch
from kaboard_boomboom.kernel.evaluation import WIN, Net, count_inputs
from kaboard_boomboom.kernel.interface import play
from kaboard_boomboom.kernel.solver import PythonProver


class PythonKernel:
    work_per_slice = 100
    bucket_bytes = 640

    def __init__(self, board: Board) -> None:
        self.board = board

    def moves(self, own: int, other: int, /) -> int:
        board = self.board
        empty = board.everywhere ^ (own | other)
        return empty & ~board.around(other) | own & board.around(empty)

    def explode(self, own: int, other: int, square: int, /) -> int:
        board = self.board
        own |= board.blocks[square]
        wave = board.reaches[square] & other
        while wave:
            own |= wave
            other ^= wave
            if not other:
                break
            # This is `board.around`, whose call would take a fifth of the time.
            wave |= wave << 1 & board.has_left | wave >> 1 & board.has_right
            wave = (wave | wave << board.stride | wave >> board.stride) & other
        return own

    def playouts(self, own: int, other: int, count: int, seed: int) -> int:
        random = KernelRandom(seed)
        return sum(self._mover_wins_playout(own, other, random) for _ in range(count))

    def inputs(self, own: int, other: int) -> list[int]:
        return count_inputs(self.board, own, other)

    def evaluate(self, net: Net | None, own: int, other: int) -> int:
        moves = self.moves(own, other)
        if not moves:
            return -WIN
        if net:
            return net.score(self.inputs(own, other))
        return moves.bit_count() - self.moves(other, own).bit_count()

    def search(self, table_bits: int, net: Net | None) -> PythonSearch:
        return PythonSearch(self, table_bits, net)

    def prover(self, buckets: int) -> PythonProver:
        return PythonProver(self, buckets)

    def _mover_wins_playout(self, own: int, other: int, random: KernelRandom) -> bool:
        opponents_turn = False
        while moves := self.moves(own, other):
            own, other = play(self, own, other, nth_square(moves, random.below(moves.bit_count())))
            opponents_turn = not opponents_turn
        return opponents_turn
