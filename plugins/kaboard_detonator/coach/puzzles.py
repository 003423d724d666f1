"""Catch them this turn: by this turn's blast, or in a trap that the next one springs."""

from kaboard.api import Puzzle
from kaboard_detonator.blast import in_danger
from kaboard_detonator.coach.found import ESCAPES, TRAPS
from kaboard_detonator.coach.lessons import Goal
from kaboard_detonator.coach.proofs import has_trapped

_ESCAPE = "Catch them this turn. The blast will hit them, so end your turn where it can't hit you."
_TRAP = (
    "Catch them this turn. Leave them no way to a safe card, and end your turn on a safe one "
    "that no bomb of theirs can reach."
)

# Once the learner's turn is ended, `state.seat` is the other player's.
_SPRUNG = Goal(
    (lambda state: in_danger(state, state.seat), "No bomb reaches their card."),
    (lambda state: not in_danger(state, 1 - state.seat), "A blast would hit your own card too."),
    (
        lambda state: has_trapped(state, 1 - state.seat),
        "They can still walk to a safe card, or lay a bomb that reaches you.",
    ),
)

PUZZLES = (
    *(Puzzle({"start_bombs": bombs}, game.split(), 1, text=_ESCAPE) for bombs, game, _ in ESCAPES),
    *(
        Puzzle(
            {"start_bombs": bombs},
            game.split(),
            1,
            goal=_SPRUNG.is_reached,
            why_not=_SPRUNG.why_not,
            answer=way.split(),
            text=_TRAP,
        )
        for bombs, game, way in TRAPS
    ),
)
