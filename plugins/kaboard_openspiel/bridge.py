"""An OpenSpiel state, which changes in place and numbers its moves, as a kaboard position."""

import functools
import importlib
from abc import abstractmethod
from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar, Self

from kaboard.api import Game, IllegalMove, Options, Position, Result, Role, View

EMPTY = "."
ROLES: tuple[Role, Role] = ("seat0", "seat1")

State = Any
"""A `pyspiel.State`. The package has no type annotations."""


@functools.cache
def pyspiel() -> Any:
    """The library is large, so it is loaded only when one of its games is played."""
    return importlib.import_module("pyspiel")


@functools.cache
def _load(description: str) -> Any:
    return pyspiel().load_game(description)


class SpielPosition(Position):
    """Owns its state and never changes it: every move is made on a copy."""

    description: ClassVar[str]
    """What OpenSpiel calls the game, with `{option}` for each option."""
    seat_of_player: ClassVar[tuple[int, int]] = (0, 1)

    def __init__(self, state: State, options: Options) -> None:
        self.state = state
        self.options = options

    @classmethod
    def first(cls, options: Options) -> Self:
        return cls(_load(cls.description.format(**options)).new_initial_state(), options)

    @property
    @abstractmethod
    def board(self) -> list[str]:
        """One string for each row, from the top."""

    @abstractmethod
    def spell(self, action: int) -> str:
        """A legal action as players write it."""

    @abstractmethod
    def objection(self, move: str) -> str:
        """Why a move is not legal."""

    @abstractmethod
    def ending(self, winners: tuple[int, ...]) -> str:
        """How the game ended."""

    @functools.cached_property
    def actions(self) -> dict[str, int]:
        return {self.spell(action): action for action in self.state.legal_actions()}

    @property
    def to_move(self) -> int | None:
        state = self.state
        return None if state.is_terminal() else self.seat_of_player[state.current_player()]

    @property
    def result(self) -> Result | None:
        if not self.state.is_terminal():
            return None
        winners = self._winners(self.state)
        return Result(winners, self.ending(winners))

    def legal(self) -> list[str]:
        return list(self.actions)

    def play(self, move: str) -> Self:
        if move not in self.actions:
            over = self.state.is_terminal()
            raise IllegalMove("the game is over" if over else self.objection(move))
        return type(self)(self.state.child(self.actions[move]), self.options)

    def view(self, seat: int | None) -> View:
        # Ko and repetition depend on the past, so the board alone would not rebuild a position.
        return {
            "options": dict(self.options),
            "board": self.board,
            "actions": self.state.history(),
            "to_move": self.to_move,
        }

    @classmethod
    def from_view(cls, view: View, seat: int | None, rng: Random) -> Self:
        position = cls.first(dict(view["options"]))
        for action in view["actions"]:
            position.state.apply_action(action)
        return position

    def playouts(self, count: int, rng: Random) -> Mapping[tuple[int, ...], int]:
        tally: Counter[tuple[int, ...]] = Counter()
        for _ in range(count):
            state = self.state.clone()
            while actions := state.legal_actions():
                state.apply_action(rng.choice(actions))
            tally[self._winners(state)] += 1
        return tally

    def _winners(self, state: State) -> tuple[int, ...]:
        scores = zip(self.seat_of_player, state.returns(), strict=True)
        return tuple(seat for seat, score in scores if score > 0)


class SpielGame(Game):
    api_version = 1
    native = True
    position_class: type[SpielPosition]

    def setup(self, options: Options) -> SpielPosition:
        return self.position_class.first(options)
