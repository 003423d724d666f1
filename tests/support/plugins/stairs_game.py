"""Turns of several moves, with no dice and no search, so that a hint is always the same."""

from dataclasses import dataclass

from kaboard.api import Game, IllegalMove, Position, hookimpl


@dataclass(frozen=True)
class StairsPosition(Position):
    moves: tuple = ()
    result = None

    @property
    def to_move(self):
        return self.moves.count("rest") % 2

    def legal(self):
        return ["step", "jump", "rest"]

    def play(self, move):
        if move not in self.legal():
            raise IllegalMove("step, jump or rest")
        return StairsPosition((*self.moves, move))

    def plan_turn(self, level, should_stop, rng):
        return ["jump", "step", "rest"]

    def view(self, seat):
        return {"moves": list(self.moves)}

    @classmethod
    def from_view(cls, view, seat, rng):
        return cls(tuple(view["moves"]))


class Stairs(Game):
    name = "stairs"
    title = "Stairs"
    rules = "Climb until you rest."

    def setup(self, options):
        return StairsPosition()


@hookimpl
def kaboard_games():
    return [Stairs()]
