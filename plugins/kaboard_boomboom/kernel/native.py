"""The C kernel, behind the same interface as its Python twin."""

from functools import lru_cache, partial
from types import ModuleType
from typing import Any

from kaboard_boomboom.board import SMALL, Board
from kaboard_boomboom.kernel.evaluation import BUCKET_OF, INPUTS, Net
from kaboard_boomboom.kernel.interface import ENDLESS, MAX_DEPTH

_BYTES = 56


class NativeKernel:
    """Passes sets of squares as bytes, which suits a board of any size."""

    work_per_slice = 5000

    def __init__(self, module: ModuleType, board: Board, portable: bool) -> None:
        self.board = board
        self.ffi, self.lib = module.ffi, module.lib
        self.path = self.lib.boom_choose_path(board.size <= SMALL, portable)
        self._everywhere = board.everywhere.to_bytes(_BYTES, "little")
        self.bucket_bytes = 8 * (6 if board.size <= SMALL else 30)

    @property
    def path_name(self) -> str:
        return str(self.ffi.string(self.lib.boom_path_name(self.path)), "ascii")

    def playouts(self, own: int, other: int, count: int, seed: int) -> int:
        return int(self.lib.boom_playouts(self.path, *self.as_bytes(own, other), count, seed))

    def inputs(self, own: int, other: int) -> list[int]:
        counts = self.ffi.new("int[]", INPUTS)
        self.lib.boom_inputs(self.path, *self.as_bytes(own, other), counts)
        return list(self.ffi.unpack(counts, INPUTS))

    def evaluate(self, net: Net | None, own: int, other: int) -> int:
        weights = _weights_in_c(self.ffi, net)
        return int(self.lib.boom_evaluate(self.path, weights, *self.as_bytes(own, other)))

    def search(self, table_bits: int, net: Net | None) -> "NativeSearch":
        return NativeSearch(self, table_bits, net)

    def prover(self, buckets: int) -> "NativeProver":
        return NativeProver(self, buckets)

    def as_bytes(self, own: int, other: int) -> tuple[bytes, bytes, bytes]:
        return self._everywhere, own.to_bytes(_BYTES, "little"), other.to_bytes(_BYTES, "little")


class SmallKernel(NativeKernel):
    def __init__(self, module: ModuleType, board: Board, portable: bool) -> None:
        super().__init__(module, board, portable)
        # Straight into C: a Python method around these would cost as much as the call.
        self.moves = partial(self.lib.boom_small_moves, board.everywhere)
        self.explode = partial(self.lib.boom_small_explode, board.everywhere)


class LargeKernel(NativeKernel):
    def moves(self, own: int, other: int, /) -> int:
        moves = self.ffi.new("uint8_t[]", _BYTES)
        self.lib.boom_large_moves(*self.as_bytes(own, other), moves)
        return int.from_bytes(self.ffi.buffer(moves), "little")

    def explode(self, own: int, other: int, square: int, /) -> int:
        after = self.ffi.new("uint8_t[]", _BYTES)
        self.lib.boom_large_explode(*self.as_bytes(own, other), square, after)
        return int.from_bytes(self.ffi.buffer(after), "little")


def native_kernel(
    module: ModuleType, board: Board, *, portable: bool = False
) -> SmallKernel | LargeKernel:
    """The kernel on the CPU's fastest path, or on the portable one."""
    return (SmallKernel if board.size <= SMALL else LargeKernel)(module, board, portable)


@lru_cache(maxsize=4)
def _weights_in_c(ffi: Any, net: Net | None) -> Any:
    return ffi.new("BoomNet *", (net.rows, net.output, BUCKET_OF)) if net else ffi.NULL


class NativeSearch:
    def __init__(self, kernel: NativeKernel, table_bits: int, net: Net | None) -> None:
        self._kernel = kernel
        self._table = kernel.ffi.new("BoomEntry[]", 1 << table_bits)
        self._weights = _weights_in_c(kernel.ffi, net)
        members = (kernel.path, self._table, len(self._table), self._weights)
        self._state = kernel.ffi.new("BoomSearch *", members)

    @property
    def work(self) -> int:
        return int(self._state.work)

    @property
    def best_square(self) -> int:
        return int(self._state.best_square)

    def begin(self, own: int, other: int, depth: int, alpha: int, beta: int) -> None:
        if not 0 <= depth <= MAX_DEPTH:
            raise ValueError(f"the search has room for a depth of 0 to {MAX_DEPTH}, not {depth}")
        kernel = self._kernel
        kernel.lib.boom_search_begin(self._state, *kernel.as_bytes(own, other), depth, alpha, beta)

    def resume(self, work_limit: int) -> int | None:
        finished = self._kernel.lib.boom_search_resume(self._state, work_limit)
        return int(self._state.score) if finished else None


class NativeProver:
    def __init__(self, kernel: NativeKernel, buckets: int) -> None:
        if not 0 < buckets < 2**32:
            raise ValueError(f"a prover has 1 to 2**32 - 1 buckets, not {buckets}")
        self._kernel = kernel
        self._table = kernel.ffi.new("uint64_t[]", buckets * kernel.bucket_bytes // 8)
        members = (kernel.path, kernel.board.size, self._table, buckets)
        self._state = kernel.ffi.new("BoomSolver *", members)

    @property
    def work(self) -> int:
        return int(self._state.work)

    def begin(self, own: int, other: int, horizon: int) -> None:
        if not 0 <= horizon <= ENDLESS:
            raise ValueError(f"a horizon is 0 to {ENDLESS} moves, not {horizon}")
        kernel = self._kernel
        kernel.lib.boom_solver_begin(self._state, *kernel.as_bytes(own, other), horizon)

    def resume(self, work_limit: int) -> bool | None:
        finished = self._kernel.lib.boom_solver_resume(self._state, work_limit)
        return bool(self._state.holds) if finished else None
