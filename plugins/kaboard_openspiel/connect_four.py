"""Connect four."""

from collections.abc import Iterator, Sequence
from types import MappingProxyType

from kaboard.api import Choice
from kaboard_openspiel.bridge import EMPTY
from kaboard_openspiel.discs import DiscGame, DiscPosition, disc_picture

COLUMNS = tuple("1234567")
ROWS = tuple("fedcba")

RULES = """\
Drop discs into the columns. The first with four in a line wins.

Red (x) starts. A disc falls to the lowest empty place in its column. A line runs across, up or
diagonally. If all 42 places fill up first, the game is a draw.

A move is the number of a column, from 1 on the left to 7.
"""


class ConnectFourPosition(DiscPosition):
    description = "connect_four"
    colours = ("red", "yellow")
    ground = "shade"

    @property
    def board(self) -> list[str]:
        return str(self.state).split()

    def headings(self) -> tuple[Sequence[str], Sequence[str]]:
        return COLUMNS, ROWS

    def spell(self, action: int) -> str:
        return COLUMNS[action]

    def objection(self, move: str) -> str:
        return f"column {move} is full" if move in COLUMNS else "a move is a column, from 1 to 7"

    def ending(self, winners: tuple[int, ...]) -> str:
        if not winners:
            return "The board is full."
        return f"{self.colours[winners[0]].capitalize()} has four in a line."

    def advice(self) -> str:
        return "Type a column, from 1 to 7."

    def choices(self) -> Iterator[Choice]:
        """A tap on any empty place in a column drops a disc into it."""
        squares = self.squares()
        for column in self.legal():
            cells = (self.cell_name(column, row) for row in ROWS)
            empty = [cell for cell in cells if squares[cell] == EMPTY]
            yield from (Choice(column, taps=[cell], preview=empty[-1:]) for cell in empty)


class ConnectFour(DiscGame):
    name = "connect_four"
    title = "Connect four"
    rules = RULES
    position_class = ConnectFourPosition
    pictures = MappingProxyType(
        {"red": disc_picture("#d62f2f", "#701010"), "yellow": disc_picture("#ffd53d", "#8a6d00")}
    )
