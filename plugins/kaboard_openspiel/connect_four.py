"""Connect four."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from types import MappingProxyType

from kaboard.api import Choice, Encoding, Options, Scene, Viewpoint
from kaboard_openspiel.classic import EMPTY, ClassicGame
from kaboard_openspiel.discs import DISCS, Layout, disc, disc_faces, picture
from kaboard_openspiel.small_game import SmallPosition

COLUMNS = tuple("1234567")
ROWS = tuple("fedcba")
COLOURS = ("red", "yellow")

RULES = """\
Drop discs into the columns. The first with four in a line wins.

Red (x) starts. A disc falls to the lowest empty place in its column. A line runs across, up or
diagonally. If all 42 places fill up first, the game is a draw.

A move is the number of a column, from 1 on the left to 7.
"""

_FACES = disc_faces(COLOURS)
_FACES |= {letter.upper(): replace(_FACES[letter], highlight="winning") for letter in DISCS}


class ConnectFourPosition(SmallPosition):
    spiel_name = "connect_four"
    moves = COLUMNS
    layout = Layout(COLUMNS, ROWS, "shade", _FACES)

    @property
    def board(self) -> list[str]:
        return str(self.state).split()

    def objection(self, move: str) -> str:
        return f"column {move} is full" if move in COLUMNS else "a move is a column, from 1 to 7"

    def ending(self, winners: tuple[int, ...]) -> str:
        if not winners:
            return "The board is full."
        return f"{COLOURS[winners[0]].capitalize()} has four in a line."

    def advice(self) -> str:
        return "Type a column, from 1 to 7."

    def describe_turn(self, moves: Sequence[str]) -> str:
        return f"drop a disc in column {moves[0]}"

    def choices(self) -> Iterator[Choice]:
        board = "".join(self.board)
        for column in self.legal():
            yield from _drops(column, board[COLUMNS.index(column) :: len(COLUMNS)].count(EMPTY))

    def scene(self, viewpoint: Viewpoint) -> Scene:
        scene = super().scene(viewpoint)
        if not (self.result and self.result.winners):
            return scene
        letter, board = DISCS[self.result.winners[0]], self.board
        lines = [
            line for line in _lines() if {self.layout.letter(board, c) for c in line} == {letter}
        ]
        winning = {cell: letter.upper() for line in lines for cell in line}
        return replace(scene, grid=self.layout.grid(self.layout.redrawn(board, winning), []))


class ConnectFour(ClassicGame):
    name = "connect_four"
    title = "Connect four"
    rules = RULES
    same_scene_for_all = True
    seat_names = ("Red", "Yellow")
    position_class = ConnectFourPosition
    pictures = MappingProxyType(
        {"red": picture(disc("#d62f2f", "#701010")), "yellow": picture(disc("#ffd53d", "#8a6d00"))}
    )

    def encoding(self, options: Options) -> Encoding:
        return ConnectFourPosition.layout.encoding(COLUMNS)


@functools.cache
def _drops(column: str, room: int) -> tuple[Choice, ...]:
    """A tap on any empty place in a column drops a disc into it."""
    empty = [column + row for row in ROWS[:room]]
    return tuple(Choice(column, taps=(cell,), preview=(empty[-1],)) for cell in empty)


def _lines() -> Iterator[list[str]]:
    directions = ((1, 0), (0, 1), (1, 1), (1, -1))
    for x, y, (across, down) in product(range(len(COLUMNS)), range(len(ROWS)), directions):
        if x + 3 * across < len(COLUMNS) and 0 <= y + 3 * down < len(ROWS):
            yield [COLUMNS[x + step * across] + ROWS[y + step * down] for step in range(4)]
