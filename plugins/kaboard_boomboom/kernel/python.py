"""The kernel on Python's big integers."""

from kaboard_boomboom.board import Board


class PythonKernel:
    def __init__(self, board: Board) -> None:
        self.board = board

    def moves(self, own: int, other: int) -> int:
        board = self.board
        empty = board.everywhere ^ (own | other)
        return empty & ~board.around(other) | own & board.around(empty)

    def explode(self, own: int, other: int, square: int) -> int:
        wave = self.board.blocks[square]
        while wave:
            own |= wave
            wave = self.board.around(wave) & other & ~own
        return own
