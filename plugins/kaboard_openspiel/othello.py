"""Othello."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from types import MappingProxyType

from kaboard.api import Choice, Item, Panel, Scene, Viewpoint
from kaboard_openspiel.bridge import EMPTY, ROLES
from kaboard_openspiel.discs import BLACK_AND_WHITE, DISCS, PASS, DiscGame, DiscPosition

COLUMNS = tuple("abcdefgh")
ROWS = tuple("12345678")
MOVES = (*(column + row for row in ROWS for column in COLUMNS), PASS)

RULES = """\
Trap lines of your opponent's discs to turn them over. Whoever has more discs at the end wins.

Black (x) starts. Place a disc so that one or more opposing discs lie in a straight line between it
and another of yours. Every line that you trap, across, down or diagonally, turns to your colour.
If you can trap nothing you must pass. The game ends when neither player can move.

A move is a square, such as d3, or pass.
"""


class OthelloPosition(DiscPosition):
    description = "othello"
    ground = "supply"

    @property
    def board(self) -> list[str]:
        rows = [line.split() for line in str(self.state).splitlines() if line[:1].isdigit()]
        return ["".join(row[1:-1]).replace("-", EMPTY) for row in rows]

    def headings(self) -> tuple[Sequence[str], Sequence[str]]:
        return COLUMNS, ROWS

    def spell(self, action: int) -> str:
        return MOVES[action]

    def objection(self, move: str) -> str:
        square = move.casefold()
        if PASS in self.actions:
            return "you can trap nothing, so you must pass"
        if square == PASS:
            return "you may pass only when you can trap nothing"
        if square not in MOVES or square in self.actions:
            return "a move is a square from a1 to h8"
        if self.squares()[square] != EMPTY:
            return f"{square} is taken"
        return f"a disc on {square} would trap nothing"

    def ending(self, winners: tuple[int, ...]) -> str:
        fewer, more = sorted(self._counts())
        if not winners:
            return f"Each side has {more} discs."
        return f"{self.colours[winners[0]].capitalize()} has {more} discs to {fewer}."

    def advice(self) -> str:
        return f"Type one of: {' '.join(self.actions)}."

    def choices(self) -> Iterator[Choice]:
        for move in self.legal():
            waves = self.play(move).changes_since(self)
            taps = ["Pass" if move == PASS else move]
            yield Choice(move, taps, preview=[name for wave in waves for name in wave])

    def scene(self, viewpoint: Viewpoint) -> Scene:
        counts = map(Item, viewpoint.names, map(str, self._counts()), ROLES)
        return replace(super().scene(viewpoint), panels=[Panel("Discs", list(counts))])

    def _counts(self) -> list[int]:
        return ["".join(self.board).count(disc) for disc in DISCS]


class Othello(DiscGame):
    name = "othello"
    title = "Othello"
    rules = RULES
    position_class = OthelloPosition
    pictures = MappingProxyType(BLACK_AND_WHITE)
