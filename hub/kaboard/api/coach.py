"""What a game gives the coach: lessons, puzzles, and a solver for exact answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field

from kaboard.api.option import Options
from kaboard.api.position import Position


@dataclass(frozen=True)
class Lesson:
    """One turn, for someone who has read nothing."""

    name: str
    """A word that never changes, since progress is kept by it."""
    title: str
    text: str
    """A rule and what to do, in a sentence or two that suit both tapping and typing."""
    _: KW_ONLY
    goal: Callable[[Position], bool]
    """Asked after each of the learner's moves, before any chance move that follows."""
    answer: Sequence[str]
    """Moves that reach the goal."""
    why_not: Callable[[Position], str] | None = None
    """Asked where a turn ended short of the goal: a sentence on what went wrong."""
    praise: str = ""
    """What the learner has just seen, said once the goal is reached."""
    options: Options = field(default_factory=dict)
    moves: Sequence[str] = ()
    """From the start to the learner's turn, chance's moves included."""


@dataclass(frozen=True)
class Puzzle:
    """After `moves`, the seat to move can force a win in `turns` of its turns, and no fewer."""

    options: Options
    moves: Sequence[str]
    turns: int
    _: KW_ONLY
    goal: Callable[[Position], bool] | None = None
    """Where dice leave no win certain, a goal for one turn can take its place, as in a lesson."""
    why_not: Callable[[Position], str] | None = None
    answer: Sequence[str] = ()
    text: str = ""
    """What to do, if that is not simply to win."""


class Solver(ABC):
    """Answers one question after another about a game, and may remember its proofs."""

    visited: int = 0
    """How many positions it has looked at, to show its progress."""

    @abstractmethod
    def forces_win(
        self,
        position: Position,
        seat: int,
        should_stop: Callable[[], bool],
        turns: int | None = None,
    ) -> bool | None:
        """Whether a seat's side can win whatever the others and chance do. None if unproved.

        A turn is an unbroken run of one seat's moves. `turns` is how many the seat may still take,
        counting one that is under way, so with 0 the win must need no further move of its own.
        Anyone may be to move, chance too. Call `should_stop` every few milliseconds.
        """
