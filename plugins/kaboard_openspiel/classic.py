"""What the four games have in common."""

from abc import abstractmethod
from collections.abc import Hashable, Iterator
from random import Random
from typing import Any, Generic, NamedTuple, Self, TypeVar

from kaboard.api import Game, Options, Position, Role, View, as_text

EMPTY = "."
ROLES: tuple[Role, Role] = ("seat0", "seat1")

Value = TypeVar("Value")


class Trail(NamedTuple, Generic[Value]):
    """A list that grows without being copied, so the positions of a game share their past."""

    latest: Value
    earlier: "Trail[Value] | None"


def backwards(trail: Trail[Value] | None) -> Iterator[Value]:
    while trail is not None:
        value, trail = trail
        yield value


class ClassicPosition(Position):
    __slots__ = ()

    options: Options
    """As the view has them: see `ClassicGame.setup`."""

    def __str__(self) -> str:
        return as_text(self, seats=2)

    @classmethod
    @abstractmethod
    def after(cls, options: Options, actions: list[int]) -> Self:
        """The position that these legal actions lead to from the start."""

    @property
    @abstractmethod
    def actions(self) -> list[int]:
        """The game so far, as OpenSpiel numbers its moves."""

    @property
    @abstractmethod
    def board(self) -> list[str]:
        """One string for each row, from the top."""

    @property
    @abstractmethod
    def identity(self) -> Hashable:
        """All that decides where further moves lead, apart from the options."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self.identity == other.identity and self.options == other.options

    def __hash__(self) -> int:
        return hash(self.identity)

    def __reduce__(self) -> tuple[Any, ...]:
        # A long trail is nested too deeply for pickle and deepcopy to follow.
        return self.after, (self.options, self.actions)

    def view(self, seat: int | None) -> View:
        # Ko and repetition depend on the past, so the board alone would not rebuild a position.
        return {
            "options": dict(self.options),
            "board": self.board,
            "actions": self.actions,
            "to_move": self.to_move,
        }

    @classmethod
    def from_view(cls, view: View, seat: int | None, rng: Random) -> Self:
        return cls.after(dict(view["options"]), view["actions"])


class ClassicGame(Game):
    native = True
    position_class: type[ClassicPosition]

    def setup(self, options: Options) -> ClassicPosition:
        # A stored game is suspended if its view changes, and the view holds these options. So an
        # option is left out while it has the value that it had before there was a choice.
        earlier = {(option.name, option.was) for option in self.options}
        stated = dict(item for item in options.items() if item not in earlier)
        return self.position_class.after(stated, [])
