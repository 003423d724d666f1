"""What a designer may want counted. Each turn is counted once, just after its roll."""

from kaboard_detonator import rules
from kaboard_detonator.board import BOMB_BOX, BOULDER, around, spread, squares_with
from kaboard_detonator.state import State


def count(state: State) -> dict[str, int]:
    if not state.dice or state.points < sum(state.dice):
        return {}
    no_bombs = not any(state.bombs) and not any(p.bombs for p in state.players if p.alive)
    walkable = spread(state.occupied, ~(state.spikes | squares_with(state.cards, BOULDER)))
    peaceful = no_bombs and not walkable & squares_with(state.cards, BOMB_BOX)
    boxed_in = not around(1 << state.mover.at) & ~rules.obstacles(state)
    return {
        "turns": 1,
        "turns on which nobody can attack": int(peaceful),
        "turns on which the player is boxed in": int(boxed_in),
        "blasts with no bomb laid": int(state.blast_is_due and not any(state.bombs)),
    }
