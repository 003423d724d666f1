"""The rules, playouts and searches on bitboards: in C where that was built, and else in Python."""

import functools

from kaboard.api import native_module
from kaboard_boomboom.board import board_of
from kaboard_boomboom.kernel.evaluation import WIN
from kaboard_boomboom.kernel.interface import ENDLESS, MAX_DEPTH, Kernel, play
from kaboard_boomboom.kernel.native import native_kernel
from kaboard_boomboom.kernel.python import PythonKernel

__all__ = ["ENDLESS", "MAX_DEPTH", "NATIVE", "WIN", "Kernel", "kernel_of", "play"]

_compiled = native_module("_kaboard_boomboom")
NATIVE = _compiled is not None


@functools.cache
def kernel_of(size: int) -> Kernel:
    board = board_of(size)
    return native_kernel(_compiled, board) if _compiled else PythonKernel(board)
