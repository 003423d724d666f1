"""Game clocks, as values."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from kaboard.protocol.errors import Refusal

MAX_MINUTES = 24 * 60
MAX_INCREMENT_SECONDS = 3600
_NUMBER = r"([0-9]{1,6}(?:[.,][0-9]{1,6})?)"


class TimeControl(NamedTuple):
    start_ms: int
    increment_ms: int

    @classmethod
    def parse(cls, text: str) -> "TimeControl":
        match = re.fullmatch(rf"{_NUMBER} ?\+ ?{_NUMBER}", text.strip())
        if match:
            minutes, seconds = (float(number.replace(",", ".")) for number in match.groups())
            control = cls(round(minutes * 60_000), round(seconds * 1000))
            if control.start_ms and minutes <= MAX_MINUTES and seconds <= MAX_INCREMENT_SECONDS:
                return control
        raise Refusal(
            "bad_request",
            f"write a clock like 5+3: minutes (above 0, up to {MAX_MINUTES}) "
            f"plus seconds per turn (up to {MAX_INCREMENT_SECONDS})",
        )

    def __str__(self) -> str:
        minutes = f"{self.start_ms / 60_000:f}".rstrip("0").rstrip(".")
        return f"{minutes}+{self.increment_ms / 1000:.7g}"


class Clocks(NamedTuple):
    left_ms: tuple[int, ...]
    """By seat, as read at `since`."""
    since: float | None
    """When the clocks of the seats to move were started, or None while they are stopped."""

    def reading(self, movers: Sequence[int], now: float) -> tuple[int, ...]:
        left = list(self.left_ms)
        spent = 0 if self.since is None else round((now - self.since) * 1000)
        for seat in movers:
            left[seat] = max(0, left[seat] - spent)
        return tuple(left)
