"""Ways of slowing someone down."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from kaboard.protocol.errors import Refusal


class AtOnce:
    """Limits how many slow requests of one kind each player has under way."""

    def __init__(self, most: int, too_many: str) -> None:
        self._most = most
        self._too_many = too_many
        self._counts: Counter[int] = Counter()

    @contextmanager
    def counting(self, player_id: int) -> Iterator[None]:
        if self._counts[player_id] >= self._most:
            raise Refusal("limit", self._too_many)
        self._counts[player_id] += 1
        try:
            yield
        finally:
            self._counts -= Counter([player_id])


class TokenBucket:
    """Allows `burst` actions at once, and then `per_second` of them."""

    __slots__ = ("_burst", "_checked_at", "_per_second", "_tokens")

    def __init__(self, per_second: float, burst: float, now: float) -> None:
        self._per_second = per_second
        self._burst = self._tokens = max(burst, 1)
        self._checked_at = now

    def take(self, now: float) -> float:
        """Use up one token and return 0, or return the seconds until there is one."""
        tokens = min(self._burst, self._tokens + (now - self._checked_at) * self._per_second)
        self._checked_at = now
        if tokens < 1:
            self._tokens = tokens
            return (1 - tokens) / self._per_second
        self._tokens = tokens - 1
        return 0


class Pace:
    """Allows `per_second` actions a second, and reads the time only when those run out."""

    __slots__ = ("_left", "_now", "_per_second", "_second_ends")

    def __init__(self, per_second: int, now: Callable[[], float]) -> None:
        self._per_second = self._left = per_second
        self._now = now
        self._second_ends = now() + 1

    def count(self) -> float:
        """Count one, and return the seconds to pause before the next."""
        self._left -= 1
        if self._left:
            return 0
        now = self._now()
        pause = max(0, self._second_ends - now)
        self._left, self._second_ends = self._per_second, now + pause + 1
        return pause
