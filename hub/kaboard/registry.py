"""Finds the installed games. Each plugin is loaded on its own, so a broken one is only reported."""

import functools
import importlib
import os
import re
from collections.abc import Iterable, Sized
from pathlib import Path
from typing import TYPE_CHECKING

import pluggy

from kaboard.api import Game, KaboardError
from kaboard.api.option import complete_options

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


class UnknownGame(KaboardError, LookupError):
    pass


class _Hooks:
    @pluggy.HookspecMarker("kaboard")
    def kaboard_games(self) -> Iterable[Game]:
        """The games that a plugin offers."""
        return ()


class Registry:
    def __init__(self, entry_points: Iterable["EntryPoint"]) -> None:
        self.games: dict[str, Game] = {}
        self.problems: dict[str, str] = {}
        """Why a plugin was left out, by the plugin's name."""
        self._entry_points: dict[str, EntryPoint] = {}
        self._offered: dict[EntryPoint, set[str]] = {}
        for entry_point in sorted(entry_points, key=_bundled_first):
            self._entry_points.setdefault(entry_point.name, entry_point)
            self._load(entry_point)

    def outside_modules(self) -> dict[str, str]:
        """By name, the module of each plugin that is not bundled."""
        return {name: it.module for name, it in self._entry_points.items() if not _is_bundled(it)}

    def reload(self, plugin: str) -> set[str]:
        """Load a plugin again, and name the games that it had or has. If it fails, they stay."""
        entry_point = self._entry_points[plugin]
        before = self._offered.get(entry_point, set())
        self.problems.pop(plugin, None)
        self._load(entry_point)
        return before | self._offered.get(entry_point, set())

    def find(self, name: str) -> Game:
        if name in self.games:
            return self.games[name]
        wanted = name.strip().casefold()
        for spelling in (wanted, re.sub("[- ]", "_", wanted), re.sub("[-_ ]", "", wanted)):
            if spelling in self.games:
                return self.games[spelling]
        if wanted in self.problems:
            raise UnknownGame(self.problems[wanted])
        known = ", ".join(self.games) or "none"
        failed = f" (failed to load: {', '.join(self.problems)})" if self.problems else ""
        raise UnknownGame(f"there is no game called {name!r:.40}; the games are {known}{failed}")

    def _load(self, entry_point: "EntryPoint") -> None:
        own, added = self._offered.get(entry_point, set()), dict[str, Game]()
        try:
            for game in _games_of(entry_point):
                _check(game)
                if game.name in added or game.name in self.games.keys() - own:
                    raise ValueError(f"another game is already called {game.name}")
                added[game.name] = game
        except (Exception, SystemExit) as error:
            plugin = f"the plugin {entry_point.name} ({entry_point.value})"
            self.problems[entry_point.name] = f"{plugin} failed to load: {_explain(error)}"
            return
        for name in own - added.keys():
            del self.games[name]
        self.games |= added
        self._offered[entry_point] = set(added)


@functools.cache
def installed() -> Registry:
    from importlib.metadata import entry_points  # slow to import, and `--help` doesn't need it

    return Registry(entry_points(group="kaboard"))


def load_game(name: str) -> Game:
    """The installed game of that name."""
    return installed().find(name)


def _explain(error: BaseException) -> str:
    """The error on one line, with its place if that is in the plugin's code."""
    import traceback

    reason = " ".join(f"{type(error).__name__}: {error}".split())
    loaders = (f"{Path(__file__).parent}{os.sep}", *pluggy.__path__, *importlib.__path__, "<")
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if not frame.filename.startswith(loaders):
            return f"{reason} ({Path(frame.filename).name}, line {frame.lineno})"
    return reason


def _bundled_first(entry_point: "EntryPoint") -> tuple[bool, str]:
    """An outside plugin must not take over the name, and so the stored tables, of our games."""
    return not _is_bundled(entry_point), entry_point.name


def _is_bundled(entry_point: "EntryPoint") -> bool:
    return entry_point.dist is not None and entry_point.dist.name == "kaboard"


def _games_of(entry_point: "EntryPoint") -> list[Game]:
    manager = pluggy.PluginManager("kaboard")
    manager.add_hookspecs(_Hooks)
    manager.register(entry_point.load(), name=entry_point.name)
    manager.check_pending()
    if not manager.hook.kaboard_games.get_hookimpls():
        raise TypeError("it has no kaboard_games() marked with @hookimpl")
    return [game for games in manager.hook.kaboard_games() for game in games]


def _check(game: object) -> None:
    if not isinstance(game, Game):
        raise TypeError(f"kaboard_games() must return instances of Game, not {game!r:.60}")
    for fact in ("name", "title", "rules"):
        if not isinstance(getattr(game, fact, None), str):
            raise TypeError(f"{type(game).__name__}.{fact} must be a string")
    if not re.fullmatch("[a-z][a-z0-9_]{0,31}", game.name):
        raise ValueError(f"the name {game.name!r} must be up to 32 of a-z, 0-9 and _")
    _check_presets(game)
    _check_exercises(game)


def _check_exercises(game: Game) -> None:
    """The list of games counts them, so one plugin's fault here would spoil it for all."""
    if not (isinstance(game.lessons, Sized) and isinstance(game.puzzles(), Sized)):
        raise TypeError("its lessons and its puzzles() must be sequences")


def _check_presets(game: Game) -> None:
    for name, options in game.presets.items():
        if not re.fullmatch("[a-z0-9][a-z0-9_-]{0,31}", name):
            raise ValueError(f"the preset {name!r} must be named by up to 32 of a-z, 0-9, _ and -")
        complete_options(game.options, options)
