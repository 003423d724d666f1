"""A bot that plays on a hub from a process of its own."""

import contextlib
import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from kaboard.api import Options
from kaboard_sdk.entrant import Bot
from kaboard_sdk.processes.launcher import Launcher
from kaboard_sdk.processes.seats import Seat
from kaboard_sdk.table import RunningBot, StartBot
from kaboard_sdk.turn import Ending, Facts

HANG_SECONDS = 30.0
"""With no clock and no time for a move, a process that takes longer is taken to have hung."""


def in_a_process(
    launcher: Launcher, bot: Bot, show: Callable[[str], None], seed: str | None = None
) -> StartBot:
    """`show` gets the lines that the bot prints."""

    @contextlib.contextmanager
    def start(game: str, options: Options) -> Iterator[RunningBot]:
        with launcher.seat(bot, game, options, seed or secrets.token_hex()) as seat:
            yield _TimedBot(seat, bot.seconds, show)

    return start


@dataclass
class _TimedBot:
    seat: Seat
    move_seconds: float | None
    show: Callable[[str], None]

    def choose(self, facts: Facts) -> list[str]:
        limits = [limit for limit in (self.move_seconds, facts["seconds_left"]) if limit]
        seconds = min(limits, default=HANG_SECONDS)
        try:
            return self.seat.choose(facts, seconds, f"no move in {seconds:g}s")
        finally:
            self._show_log()

    def end(self, ending: Ending) -> None:
        try:
            self.seat.end(ending)
        finally:
            self._show_log()

    def _show_log(self) -> None:
        for line in self.seat.take_log().splitlines():
            self.show(line)
