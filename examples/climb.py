"""A cooperative game in one file. Try it with: kaboard play examples/climb.py"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Self

from kaboard import api

RULES = """Two climbers share a rope, and must reach the summit in eight days.

On your day, climb or rest. To climb, roll a die and go up that far; but if the roll is no more than
the number of climbs since the last rest, you both fall to the bottom. You win or lose together."""
DAYS = 8
ROLLS = {f"roll:{pips}": pips for pips in range(1, 7)}


@dataclass(frozen=True)
class Rope(api.Position):
    summit: int
    height: int = 0
    day: int = 0
    tiredness: int = 0
    climbing: bool = False  # a roll is due
    just_fell: bool = False

    @property
    def to_move(self) -> int | None:
        if self.climbing:
            return api.CHANCE
        return None if self.result else self.day % 2

    @property
    def result(self) -> api.Result | None:
        scores = (self.height, self.height)
        if self.height >= self.summit:
            return api.Result((0, 1), "They reached the summit.", scores)
        # With one side, a game that nobody wins is lost.
        return api.Result((), "The storm came.", scores) if self.day == DAYS else None

    def legal(self) -> list[str]:
        return ["climb", "rest"] if self.to_move in (0, 1) else []

    def draw(self, rng: Random) -> str:
        return rng.choice(list(ROLLS))

    def play(self, move: str) -> Self:
        if move not in (ROLLS if self.climbing else self.legal()):
            raise api.IllegalMove("roll from 1 to 6" if self.climbing else "type climb or rest")
        if move == "climb":
            return replace(self, climbing=True, just_fell=False)
        after = replace(self, day=self.day + 1, tiredness=0, climbing=False, just_fell=False)
        if move == "rest":
            return after
        if ROLLS[move] <= self.tiredness:
            return replace(after, height=0, just_fell=True)
        return replace(after, height=self.height + ROLLS[move], tiredness=self.tiredness + 1)

    def view(self, seat: int | None) -> api.View:
        return dict(vars(self))

    @classmethod
    def from_view(cls, view: api.View, seat: int | None, rng: Random) -> Self:
        return cls(**view)

    def counters(self) -> Mapping[str, int]:
        return {"falls": int(self.just_fell)}


class Climb(api.Game):
    name, title, rules = "climb", "Climb", RULES
    options = (api.Option("summit", 15, range(5, 31), "how far up it is"),)

    def setup(self, options: api.Options) -> Rope:
        return Rope(options["summit"])

    def teams(self, options: api.Options) -> Sequence[Sequence[int]]:
        return ((0, 1),)


def kaboard_games() -> list[api.Game]:
    return [Climb()]
