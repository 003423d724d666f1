"""kaboard: tabletop games on a local network. These names are all that a bot needs."""

from kaboard.api import CHANCE, BadOption, Game, IllegalMove, KaboardError, Position, Result
from kaboard.computer.levels import computer_move
from kaboard.registry import load_game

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
