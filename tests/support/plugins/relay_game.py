"""Two teams of two, whose players can drop out. The last team in wins."""

from dataclasses import dataclass

from kaboard.api import Game, IllegalMove, Position, Result, hookimpl


@dataclass(frozen=True)
class RelayPosition(Position):
    waiting: tuple = (0, 1, 2, 3)

    @property
    def to_move(self):
        return None if self.result else self.waiting[0]

    @property
    def result(self):
        sides = {seat % 2 for seat in self.waiting}
        return None if len(sides) > 1 else Result((*sides, min(sides) + 2), "One team is left.")

    def legal(self):
        return [] if self.result else ["run", "drop"]

    def play(self, move):
        if move not in self.legal():
            raise IllegalMove("run or drop")
        return RelayPosition(self.waiting[1:] + self.waiting[: move == "run"])

    def is_out(self, seat):
        return seat not in self.waiting

    def view(self, seat):
        return {"waiting": list(self.waiting)}

    @classmethod
    def from_view(cls, view, seat, rng):
        return cls(tuple(view["waiting"]))


class Relay(Game):
    name = "relay"
    title = "Relay"
    rules = "Run, or drop out."

    def setup(self, options):
        return RelayPosition()

    def teams(self, options):
        return ((0, 2), (1, 3))


@hookimpl
def kaboard_games():
    return [Relay()]
