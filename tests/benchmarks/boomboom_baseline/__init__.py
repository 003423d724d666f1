"""What boom-boom's engine is measured against, in plain C that shares no rules with it."""

import importlib
import sys
import tempfile
from pathlib import Path

import cffi

HERE = Path(__file__).resolve().parent
DECLARATIONS = """
    int random_small_games(uint64_t board, int count, uint64_t seed);
    int random_large_games(int size, int count, uint64_t seed);
    int uct_square(uint64_t board, uint64_t own, uint64_t other, double seconds, uint64_t seed);
    _Bool mover_wins(uint64_t board, uint64_t own, uint64_t other);
    _Bool wins_within(uint64_t board, uint64_t own, uint64_t other, int turns);
    void forget_proofs(void);
"""


def compile_baseline():
    """The C functions, built with the same optimisation as the kernel."""
    ffi = cffi.FFI()
    ffi.cdef(DECLARATIONS)
    ffi.set_source(
        "_boomboom_baseline",
        DECLARATIONS,
        sources=[str(source) for source in sorted(HERE.glob("*.c"))],
        include_dirs=[str(HERE.parents[2] / "csrc")],
        extra_compile_args=["-std=c11", "-O3", "-Wall", "-Wextra", "-Werror"],
    )
    with tempfile.TemporaryDirectory() as scratch:
        ffi.compile(tmpdir=scratch)
        sys.path.append(scratch)
        return importlib.import_module("_boomboom_baseline").lib
