"""A bot that plays on a hub from a process of its own."""

import contextlib
import secrets
from collections.abc import Callable, Iterator

from kaboard.protocol.tables import State
from kaboard_sdk.entrant import Bot
from kaboard_sdk.processes.pool import Pool
from kaboard_sdk.processes.seats import Seat
from kaboard_sdk.sitting import Player
from kaboard_sdk.turn import Ending, Facts

HANG_SECONDS = 30.0
"""With no clock and no time for a move, a process that takes longer is taken to have hung."""


class _Apart:
    def __init__(self, bot: Bot, seat: Seat, show: Callable[[str], None]) -> None:
        self._bot = bot
        self._seat = seat
        self._show = show

    def choose(self, facts: Facts) -> list[str]:
        limits = [limit for limit in (self._bot.seconds, facts["seconds_left"]) if limit]
        seconds = min(limits, default=HANG_SECONDS)
        try:
            return self._seat.choose(facts, seconds, f"no move in {seconds:g}s")
        finally:
            self._show_log()

    def end(self, ending: Ending) -> None:
        try:
            self._seat.end(ending)
        finally:
            self._show_log()

    def _show_log(self) -> None:
        for line in self._seat.child.take_log().splitlines():
            self._show(line)


@contextlib.contextmanager
def apart(pool: Pool, bot: Bot, show: Callable[[str], None], state: State) -> Iterator[Player]:
    """Given all but `state`, it is an `OpenPlayer`. `show` gets the lines that the bot prints."""
    with pool.seat(bot, state["game"], state["options"], secrets.token_hex()) as seat:
        yield _Apart(bot, seat, show)
