"""What the general solver may call a proof."""

from dataclasses import dataclass

import pytest

from kaboard.api import CHANCE, Game, KaboardError, Position, Result
from kaboard.coach.proofs import solver_of
from kaboard.coach.puzzles import make_puzzles
from kaboard.coach.timing import never

CUPS = ["a", "b", "c"]


@dataclass(frozen=True)
class CupsPosition(Position):
    """A pea is hidden from everyone, so all views are alike. Seat 0 wins by finding it."""

    pea: str = ""
    lifted: str = ""

    @property
    def to_move(self):
        return None if self.lifted else 0 if self.pea else CHANCE

    @property
    def result(self):
        return Result((int(self.lifted != self.pea),), "A cup is up.") if self.lifted else None

    def legal(self):
        return list(CUPS) if self.to_move == 0 else []

    def draw(self, rng):
        return rng.choice(CUPS)

    def play(self, move):
        return CupsPosition(self.pea, move) if self.pea else CupsPosition(move)

    def disclose(self, move, seat):
        return move if self.pea else "?"

    def view(self, seat):
        return {"lifted": self.lifted}

    @classmethod
    def from_view(cls, view, seat, rng):
        return cls(rng.choice(CUPS), view["lifted"])


class Cups(Game):
    title = "Cups"

    def setup(self, options):
        return CupsPosition()


def test_no_win_is_proved_by_looking_at_a_deal_that_is_hidden_from_everyone():
    assert solver_of(Cups(), {}).forces_win(CupsPosition("b"), 0, never) is None
    with pytest.raises(KaboardError, match="has secrets"):
        next(make_puzzles(Cups(), {}, most_turns=1, seed=0))
