"""Catch them this turn: by this turn's blast, or in a trap that the next one springs."""

from kaboard.api import Puzzle
from kaboard_detonator.coach.found import ESCAPES, TRAPS
from kaboard_detonator.coach.lessons import turn_ends_with
from kaboard_detonator.coach.proofs import has_trapped

_ESCAPE = "Catch them this turn. The blast will hit them, so end your turn where it can't hit you."
_TRAP = (
    "Catch them this turn. Leave them no way to a safe card, and end your turn on a safe one "
    "that no bomb of theirs can reach."
)
_has_sprung = turn_ends_with(lambda state: has_trapped(state, 1 - state.seat))

PUZZLES = (
    *(Puzzle({"start_bombs": bombs}, game.split(), 1, text=_ESCAPE) for bombs, game, _ in ESCAPES),
    *(
        Puzzle(
            {"start_bombs": bombs},
            game.split(),
            1,
            goal=_has_sprung,
            answer=way.split(),
            text=_TRAP,
        )
        for bombs, game, way in TRAPS
    ),
)
