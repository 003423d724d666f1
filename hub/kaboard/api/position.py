"""One moment of a match, as an immutable value."""

import inspect
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Final, NamedTuple, Self

from kaboard.api.scene import Choice, Item, Panel, Scene

CHANCE: Final = -1
"""The value of `to_move` when dice or a deal are due."""

View = dict[str, Any]
"""Plain data: maps with string keys, lists, strings, numbers below 2**53, booleans and None."""


@dataclass(frozen=True)
class Result:
    winners: tuple[int, ...]
    """The winning seats, in order. None of them means a draw, or with one side a loss."""
    text: str
    """How the game ended, as a short sentence."""
    scores: tuple[float, ...] = ()
    """Points by seat, or empty. They rank the losers: high is good, unless the winners are low."""


class Analysis(NamedTuple):
    moves: Sequence[str]
    """The best rest of the turn, or at least its first move."""
    chances: Sequence[float]
    """Each seat's winning chance if it is played."""


class Step(NamedTuple):
    before: "Position"
    move: str


@dataclass(frozen=True)
class Viewpoint:
    """Whom a scene is for, and what they need to be told about."""

    seat: int | None
    """None for a watcher."""
    names: Sequence[str]
    """The players' names, by seat."""
    recent: Sequence[Step] = ()
    """The latest player's unbroken run of moves, then the chance moves that followed.

    These are the real moves: a game with secrets must take care what it says about them.
    """


