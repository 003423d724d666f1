"""Finds the installed games and game files.

Each plugin is loaded on its own, so a broken one is only reported.
"""

import functools
import importlib
import os
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, TypeAlias

import pluggy

from kaboard.api import Game, KaboardError, hookimpl
from kaboard.api.option import complete_options
from kaboard.api.position import check_no_clash

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GAME_FILES = "KABOARD_GAME_FILES"
"""The environment variable that lists the game files, so that child processes load them too."""


class UnknownGame(KaboardError, LookupError):
    pass


class _Hooks:
    @pluggy.HookspecMarker("kaboard")
    def kaboard_games(self) -> Iterable[Game]:
        """The games that a plugin offers."""
        return ()


@dataclass(frozen=True)
class GameFile:
    """A plugin that is one Python file. It answers as an entry point does."""

    path: Path

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def value(self) -> str:
        return str(self.path)

    def load(self) -> ModuleType:
        module = ModuleType(f"kaboard_game_file_{self.path.stem}")
        module.__file__ = self.value
        sys.modules[module.__name__] = module  # dataclasses and pickle look for it there
        if (folder := str(self.path.parent)) not in sys.path:
            sys.path.append(folder)  # last, so that a random.py beside it hides nothing
        exec(compile(self.path.read_bytes(), self.value, "exec"), vars(module))
        if not callable(offer := getattr(module, "kaboard_games", None)):
            raise TypeError("it must define kaboard_games(), which returns a list of its games")
        hookimpl(offer)
        return module


Plugin: TypeAlias = "EntryPoint | GameFile"


class Registry:
    def __init__(self, plugins: Iterable[Plugin]) -> None:
        self.games: dict[str, Game] = {}
        self.problems: dict[str, str] = {}
        """Why a plugin was left out, by the plugin's name."""
        self._plugins: dict[str, Plugin] = {}
        self._offered: dict[Plugin, list[str]] = {}
        for plugin in sorted(plugins, key=_precedence):
            self._plugins.setdefault(plugin.name, plugin)
            self._load(plugin)

    def outside_plugins(self) -> list[Plugin]:
        """Those that are not bundled."""
        return [plugin for plugin in self._plugins.values() if not _is_bundled(plugin)]

    def games_of(self, plugin: Plugin) -> list[str]:
        return self._offered.get(plugin, [])

    def reload(self, name: str) -> set[str]:
        """Load a plugin again, and name the games that it had or has. If it fails, they stay."""
        plugin = self._plugins[name]
        before = self.games_of(plugin)
        self.problems.pop(name, None)
        self._load(plugin)
        return {*before, *self.games_of(plugin)}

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

    def _load(self, plugin: Plugin) -> None:
        own, added = {*self.games_of(plugin)}, dict[str, Game]()
        try:
            for game in _offer_of(plugin):
                _check(game)
                if game.name in added or game.name in self.games.keys() - own:
                    raise ValueError(f"another game is already called {game.name}")
                added[game.name] = game
        except (Exception, SystemExit) as error:
            which = f"the plugin {plugin.name} ({plugin.value})"
            self.problems[plugin.name] = f"{which} failed to load: {explain(error)}"
            return
        for name in own - added.keys():
            del self.games[name]
        self.games |= added
        self._offered[plugin] = [*added]


@functools.cache
def installed() -> Registry:
    from importlib.metadata import entry_points  # slow to import, and `--help` doesn't need it

    return Registry([*entry_points(group="kaboard"), *map(GameFile, game_files())])


def game_files() -> list[Path]:
    return [Path(path) for path in os.environ.get(GAME_FILES, "").split(os.pathsep) if path]


def add_game_file(path: Path) -> str:
    """Load a Python file here and in every later child process, and name its first game."""
    file = GameFile(path.resolve())
    if not file.path.is_file():
        raise UnknownGame(f"there is no file {path}")
    os.environ[GAME_FILES] = os.pathsep.join(map(str, dict.fromkeys([*game_files(), file.path])))
    installed.cache_clear()
    for name in installed().games_of(file):
        return name
    raise UnknownGame(installed().problems.get(file.name, f"{path} offers no game"))


def load_game(name: str) -> Game:
    """The installed game of that name."""
    return installed().find(name)


def explain(error: BaseException) -> str:
    """The error on one line, with its place if that is in the plugin's code."""
    import traceback

    reason = " ".join(f"{type(error).__name__}: {error}".split())
    loaders = (f"{Path(__file__).parent}{os.sep}", *pluggy.__path__, *importlib.__path__, "<")
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if not frame.filename.startswith(loaders):
            return f"{reason} ({Path(frame.filename).name}, line {frame.lineno})"
    return reason


def _precedence(plugin: Plugin) -> tuple[bool, bool, str]:
    """No plugin may take over the name, and so the stored tables, of a bundled game.

    A file that a person has just named wins over an installed copy of it.
    """
    return not _is_bundled(plugin), not isinstance(plugin, GameFile), plugin.name


def _is_bundled(plugin: Plugin) -> bool:
    package = None if isinstance(plugin, GameFile) else plugin.dist
    return package is not None and package.name == "kaboard"


def _offer_of(plugin: Plugin) -> list[Game]:
    manager = pluggy.PluginManager("kaboard")
    manager.add_hookspecs(_Hooks)
    manager.register(plugin.load(), name=plugin.name)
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
    check_no_clash(type(game), Game)
    _check_members(game)
    _check_presets(game)


def _check_members(game: Game) -> None:
    """The list of games shows these, so one plugin's fault here would spoil it for all."""
    for name, value, kind in (
        ("presets", game.presets, Mapping),
        ("seat_names", game.seat_names, Sequence),
        ("formats", game.formats, Sequence),
        ("lessons", game.lessons, Sequence),
        ("puzzles()", game.puzzles(), Sequence),
    ):
        if not isinstance(value, kind) or isinstance(value, str):
            advice = "rename it if you mean something else"
            raise TypeError(f"its {name} must be a {kind.__name__.lower()}: {advice}")


def _check_presets(game: Game) -> None:
    for name, options in game.presets.items():
        if not re.fullmatch("[a-z0-9][a-z0-9_-]{0,31}", name):
            raise ValueError(f"the preset {name!r} must be named by up to 32 of a-z, 0-9, _ and -")
        complete_options(game.options, options)
