"""The position and the game."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from types import MappingProxyType

from kaboard.api import Choice, Encoding, Item, Options, Panel, Scene, Viewpoint
from kaboard_openspiel.classic import EMPTY, ROLES, ClassicGame
from kaboard_openspiel.discs import BLACK_AND_WHITE, DISCS, PASS, Layout, disc_faces, picture
from kaboard_openspiel.othello.files import OthelloFiles
from kaboard_openspiel.small_game import SmallPosition

COLOURS = ("black", "white")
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

_ROW = re.compile(r"^[1-8] (.{15})", re.MULTILINE)
_WITHOUT_GAPS = str.maketrans("-", EMPTY, " ")


class OthelloPosition(SmallPosition):
    spiel_name = "othello"
    moves = MOVES
    layout = Layout(COLUMNS, ROWS, "supply", disc_faces(COLOURS))

    @property
    def board(self) -> list[str]:
        return "/".join(_ROW.findall(str(self.state))).translate(_WITHOUT_GAPS).split("/")

    def objection(self, move: str) -> str:
        square = move.casefold()
        if self._must_pass():
            return "you can trap nothing, so you must pass"
        if square == PASS:
            return "you may pass only when you can trap nothing"
        if square not in MOVES or square in self.legal():
            return "a move is a square from a1 to h8"
        if self.layout.letter(self.board, square) != EMPTY:
            return f"{square} is taken"
        return f"a disc on {square} would trap nothing"

    def split_word(self, word: str) -> tuple[str, str]:
        """Transcripts run the squares together, and leave out the passes."""
        if word[:2].casefold() not in MOVES:
            return word, ""
        return (PASS, word) if self._must_pass() else (word[:2], word[2:])

    def ending(self, winners: tuple[int, ...]) -> str:
        fewer, more = sorted(self._counts())
        if not winners:
            return f"Each side has {more} discs."
        return f"{COLOURS[winners[0]].capitalize()} has {more} discs to {fewer}."

    def describe_move(self, move: str, seat: int | None, names: Sequence[str]) -> str | None:
        if move != PASS or self.to_move is None:
            return None
        return f"{names[self.to_move]} could trap nothing, and had to pass."

    def advice(self) -> str:
        return f"Type one of: {' '.join(self.legal())}."

    def choices(self) -> Iterator[Choice]:
        board = self.board
        for move in self.legal():
            waves = self.layout.waves(board, self.play(move).board)
            taps = ("Pass" if move == PASS else move,)
            yield Choice(move, taps, preview=tuple(name for wave in waves for name in wave))

    def scene(self, viewpoint: Viewpoint) -> Scene:
        counts = map(Item, viewpoint.names, map(str, self._counts()), ROLES)
        warning = ""
        if self.to_move is not None and self._must_pass():
            who = "You" if viewpoint.seat == self.to_move else viewpoint.names[self.to_move]
            warning = f"{who} can trap nothing, and so must pass."
        panels = [Panel("Discs", list(counts))]
        return replace(super().scene(viewpoint), panels=panels, warning=warning)

    def _must_pass(self) -> bool:
        return self.legal() == [PASS]

    def _counts(self) -> list[int]:
        return list(map("".join(self.board).count, DISCS))


class Othello(ClassicGame):
    name = "othello"
    title = "Othello"
    rules = RULES
    seat_names = ("Black", "White")
    position_class = OthelloPosition
    pictures = MappingProxyType({name: picture(shape) for name, shape in BLACK_AND_WHITE.items()})
    formats = (OthelloFiles(),)

    def encoding(self, options: Options) -> Encoding:
        return OthelloPosition.layout.encoding(MOVES)
