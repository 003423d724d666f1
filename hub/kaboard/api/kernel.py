"""Help for games that have a compiled kernel and a Python twin of it."""

import importlib
import os
from types import ModuleType

_64_BITS = 2**64 - 1


def native_module(name: str) -> ModuleType | None:
    """The compiled module, or None if it wasn't built or `KABOARD_PURE_PYTHON` is set."""
    if os.environ.get("KABOARD_PURE_PYTHON", "").strip() not in ("", "0"):
        return None
    try:
        return importlib.import_module(name)
    except ImportError:
        return None


class KernelRandom:
    """SplitMix64: small enough to write in C too, so that twins can play the same random games.

    It is for search and playouts. The hub's own dice come from the operating system.
    """

    __slots__ = ("state",)

    def __init__(self, state: int) -> None:
        self.state = state

    def below(self, bound: int) -> int:
        """A number from 0 to `bound - 1`, for a bound of at most 1024."""
        mixed = self.state = (self.state + 0x9E3779B97F4A7C15) & _64_BITS
        mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & _64_BITS
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _64_BITS
        return (((mixed ^ (mixed >> 31)) >> 10) * bound) >> 54
