"""Go, scored by area."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random
from types import MappingProxyType

from kaboard.api import Cell, Choice, Option
from kaboard_openspiel.bridge import EMPTY
from kaboard_openspiel.discs import BLACK_AND_WHITE, DISCS, PASS, DiscGame, DiscPosition

COLUMNS = tuple("abcdefghjklmnopqrst")
"""By custom there is no `i`."""
PLAYOUTS_TO_GIVE_UP = 20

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

_STONES = str.maketrans("XO+", DISCS + EMPTY)


class GoPosition(DiscPosition):
    description = "go(board_size={size},komi={komi})"
    ground = "rough"

    @property
    def board(self) -> list[str]:
        rows = [line.split() for line in str(self.state).splitlines()]
        return [row[1].translate(_STONES) for row in rows if row and row[0].isdigit()]

    def headings(self) -> tuple[Sequence[str], Sequence[str]]:
        size = self.options["size"]
        return COLUMNS[:size], [str(row) for row in range(size, 0, -1)]

    def spell(self, action: int) -> str:
        return _moves(self.options["size"])[action]

    def objection(self, move: str) -> str:
        point, moves = move.casefold(), _moves(self.options["size"])
        if point not in moves or point in self.actions:
            return f"a move is pass, or a point from a1 to {moves[-2]} with no column i"
        if self.squares()[point] != EMPTY:
            return f"{point} is taken"
        return f"a stone on {point} would be captured at once, or would retake a ko"

    def ending(self, winners: tuple[int, ...]) -> str:
        if not winners:
            return "An earlier board came up again."
        black, white = _areas(self.board)
        lead = abs(black - white - float(self.options["komi"]))
        return f"{self.colours[winners[0]].capitalize()} is ahead by {lead:g} points."

    def advice(self) -> str:
        return "Type a point, such as d4, or pass."

    def choices(self) -> Iterator[Choice]:
        for choice in super().choices():
            ends = choice.move == PASS and self._was_passed_to()
            question = "End the game, and count every stone on the board as alive?"
            yield replace(choice, confirm=question) if ends else choice

    def empty_cell(self, name: str) -> Cell:
        cell = super().empty_cell(name)
        return replace(cell, text="+") if name in _star_points(self.options["size"]) else cell

    def search(self, level: str, should_stop: Callable[[], bool], rng: Random) -> str | None:
        """Answer a pass with a pass when the game is decided, instead of filling up the board."""
        if not self._was_passed_to():
            return None
        winners = (self.to_move,)
        if (result := self.play(PASS).result) and result.winners == winners:
            return PASS
        for _ in range(PLAYOUTS_TO_GIVE_UP):
            if should_stop() or winners in self.playouts(1, rng):
                return None
        return PASS

    def _was_passed_to(self) -> bool:
        return bool(self.state.history()[-1:] == [self.actions[PASS]])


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


def _areas(board: list[str]) -> list[int]:
    """By seat: its stones, and the empty points from which only its stones can be reached."""
    points = {(x, y): stone for y, row in enumerate(board) for x, stone in enumerate(row)}
    reached = []
    for colour in DISCS:
        edge = [point for point, stone in points.items() if stone == colour]
        area = set(edge)
        while edge:
            x, y = edge.pop()
            for point in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if points.get(point) == EMPTY and point not in area:
                    area.add(point)
                    edge.append(point)
        reached.append(area)
    black, white = reached
    return [len(black - white), len(white - black)]
