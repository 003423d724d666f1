"""Detonator in ten turns."""

from collections.abc import Callable

from kaboard.api import Lesson, Position
from kaboard_detonator import rules
from kaboard_detonator.blast import in_danger
from kaboard_detonator.coach.proofs import has_trapped
from kaboard_detonator.position import DetonatorPosition
from kaboard_detonator.state import State


class Goal:
    """What must hold once the turn is ended. Each condition has the words for when it doesn't."""

    def __init__(self, *conditions: tuple[Callable[[State], object], str]) -> None:
        self._conditions = conditions

    def is_reached(self, position: Position) -> bool:
        assert isinstance(position, DetonatorPosition)
        return position.state.dice is None and not self.why_not(position)

    def why_not(self, position: Position) -> str:
        assert isinstance(position, DetonatorPosition)
        return next((words for holds, words in self._conditions if not holds(position.state)), "")


def _game(rows: str, moves: str) -> list[str]:
    return [f"deal:{rows.replace(' ', '')}", *moves.split()]


_HAS_A_COIN = (lambda state: state.players[0].coins, "You ended your turn on a card with no coin.")
_IS_SAFE = (lambda state: not in_danger(state, 0), "A blast would hit the card that you are on.")
_THREATENS = (lambda state: in_danger(state, 1), "No bomb reaches player 2's card.")
_SHUTS_IN = (lambda state: rules.is_shut_in(state, 1), "Player 2 still has a way out.")

_COIN = Goal(_HAS_A_COIN)
_BOMBS = Goal(
    (lambda state: state.players[0].bombs, "You got no bombs. A box pays only as you step off it.")
)
_SPIKES = Goal(
    (lambda state: state.players[0].spikes, "You got no spikes. Step on the box, and off it again.")
)
_AIM = Goal(_THREATENS, _IS_SAFE)
_ESCAPE = Goal((lambda state: state.players[0].alive, "The blast hit your card, so you are out."))
_SAFE_COIN = Goal(_HAS_A_COIN, _IS_SAFE)
_BLOCK = Goal((lambda state: state.spikes, "You laid no spike."), _SHUTS_IN)
_TRAP = Goal(
    _THREATENS, _IS_SAFE, (lambda state: has_trapped(state, 0), "Player 2 can still get away.")
)

_OPEN = "nnnnn nnnnn nnnnr rnnrr rrnrr"

