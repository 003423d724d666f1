"""Boom-boom's rules page, its options, and its encoding for machine learning."""

from types import MappingProxyType

from kaboard.api import Encoding, Game, Option, Options, Puzzle, Topic, View
from kaboard_boomboom.board import EMPTY, SIZES, SYMBOLS, board_of
from kaboard_boomboom.exercises import LESSONS, bundled_puzzles
from kaboard_boomboom.guide import guide
from kaboard_boomboom.kernel import NATIVE, kernel_of
from kaboard_boomboom.pieces import SWAP
from kaboard_boomboom.position import BoomPosition
from kaboard_boomboom.solver import BoomSolver

RULES = """\
Place pieces and blow them up, until the other player has no move left.

Two players, x and o, take turns, and x starts. Squares touch if they share a
side or a corner. On your turn, do one of these two things:

  PLACE    Put a piece on an empty square. It must not touch any of the other
           player's pieces.
  EXPLODE  Pick one of your pieces that touches an empty square. Boom! All the
           squares around it become yours. Any of the other player's pieces
           that now touch yours flip to your side. So do the ones that touch
           those, and so on.

If it is your turn and you can do neither, you lose. It doesn't matter who has
more pieces. You can't pass, and there are no draws.

To move, name a square, such as d4. If it is empty, you place a piece there.
If your piece is on it, that piece explodes. Here x explodes b2:

    a b c d e          a b c d e
  1 . . . o .        1 x x x x .     The blast touches d1, so d1 flips.
  2 . x . . o        2 x x x . x     d1 touches e2, so e2 flips too.
  3 . . . . .   ->   3 x x x . .
  4 . . . . .        4 . . . . .
  5 o . . . .        5 o . . . .     a5 is safe: nothing touches it.

With the option swap=on, o's first move may be "swap": x's piece becomes o's.

Bram Cohen invented the game. These two rulings are ours:
- The edge is not an empty square. A corner piece can't explode once its three
  neighbours are filled.
- Flipping starts from the whole 3x3 blast, and never jumps an empty square.
"""


class BoomBoom(Game):
    name = "boomboom"
    title = "Boom-boom"
    rules = RULES
    options = (
        Option("size", 8, SIZES, "squares along a side: 8 to learn, 12 for tournaments"),
        Option(
            "swap",
            "off",
            ("off", "on"),
            "o's first move may be to take over x's piece",
            advanced=True,
        ),
    )
    presets = MappingProxyType({"beginner": {"size": 8}, "tournament": {"size": 12}})
    native = NATIVE
    same_scene_for_all = True
    lessons = LESSONS
    puzzle_turns = 4

    def setup(self, options: Options) -> BoomPosition:
        return BoomPosition(kernel_of(options["size"]), swap_is_open=options.get("swap") == "on")

    def guide(self, options: Options) -> list[Topic]:
        return guide(self.start(size=5), may_swap=options.get("swap") == "on")

    def puzzles(self) -> tuple[Puzzle, ...]:
        return bundled_puzzles()

    def solver(self, options: Options, megabytes: int) -> BoomSolver:
        return BoomSolver(kernel_of(options["size"]), megabytes)

    def encoding(self, options: Options) -> Encoding:
        board = board_of(options["size"])
        moves = (*board.squares, SWAP) if options.get("swap") == "on" else tuple(board.squares)
        return Encoding(moves, (3, board.size, board.size), _observe)


def _observe(view: View, seat: int) -> list[float]:
    """Three planes: the seat's pieces, the opponent's, and the empty squares."""
    cells = "".join(view["board"])
    planes = (SYMBOLS[seat], SYMBOLS[1 - seat], EMPTY)
    return [float(cell == symbol) for symbol in planes for cell in cells]
