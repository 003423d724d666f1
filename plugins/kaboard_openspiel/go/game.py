"""The position and the game."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random
from types import MappingProxyType

from kaboard.api import Cell, Choice, Option
from kaboard_openspiel.bridge import EMPTY
from kaboard_openspiel.discs import BLACK_AND_WHITE, PASS, DiscGame, DiscPosition
from kaboard_openspiel.go.board import areas, stones_of
from kaboard_openspiel.go.search import best_action

COLUMNS = tuple("abcdefghjklmnopqrst")
"""By custom there is no `i`."""

RULES = """\
Place stones to surround more of the board than your opponent.

Black (x) starts. Stones of one colour that touch along the lines form a group. A group with no
empty point beside it is captured. You may not play a stone that would be captured at once, nor
retake a single stone straight back (ko). Repeating any other earlier board draws the game.

The game ends after two passes in a row, or after two moves for each point of the board. You score
your stones and the empty points that only you surround, and White adds the komi. Every stone
counts as alive, so capture dead ones before you pass.

A move is a point, such as d4, or pass. There is no column i, and row 1 is at the bottom.
"""


class GoPosition(DiscPosition):
    description = "go(board_size={size},komi={komi})"
    ground = "rough"

    @property
    def size(self) -> int:
        return int(self.options["size"])

    @property
    def board(self) -> list[str]:
        size, stones = self.size, stones_of(self.state, self.size)
        return [stones[row * size : (row + 1) * size] for row in reversed(range(size))]

    def headings(self) -> tuple[Sequence[str], Sequence[str]]:
        return COLUMNS[: self.size], [str(row) for row in range(self.size, 0, -1)]

    def spell(self, action: int) -> str:
        return _moves(self.size)[action]

    def objection(self, move: str) -> str:
        point, moves = move.casefold(), _moves(self.size)
        if point not in moves or point in self.actions:
            return f"a move is pass, or a point from a1 to {moves[-2]} with no column i"
        if self.squares()[point] != EMPTY:
            return f"{point} is taken"
        return f"a stone on {point} would be captured at once, or would retake a ko"

    def ending(self, winners: tuple[int, ...]) -> str:
        if not winners:
            return "An earlier board came up again."
        black, white = areas(stones_of(self.state, self.size), self.size)
        lead = abs(black - white - float(self.options["komi"]))
        return f"{self.colours[winners[0]].capitalize()} is ahead by {lead:g} points."

    def advice(self) -> str:
        return "Type a point, such as d4, or pass."

    def choices(self) -> Iterator[Choice]:
        yield from (choice for choice in super().choices() if choice.move != PASS)
        ends = self.play(PASS).to_move is None
        question = "End the game, and count every stone on the board as alive?"
        yield Choice(PASS, taps=["Pass"], confirm=question if ends else "")

    def empty_cell(self, name: str) -> Cell:
        cell = super().empty_cell(name)
        return replace(cell, text="+") if name in _star_points(self.size) else cell

    def search(self, level: str, should_stop: Callable[[], bool], rng: Random) -> str:
        return self.spell(best_action(self.state, self.size, level, should_stop, rng))


class Go(DiscGame):
    name = "go"
    title = "Go"
    rules = RULES
    options = (
        Option("size", 9, range(5, 20), "points along each side"),
        Option("komi", "7.5", ("0.5", "5.5", "6.5", "7.5"), "points added to White's score"),
    )
    position_class = GoPosition
    pictures = MappingProxyType(BLACK_AND_WHITE)


@functools.cache
def _moves(size: int) -> tuple[str, ...]:
    """In the order of OpenSpiel's actions."""
    return (*(f"{column}{row + 1}" for row in range(size) for column in COLUMNS[:size]), PASS)


@functools.cache
def _star_points(size: int) -> frozenset[str]:
    edge, middle = 3 if size >= 13 else 2, size // 2
    lines = [edge, size - 1 - edge, *([middle] if size >= 15 and size % 2 else [])]
    points = [(column, row) for column in lines for row in lines] + [(middle, middle)] * (size % 2)
    return frozenset(f"{COLUMNS[column]}{row + 1}" for column, row in points)
