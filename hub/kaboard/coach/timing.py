"""Ways to tell a search when to stop."""

import time
from collections.abc import Callable

ShouldStop = Callable[[], bool]


def never() -> bool:
    return False


def sooner(should_stop: ShouldStop, seconds: float) -> ShouldStop:
    """Stops when `should_stop` does, or after so many seconds from now."""
    deadline = time.monotonic() + seconds
    return lambda: time.monotonic() >= deadline or should_stop()


class Budget:
    """Some seconds, to be shared among searches."""

    def __init__(self, seconds: float, should_stop: ShouldStop) -> None:
        self._deadline = time.monotonic() + seconds
        self.is_spent = sooner(should_stop, seconds)

    def share(self, fraction: float) -> "Budget":
        """This much of the time that is left."""
        return Budget(fraction * (self._deadline - time.monotonic()), self.is_spent)
