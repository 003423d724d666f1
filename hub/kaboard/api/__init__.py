"""What a game is. A game plugin imports this package and no other part of kaboard."""

from kaboard.api.coach import Lesson, Puzzle, Solver
from kaboard.api.formats import FileFormat, Transcript
from kaboard.api.game import Encoding, Game, Topic, hookimpl
from kaboard.api.kernel import KernelRandom, native_module
from kaboard.api.option import Option, Options
from kaboard.api.position import (
    CHANCE,
    Analysis,
    Position,
    Result,
    Step,
    View,
    Viewpoint,
)
from kaboard.api.printing import as_text
from kaboard.api.scene import (
    ABSENT,
    Card,
    Cell,
    Choice,
    Grid,
    Hand,
    Item,
    Mark,
    Panel,
    Role,
    Scene,
    Sound,
    seat_role,
)
from kaboard.errors import BadOption, IllegalMove, KaboardError

__all__ = [
    "ABSENT",
    "CHANCE",
    "Analysis",
    "BadOption",
    "Card",
    "Cell",
    "Choice",
    "Encoding",
    "FileFormat",
    "Game",
    "Grid",
    "Hand",
    "IllegalMove",
    "Item",
    "KaboardError",
    "KernelRandom",
    "Lesson",
    "Mark",
    "Option",
    "Options",
    "Panel",
    "Position",
    "Puzzle",
    "Result",
    "Role",
    "Scene",
    "Solver",
    "Sound",
    "Step",
    "Topic",
    "Transcript",
    "View",
    "Viewpoint",
    "as_text",
    "hookimpl",
    "native_module",
    "seat_role",
]
