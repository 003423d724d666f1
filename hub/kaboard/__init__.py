"""kaboard: tabletop games on a local network. These names are all that a bot needs."""

import importlib
from typing import TYPE_CHECKING

from kaboard.errors import BadOption, IllegalMove, KaboardError

__version__ = "1.2.0"

__all__ = [
    "CHANCE",
    "BadOption",
    "Game",
    "IllegalMove",
    "KaboardError",
    "Position",
    "Result",
    "computer_move",
    "load_game",
]

if TYPE_CHECKING:
    from kaboard.api import CHANCE, Game, Position, Result
    from kaboard.computer.levels import computer_move
    from kaboard.registry import load_game
else:

    def __getattr__(name):
        """A client that only talks to a hub needn't wait for the games' machinery to load."""
        if name == "api":
            return importlib.import_module("kaboard.api")
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = {"computer_move": "computer.levels", "load_game": "registry"}.get(name, "api")
        value = globals()[name] = getattr(importlib.import_module(f"kaboard.{home}"), name)
        return value
