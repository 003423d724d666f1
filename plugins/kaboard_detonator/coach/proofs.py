"""The wins that no dice can take away."""

from collections.abc import Callable

from kaboard.api import Position, Solver
from kaboard_detonator import rules, turns
from kaboard_detonator.blast import hit_by, hit_by_one
from kaboard_detonator.board import BOMB_BOX, BOULDER, SPOTS, members, spread, squares_with
from kaboard_detonator.position import DetonatorPosition
from kaboard_detonator.state import State


def has_trapped(state: State, seat: int) -> bool:
    """Whether one of two players need only stand still, and the next blast will win for them."""
    if len(state.players) != 2 or rules.is_decided(state):
        return False
    hunter, prey, hit = state.players[seat], state.players[1 - seat], hit_by(state.bombs)
    walls = squares_with(state.cards, BOULDER) | state.spikes | 1 << hunter.at
    pen = spread(1 << prey.at, ~walls)
    if hit >> hunter.at & 1 or pen & ~hit:
        return False
    armed = pen.bit_count() > 1 and (prey.bombs or pen & squares_with(state.cards, BOMB_BOX))
    answers = (hit_by_one(square, spot) for square in members(pen) for spot in SPOTS)
    return not (armed and any(cards >> hunter.at & 1 for cards in answers))


class BlastSolver(Solver):
    """Doubles can put a blast off for any number of turns, so only the turn under way can force a
    win within a given number. What its blast does depends only on where the mover stops.
    """

    def forces_win(
        self,
        position: Position,
        seat: int,
        should_stop: Callable[[], bool],
        turns: int | None = None,
    ) -> bool | None:
        assert isinstance(position, DetonatorPosition)
        state, side = position.state, seat % 2
        if rules.is_decided(state):
            return rules.winning_side(state) == side
        if turns == 0 and state.dice and state.seat == seat:
            return False
        endings = _endings(state)
        self.visited += len(endings)
        decided = [rules.is_decided(end) for end in endings]
        wins = [rules.is_decided(end) and rules.winning_side(end) == side for end in endings]
        if endings and (any(wins) if state.seat % 2 == side else all(wins)):
            return True
        if turns is not None or (endings and all(decided)):
            return False
        if has_trapped(state, seat):
            return True
        return False if has_trapped(state, 1 - seat) else None


def _endings(state: State) -> list[State]:
    if not state.blast_is_due:
        return []
    return [rules.play_turn(state, steps) for steps in turns.walks(state).values()]
