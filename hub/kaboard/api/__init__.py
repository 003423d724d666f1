"""What a game is. A game plugin imports this package and no other part of kaboard."""

from kaboard.api.errors import BadOption, IllegalMove, KaboardError
from kaboard.api.game import Encoding, Game, GameV2, hookimpl
from kaboard.api.kernel import KernelRandom, native_module
from kaboard.api.option import Option, Options
from kaboard.api.position import CHANCE, Position, PositionV2, Result, Step, View, Viewpoint
from kaboard.api.scene import Cell, Choice, Grid, Item, Mark, Panel, Role, Scene

__all__ = [
    "CHANCE",
    "BadOption",
    "Cell",
    "Choice",
    "Encoding",
    "Game",
    "GameV2",
    "Grid",
    "IllegalMove",
    "Item",
    "KaboardError",
    "KernelRandom",
    "Mark",
    "Option",
    "Options",
    "Panel",
    "Position",
    "PositionV2",
    "Result",
    "Role",
    "Scene",
    "Step",
    "View",
    "Viewpoint",
    "hookimpl",
    "native_module",
]
