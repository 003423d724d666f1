"""Small pieces of English, and what one reader calls each player."""

from collections.abc import Sequence
from typing import NamedTuple

from kaboard_detonator.state import seats_of

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def listed(things: Sequence[str]) -> str:
    *others, final = things
    return f"{', '.join(others)} and {final}" if others else final


def counted(number: int, thing: str) -> str:
    return f"a {thing}" if number == 1 else f"{number} {thing}s"


def spelled(number: int, thing: str) -> str:
    word = _NUMBERS[number] if number < len(_NUMBERS) else number
    return f"{word} {thing}{'s' * (number != 1)}"


def things(bombs: int, spikes: int, coins: int = 0) -> list[str]:
    amounts = {"bomb": bombs, "spike": spikes, "coin": coins}
    return [counted(number, thing) for thing, number in amounts.items() if number]


class Reader(NamedTuple):
    seat: int | None
    names: Sequence[str]

    def is_partner(self, seat: int) -> bool:
        return self.seat is not None and seat != self.seat and seat % 2 == self.seat % 2

    def name(self, seat: int) -> str:
        return self.names[seat] + " (your partner)" * self.is_partner(seat)

    def side(self, side: int) -> str:
        team = [self.names[seat] for seat in seats_of(side, len(self.names))]
        return team[0] if len(team) == 1 else f"the team of {listed(team)}"

    def whose(self, owner: int | None, victim: int) -> str:
        """The words before "bomb", when it is `owner`'s and has hit `victim`."""
        if owner is None:
            return "a"
        if owner == victim:
            return "your own" if victim == self.seat else "their own"
        if owner == self.seat:
            return "your"
        if owner % 2 == victim % 2:
            return f"{'your' if victim == self.seat else 'their'} partner {self.names[owner]}'s"
        return f"{self.names[owner]}'s"
