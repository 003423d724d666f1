"""The facts about a game that hold for every match of it, and the options that it starts with."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, final

import pluggy

from kaboard.api.coach import Lesson, Puzzle, Solver
from kaboard.api.formats import FileFormat
from kaboard.api.option import Option, Options, complete_options
from kaboard.api.position import Position, View
from kaboard.api.scene import Grid, Item
from kaboard.errors import BadOption

hookimpl = pluggy.HookimplMarker("kaboard")
"""Marks a plugin's one hook, `kaboard_games()`, which returns a list of `Game` objects."""


@dataclass(frozen=True)
class Topic:
    title: str
    text: str
    """One paragraph."""
    items: Sequence[Item] = ()
    """Things to recognise: each has its pictures, then its label, then its value."""
    grids: Sequence[Grid] = ()
    """Small boards that show what the text means."""


@dataclass(frozen=True)
class Encoding:
    """A game as numbers, for machine learning."""

    moves: tuple[str, ...]
    """Every move that a player can ever make. An action is an index into these."""
    shape: tuple[int, ...]
    observe: Callable[[View, int], Sequence[float]]
    """Turns a view and its seat into numbers from 0 to 1: `shape`, flattened row by row."""


class Game(ABC):
    """A game needs `name`, `title`, `rules` and `setup`. The other members are optional."""

    name: str
    """What people type: lower-case letters, digits and `_`."""
    title: str
    rules: str
    """How to play, in plain text. The first paragraph serves as a summary."""
    rules_version: int = 1
    """Raise it whenever an old record would replay differently."""
    options: tuple[Option, ...] = ()
    has_secrets: bool = False
    """Whether views differ by seat. If not, everyone is sent the watchers' view."""
    same_scene_for_all: bool = False
    """Whether every seat's scene is the mover's, but for `choices`, `advice` and `shortcuts`.

    If so, the hub asks for one scene after each move, and not for one a seat.
    """
    native: bool = False
    """Whether compiled code is running the rules."""
    pictures: Mapping[str, str] = MappingProxyType({})
    """Small square SVG documents, by the names that scenes use for them."""
    presets: Mapping[str, Options] = MappingProxyType({})
    """Named sets of options, such as `{"tournament": {"size": 12}}`."""
    seat_names: Sequence[str] = ()
    """What players call the seats, such as White and Black."""
    formats: Sequence[FileFormat] = ()
    """The game's own file formats, which are read like records and offered as downloads."""
    lessons: Sequence[Lesson] = ()
    """In the order to take them."""
    reviewable: bool = True
    """False where the coach's estimates would mean nothing. A review then judges no move."""
    puzzle_turns: int = 2
    """The longest win that `kaboard puzzles` looks for, in the winner's turns."""

    @abstractmethod
    def setup(self, options: Options) -> Position:
        """The first position. Each option has a valid value; `BadOption` refuses a combination."""

    @final
    def start(self, /, **options: int | str) -> Position:
        """The first position, or `BadOption`."""
        return self.setup(complete_options(self.options, options))

    def teams(self, options: Options) -> Sequence[Sequence[int]]:
        """The seats, grouped into sides that win or lose together."""
        return ((0,), (1,))

    def may_be_rated(self, options: Options) -> bool:
        """False for options that can give one side a head start, such as a handicap."""
        return True

    def encoding(self, options: Options) -> Encoding | None:
        return None

    def rules_for(self, options: Options) -> str:
        """`rules`, as a table with these options has them."""
        return self.rules

    def guide(self, options: Options) -> Sequence[Topic]:
        """The rules for a page, with taps and pictures. With none, it shows `rules_for`."""
        return ()

    def puzzles(self) -> Sequence[Puzzle]:
        """The puzzles that a hub offers, easiest first."""
        return ()

    def solver(self, options: Options, megabytes: int) -> Solver | None:
        """A new solver that keeps to so much memory, or None for the slow general one."""
        return None


def seat_count(game: Game, options: Options) -> int:
    return sum(map(len, game.teams(options)))


def has_secrets(game: Game, position: Position) -> bool:
    """Some games show everyone the same, and yet hide a deal from them all."""
    return game.has_secrets or type(position).disclose is not Position.disclose


def preset_options(presets: Mapping[str, Options], name: str | None) -> dict[str, Any]:
    """The options that a preset sets, by its name in any letter case. With no name, none."""
    if name is None:
        return {}
    if (options := presets.get(name.strip().casefold())) is None:
        known = ", ".join(presets) or "none"
        raise BadOption(f"there is no preset {name!r:.40}; this game has {known}")
    return dict(options)


def resolve_options(game: Game, chosen: Options, preset: str | None = None) -> dict[str, Any]:
    """Every option: as chosen, else as the preset has it, else its default. Or `BadOption`."""
    options = complete_options(game.options, {**preset_options(game.presets, preset), **chosen})
    try:
        game.setup(options)  # where a game refuses a combination
    except BadOption:
        raise
    except Exception:  # a fault in the plugin is reported, with its place, by whoever plays it
        pass
    return options
