"""The rules on bitboards."""

import functools

from kaboard_boomboom.board import board_of
from kaboard_boomboom.kernel.python import PythonKernel as Kernel

NATIVE = False

__all__ = ["NATIVE", "Kernel", "kernel_of"]


@functools.cache
def kernel_of(size: int) -> Kernel:
    return Kernel(board_of(size))
