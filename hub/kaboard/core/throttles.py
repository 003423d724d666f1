"""Ways of slowing someone down."""

from collections import OrderedDict
from collections.abc import Callable

from kaboard.protocol.errors import Refusal


class Allowance:
    """A token bucket: `burst` at once, refilled at `per_second`."""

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
    """At most so many a second. It looks at the time only once in that many."""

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


class GuessPace:
    """Spaces out the guesses at each secret, however many connections they come from.

    Guesses are delayed and not refused, so someone else's mistakes never lock an owner out.
    """

    FREE_GUESSES = 3
    LONGEST_GAP = 2.0
    LONGEST_QUEUE = 30.0
    FORGET_AFTER = 600.0
    REMEMBERED = 10_000

    def __init__(self) -> None:
        self._guesses: OrderedDict[str, tuple[int, float]] = OrderedDict()

    def book(self, secret_name: str, now: float, *, counts: bool = True) -> float:
        """The seconds that a guess has to wait. One that `counts` also delays those after it."""
        count, latest = self._guesses.get(secret_name, (0, now))
        if now - latest > self.FORGET_AFTER:
            count = 0
        extra = min(count - self.FREE_GUESSES, 8)
        gap = 0 if extra < 0 else min(self.LONGEST_GAP, 0.25 * 2**extra)
        due = max(now, latest + gap)
        if due - now > self.LONGEST_QUEUE:
            raise Refusal("limit", "there have been too many wrong guesses; try again in a minute")
        if counts:
            self._guesses[secret_name] = (count + 1, due)
            self._guesses.move_to_end(secret_name)
            if len(self._guesses) > self.REMEMBERED:
                self._guesses.popitem(last=False)
        return due - now

    def forgive(self, secret_name: str) -> None:
        """Take back the count of a guess that proved right."""
        if (booked := self._guesses.get(secret_name)) is not None:
            self._guesses[secret_name] = (max(0, booked[0] - 1), booked[1])
