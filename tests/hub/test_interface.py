"""Presets, places and sentences."""

from dataclasses import dataclass

import pytest

from kaboard.api import BadOption, Game, Option, Position, Result
from kaboard.api.game import resolve_options
from kaboard.api.option import complete_options, stored_options
from kaboard.api.places import places
from kaboard.records.history import History


@dataclass(frozen=True)
class Pile(Position):
    left: int
    turn: int = 0

    @property
    def to_move(self):
        return self.turn if self.left else None

    @property
    def result(self):
        return None if self.left else Result((1 - self.turn,), "The pile is gone.")

    def legal(self):
        return ["1", "2"][: self.left]

    def play(self, move):
        return Pile(self.left - int(move), 1 - self.turn)

    def view(self, seat):
        return vars(self).copy()

    @classmethod
    def from_view(cls, view, seat, rng):
        return cls(**view)

    def describe_move(self, move, seat, names):
        return f"{names[self.turn]} took a pair." if move == "2" else None

    def describe_result(self, names):
        return f"{names[1 - self.turn]} took the last."


class Piles(Game):
    options = (Option("size", 5, range(1, 30)), Option("spare", 0, range(9), was=3))
    presets = {"long": {"size": 21, "spare": 2}}  # noqa: RUF012

    def setup(self, options):
        if options["spare"] >= options["size"]:
            raise BadOption("spare must be less than size")
        return Pile(options["size"] - options["spare"])


def test_options_beside_a_preset_win():
    assert resolve_options(Piles(), {"spare": 1}, " Long") == {"size": 21, "spare": 1}


@pytest.mark.parametrize(
    ("chosen", "preset", "words"),
    [({}, "short", "no preset 'short'; this game has long"), ({"size": 2}, "long", "less than")],
)
def test_a_bad_preset_or_combination_is_refused(chosen, preset, words):
    with pytest.raises(BadOption, match=words):
        resolve_options(Piles(), chosen, preset)


def test_a_stored_game_that_lacks_an_option_gets_its_earlier_value():
    assert complete_options(Piles.options, {}) == {"size": 5, "spare": 0}
    assert stored_options(Piles.options, {}) == {"size": 5, "spare": 3}
    assert stored_options(Piles.options, {"spare": 0}) == {"size": 5, "spare": 0}


@pytest.mark.parametrize(
    ("winners", "scores", "expected"),
    [
        ((), (), (1, 1, 1, 1)),
        ((2,), (), (2, 2, 1, 2)),
        ((2,), (5, 1, 9, 5), (2, 4, 1, 2)),
        ((1,), (5, 1, 9, 5), (2, 1, 4, 2)),
        ((0, 2), (9, 1, 9, 5), (1, 4, 1, 3)),
    ],
)
def test_places(winners, scores, expected):
    assert places(winners, scores, 4) == expected


def test_moves_and_results_are_told_with_names():
    history, names = History(Pile(3)).play("1").play("2"), ["ann", "bob"]
    assert history.log(None, names) == ["ann played 1.", "bob took a pair."]
    assert history.scene(None, names).story == "bob took a pair."
    assert history.result_text(names) == "bob took the last."
