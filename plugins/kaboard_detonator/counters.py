"""What a designer may want counted. Each turn is counted once, just after its roll."""

from kaboard_detonator import rules
from kaboard_detonator.board import BOMB_BOX, BOULDER, spread, squares_with
from kaboard_detonator.state import State


def count(state: State) -> dict[str, int]:
    if not state.dice or state.points < state.points_rolled:
        return {}
    no_bombs = not any(state.bombs) and not any(p.bombs for p in state.players if p.alive)
    walkable = spread(state.occupied, ~(state.spikes | squares_with(state.cards, BOULDER)))
    peaceful = no_bombs and not walkable & squares_with(state.cards, BOMB_BOX)
    return {
        "turns": 1,
        "turns on which nobody can attack": int(peaceful),
        "turns on which the player is boxed in": int(rules.is_shut_in(state, state.seat)),
        "blasts with no bomb laid": int(state.blast_is_due and not any(state.bombs)),
    }