LESSONS = (
    Lesson(
        "walk",
        "Walk to a coin",
        "You are player 1. Your dice add up to 3 points, and a step up, down or sideways costs 1. "
        "Choose c2 to walk to the coin, then end your turn.",
        moves=_game("nnnnn nncnn nnnnr rnnrr rrnrr", "roll:2,1"),
        goal=_COIN.is_reached,
        why_not=_COIN.why_not,
        answer=("e", "e", "s", "end"),
        praise="You take a coin by stopping on it. After five blasts, the most coins wins.",
    ),
    Lesson(
        "rough",
        "Go round rough ground",
        "A step onto rough ground costs 2, and nobody can pass the boulder. You have 4 points, "
        "so only one of the two coins is in range. End your turn on it.",
        moves=_game("nrrcn nonnr nncnn rnnrn nrnnr", "roll:2,2"),
        goal=_COIN.is_reached,
        why_not=_COIN.why_not,
        answer=("s", "s", "e", "e", "end"),
        praise="The coin that looked nearer would have cost 5.",
    ),
    Lesson(
        "box",
        "Collect bombs",
        "A box pays as you leave it. Step onto the bomb box on b2, step off again, and end your "
        "turn.",
        moves=_game("nnnnn nbnnn nnnnr rnnrr rrnrr", "roll:2,2"),
        goal=_BOMBS.is_reached,
        why_not=_BOMBS.why_not,
        answer=("e", "s", "e", "end"),
        praise="You got 2 bombs. A box never runs out, and you can hold 5.",
    ),
    Lesson(
        "bomb",
        "Aim a bomb",
        "A bomb stays on the card that you leave. Laid at a side, it also hits the next two cards "
        "that way. Step to a3, leaving an east bomb that reaches player 2. Then end your turn.",
        options={"start_bombs": 1},
        moves=_game(_OPEN, "roll:1,1 s end roll:2,1 e e s end roll:1,1"),
        goal=_AIM.is_reached,
        why_not=_AIM.why_not,
        answer=("s+bomb:e", "end"),
        praise="Stripes or !! show what will be hit. A centre bomb hits the diagonals instead.",
    ),
    Lesson(
        "blast",
        "Get out of the blast",
        "Each turn, the detonator drops by the difference between the dice. This turn it runs "
        "out, and every bomb goes off, even your own. End your turn on a card with no stripes "
        "or !!.",
        options={"start_bombs": 2},
        moves=_game(_OPEN, "roll:4,1 e s+bomb:s e+bomb:e end roll:3,1 s s s end roll:2,1"),
        goal=_ESCAPE.is_reached,
        why_not=_ESCAPE.why_not,
        answer=("n", "end"),
        praise="Anyone on a hit card is out. The hit cards are replaced, and the game goes on.",
    ),
    Lesson(
        "warning",
        "Think of their roll",
        "The detonator shows 1, so the blast may come on the other player's turn. One of the coins "
        "is in danger. End your turn on the other.",
        options={"start_bombs": 1},
        moves=_game(
            "nnnnn nnncn cnnnr rnnrr rrnrr",
            "roll:4,1 e e end roll:3,1 s e e+bomb:e s end roll:3,3",
        ),
        goal=_SAFE_COIN.is_reached,
        why_not=_SAFE_COIN.why_not,
        answer=("w", "w", "s", "s", "end"),
        praise="When the detonator shows 3 or less, one roll can set it off.",
    ),
    Lesson(
        "in_time",
        "Lay it in time",
        "No bomb may be laid on a turn that ends in a blast. Your double keeps the detonator at 1, "
        "so this is your chance. Leave a bomb that reaches player 2, and end your turn safely.",
        options={"start_bombs": 1},
        moves=_game(_OPEN, "roll:4,1 s end roll:3,1 e e s end roll:1,1"),
        goal=_AIM.is_reached,
        why_not=_AIM.why_not,
        answer=("s+bomb:e", "end"),
        praise="Just in time. Any other roll would have been the blast, with your bomb in hand.",
    ),
    Lesson(
        "spike_box",
        "Collect spikes",
        "Spikes come from a box of their own. Step onto the spike box on b2, step off again, and "
        "end your turn.",
        moves=_game("nnnnn nsnnn nnnnr rnnrr rrnrr", "roll:2,2"),
        goal=_SPIKES.is_reached,
        why_not=_SPIKES.why_not,
        answer=("e", "s", "e", "end"),
        praise="You got 2 spikes. The next lesson shows what they are for.",
    ),
    Lesson(
        "spike",
        "Shut them in",
        "Nobody can step on a spike, which stays on the card that you leave. Player 2 has only "
        "one way out of the corner. Close it, walk on, and end your turn.",
        options={"start_spikes": 1},
        moves=_game("nnnnn onnnn nnnnr rnnrr rrnrn", "roll:2,1"),
        goal=_BLOCK.is_reached,
        why_not=_BLOCK.why_not,
        answer=("e", "e+spike", "end"),
        praise="They can't move until a blast clears the spike away.",
    ),
    Lesson(
        "trap",
        "Catch them",
        "Now do both. Leave a bomb that hits player 2, shut them in with your spike, and end your "
        "turn on a safe card.",
        options={"start_bombs": 1, "start_spikes": 1},
        moves=_game("nnnnn onnnn nnnnr rnnrr rrnrn", "roll:2,1"),
        goal=_TRAP.is_reached,
        why_not=_TRAP.why_not,
        answer=("e", "e+bomb:w+spike", "end"),
        praise="They can't get away, so the next blast wins you the game.",
    ),
)
