"""A position that is just an OpenSpiel state, for the games whose past doesn't matter."""

import functools
from abc import abstractmethod
from collections.abc import Hashable, Iterator, Mapping
from random import Random
from typing import ClassVar, Self, cast

from kaboard.api import Choice, IllegalMove, Options, Result, Scene, Viewpoint
from kaboard_openspiel.bridge import State, random_games, state_after, winners_of
from kaboard_openspiel.classic import ClassicPosition
from kaboard_openspiel.discs import DISCS, Layout, Waves


class SmallPosition(ClassicPosition):
    """Owns its state and never changes it: every move is made on a copy."""

    spiel_name: ClassVar[str]
    moves: ClassVar[tuple[str, ...]]
    """In the order of OpenSpiel's actions."""
    layout: ClassVar[Layout]

    def __init__(self, state: State, options: Options) -> None:
        self.state = state
        self.options = options

    @classmethod
    def after(cls, options: Options, actions: list[int]) -> Self:
        return cls(state_after(cls.spiel_name, actions), options)

    @abstractmethod
    def objection(self, move: str) -> str:
        """Why a move is not legal."""

    @abstractmethod
    def ending(self, winners: tuple[int, ...]) -> str:
        """How the game ended."""

    @abstractmethod
    def advice(self) -> str:
        """What to type for a move."""

    @abstractmethod
    def choices(self) -> Iterator[Choice]: ...

    @property
    def actions(self) -> list[int]:
        return list(self.state.history())

    @property
    def identity(self) -> Hashable:
        return "".join(self.board), self.to_move

    @property
    def to_move(self) -> int | None:
        return None if self.state.is_terminal() else int(self.state.current_player())

    @property
    def result(self) -> Result | None:
        if not self.state.is_terminal():
            return None
        winners = winners_of(self.state)
        return Result(winners, self.ending(winners))

    def legal(self) -> list[str]:
        return list(self._legal_actions)

    def play(self, move: str) -> Self:
        if move not in self._legal_actions:
            over = self.state.is_terminal()
            raise IllegalMove("the game is over" if over else self.objection(move))
        return type(self)(self.state.child(self._legal_actions[move]), self.options)

    def playouts(self, count: int, rng: Random) -> Mapping[tuple[int, ...], int]:
        return random_games(self.state, count, rng)

    def scene(self, viewpoint: Viewpoint) -> Scene:
        board = self.board
        waves: Waves = []
        for before, _ in viewpoint.recent[-1:]:
            waves = self.layout.waves(cast(Self, before).board, board)
        my_turn = self.to_move is not None and viewpoint.seat == self.to_move
        return Scene(
            grid=self.layout.grid(board, waves),
            choices=list(self.choices()) if my_turn else [],
            seats=list(DISCS),
            legend=self.layout.legend(viewpoint.names),
            waves=waves,
            advice=self.advice() if my_turn else "",
        )

    @functools.cached_property
    def _legal_actions(self) -> dict[str, int]:
        return {self.moves[action]: action for action in self.state.legal_actions()}