class Position(ABC):
    """A game needs the six abstract members. The others have defaults that suit any game."""

    __slots__ = ()

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        check_no_clash(cls, Position)

    @property
    @abstractmethod
    def to_move(self) -> int | None:
        """A seat, `CHANCE`, or None once the game is over."""

    @property
    @abstractmethod
    def result(self) -> Result | None:
        """None until the game is over."""

    @abstractmethod
    def legal(self) -> list[str]:
        """The moves of the seat to move, each a short string with no whitespace.

        Empty when chance is due or the game is over.
        """

    @abstractmethod
    def play(self, move: str) -> Self:
        """The position after a player's or chance's move, or `IllegalMove` with the reason."""

    @abstractmethod
    def view(self, seat: int | None) -> View:
        """All that a seat may know, or a watcher if `seat` is None."""

    @classmethod
    @abstractmethod
    def from_view(cls, view: View, seat: int | None, rng: Random) -> Self:
        """A position that has this view, with whatever the seat can't see guessed at random."""

    def draw(self, rng: Random) -> str:
        """One chance move, taken from `rng` and nowhere else. Needed by games with chance."""
        raise NotImplementedError(f"{type(self).__name__} has no chance moves to draw")

    def disclose(self, move: str, seat: int | None) -> str:
        """What a seat is told when `move` is played here, such as `deal:??` for a secret deal."""
        return move

    def read_move(self, words: Sequence[str]) -> tuple[str, int]:
        """Read one move from the front of what a person typed: the move, and the words it took.

        It may raise `IllegalMove`, or leave the refusal to `play`.
        """
        alike = [move for move in self.legal() if move.casefold() == words[0].casefold()]
        return (alike[0] if len(alike) == 1 else words[0]), 1

    def scene(self, viewpoint: Viewpoint) -> Scene:
        """What to draw. The default lists the view, and has a button for each legal move."""
        facts = self.view(viewpoint.seat).items()
        items = [Item(key.replace("_", " "), _plain(v)) for key, v in facts if key != "to_move"]
        moves = self.legal() if viewpoint.seat == self.to_move else []
        return Scene(panels=[Panel("", items)], choices=[Choice(move) for move in moves])

    def playouts(self, count: int, rng: Random) -> Mapping[tuple[int, ...], int]:
        """Finish the game `count` times with uniformly random moves, and tally the winners."""
        tally: Counter[tuple[int, ...]] = Counter()
        for _ in range(count):
            position = self
            while (result := position.result) is None:
                by_chance = position.to_move == CHANCE
                move = position.draw(rng) if by_chance else rng.choice(position.legal())
                position = position.play(move)
            tally[result.winners] += 1
        return tally

    def search(self, level: str, should_stop: Callable[[], bool], rng: Random) -> str | None:
        """The move of `easy`, `medium` or `hard`, or None to leave it to the general search.

        Call `should_stop` every few milliseconds, and answer as soon as it is true.
        """
        return None

    def counters(self) -> Mapping[str, int]:
        """What has just happened, such as `{"captures": 1}`, for `kaboard study` to add up."""
        return {}

    def outcomes(self) -> Sequence[tuple[str, float]] | None:
        """Where chance is due, each move with its probability, or None if there are too many."""
        return None

    def evaluate(self, seat: int) -> float | None:
        """A seat's winning chance from 0 to 1, or None. The general search leans on it."""
        return None

    def analyse(self, should_stop: Callable[[], bool], rng: Random) -> Analysis | None:
        """A deeper look for a review. With None, it evaluates the end of the computer's turn."""
        return None

    def playout_move(self, rng: Random) -> str:
        """A quick and plausible move, with which the general search plays games to their end."""
        return rng.choice(self.legal())

    def choosers(self) -> Sequence[int]:
        """Where seats choose at once: those still to do so, in the order that `play` takes them.

        Each makes one move, and learns nothing of the others' until the last is played.
        """
        return ()

    def is_out(self, seat: int) -> bool:
        """Whether a seat will never move again, although the game goes on."""
        return False

    def can_win(self, seat: int) -> bool:
        """Whether any moves could still let a seat win. If not, its opponent's flag is a draw."""
        return True

    def can_take_back(self, move: str) -> bool:
        """Whether a player who makes `move` here may take it back unasked, while the turn lasts.

        It must be false for a move that shows anyone anything new.
        """
        return False

    def plan_turn(
        self, level: str, should_stop: Callable[[], bool], rng: Random
    ) -> Sequence[str] | None:
        """As `search`, but all the moves of the rest of the turn, for a hint."""
        return None

    def shortcut(self, word: str) -> Sequence[str]:
        """The moves that one typed word stands for, such as the steps to a far cell, or none."""
        return ()

    def split_word(self, word: str) -> tuple[str, str]:
        """For a word of a record that is no move here: the move that it starts with, and the rest.

        That move may be one that writers leave out, with the whole word as the rest.
        """
        return word, ""

    def describe_move(self, move: str, seat: int | None, names: Sequence[str]) -> str | None:
        """What a seat reads in the table's log when `move` is played here.

        An empty sentence leaves the move out, and None gives the plain `ann played d4.`
        """
        return None

    def describe_turn(self, moves: Sequence[str]) -> str:
        """One seat's moves from here, as a hint or a review would tell someone to make them.

        It follows "Better was to", and may say what they achieve: `explode b2 and flip 3 pieces`.
        """
        return f"play {', then '.join(moves)}"

    def scoresheet_number(self) -> int | None:
        """The number that players give the next move, or None to count turns from the start."""
        return None

    def describe_result(self, names: Sequence[str]) -> str | None:
        """How the game ended, with the players' names, or None to keep the result's own text."""
        return None


def check_no_clash(kind: type, base: type) -> None:
    """Refuse a class that uses the name of one of the interface's methods for something else."""
    for name, method in vars(base).items():
        if not inspect.isfunction(method) or name.startswith("_"):
            continue
        own = inspect.getattr_static(kind, name)
        fits = callable(getattr(kind, name)) and name not in inspect.get_annotations(kind)
        if fits and own is not method and inspect.isfunction(own):
            try:
                inspect.signature(own).bind(*inspect.signature(method).parameters)
            except TypeError:
                fits = False
        if not fits:
            parameters = ", ".join([*inspect.signature(method).parameters][1:])
            raise TypeError(
                f"{kind.__name__}.{name} clashes with the method {base.__name__}.{name}"
                f"({parameters}): rename it, or make it fit"
            )


def _plain(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_plain(inner)}" for key, inner in value.items()) or "-"
    if isinstance(value, list | tuple):
        return ", ".join(map(_plain, value)) or "-"
    return "-" if value is None else str(value)
