"""The referee's side of one seat: its time, and the account of what it did."""

import math

from kaboard.records.text import plain
from kaboard_lab.arena.job import GameClock, Usage
from kaboard_sdk.entrant import Computer, Entrant
from kaboard_sdk.errors import Fault
from kaboard_sdk.processes.seats import Seat
from kaboard_sdk.turn import Ending, Facts, share_of_clock

COMPUTER_GRACE_SECONDS = 10
"""A level stops by itself. This only catches a plugin's search that never does."""
KEPT_PRINTED_CHARACTERS = 2000
_OUT_OF_TIME = "its clock ran out"


class TimedSeat:
    def __init__(self, player: Entrant, seat: Seat, clock: GameClock | None) -> None:
        self._seat = seat
        self._is_computer = isinstance(player, Computer)
        self._move_seconds = player.seconds or math.inf
        # A level is a yardstick, so it thinks as it always does and its clock stands still.
        self._clock = None if self._is_computer else clock
        self._left = clock.seconds if clock else math.inf
        self._answers = 0
        self._spent = self._slowest = 0.0

    @property
    def clock_reading(self) -> float:
        return round(self._left, 3)

    @property
    def seconds_left(self) -> float:
        return self.clock_reading if self._clock else self._move_seconds

    @property
    def think_seconds(self) -> float:
        if self._clock is None:
            return self._move_seconds
        return min(self._move_seconds, share_of_clock(self._left, self._clock.increment))

    def ask(self, facts: Facts) -> list[str]:
        seconds, late = self._move_seconds, f"no move in {self._move_seconds:g}s"
        if self._is_computer:
            seconds += COMPUTER_GRACE_SECONDS
        elif self._left < seconds:
            seconds, late = self._left, _OUT_OF_TIME
        moves = self._seat.choose(facts, seconds, late)
        used = self._seat.seconds
        self._answers += 1
        self._spent += used
        self._slowest = max(self._slowest, used)
        if self._clock:
            self._left -= used
            if self._left < 0:
                raise Fault("time", _OUT_OF_TIME)
        return moves

    def end_turn(self) -> None:
        if self._clock:
            self._left += self._clock.increment

    def leave(self, ending: Ending) -> Usage:
        """The game is decided, so a fault now only adds to what the bot printed."""
        complaint = ""
        try:
            self._seat.end(ending)
        except Fault as fault:
            complaint = f"{fault.details}{fault}"
        printed = (self._seat.take_log() + complaint)[-KEPT_PRINTED_CHARACTERS:]
        return Usage(self._answers, self._spent, self._slowest, plain_lines(printed))


def plain_lines(text: str) -> str:
    return "\n".join(map(plain, text.splitlines()))
