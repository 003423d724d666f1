"""`kaboard check` on a game's lessons and puzzles."""

from dataclasses import replace

import pytest

from kaboard.api import Puzzle
from kaboard_boomboom.game import BoomBoom
from kaboard_kit import ContractBroken, check_game

EXPLODE = BoomBoom.lessons[2]


@pytest.mark.parametrize(
    ("lessons", "puzzles", "fault"),
    [
        ([replace(EXPLODE, answer=["a1"])], [], "Lesson 1 has an answer that doesn't reach"),
        ([replace(EXPLODE, moves=["b2", "b3"])], [], "Lesson 1 has an illegal move: b3 touches"),
        ([EXPLODE, EXPLODE], [], "Lesson 2 repeats"),
        ([], [Puzzle({"size": 4}, ["b2", "d4", "b2"], 1)], "Puzzle 1 must start on a player's"),
        ([], [Puzzle({"size": 4}, [], 1)], "Puzzle 1 has no forced win"),
    ],
)
def test_a_broken_exercise_is_named(lessons, puzzles, fault, monkeypatch):
    monkeypatch.setattr("kaboard_kit.contract.game._SECONDS_FOR_PROOFS", 900)
    game = BoomBoom()
    game.lessons, game.puzzles = lessons, lambda: puzzles
    with pytest.raises(ContractBroken, match=fault):
        check_game(game, games=1)
