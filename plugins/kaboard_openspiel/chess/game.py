"""The position and the game."""

import functools
from collections.abc import Callable, Sequence
from random import Random

from kaboard.api import Scene, View, Viewpoint
from kaboard_openspiel.bridge import SpielGame, SpielPosition
from kaboard_openspiel.chess import notation
from kaboard_openspiel.chess.board import COLOURS, SQUARES, is_in_check, long_form, pieces_of
from kaboard_openspiel.chess.pictures import PICTURES
from kaboard_openspiel.chess.scene import describe
from kaboard_openspiel.chess.search import best_action

PLIES_WITHOUT_PROGRESS = 100

RULES = """\
Checkmate your opponent's king: attack it so that it can't escape.

White starts, and its pieces are the capital letters. The king (K) moves one square in any
direction. The rook (R) moves along ranks and files, the bishop (B) along diagonals, and the queen
(Q) along both. The knight (N) jumps two squares one way and one sideways. A pawn (P) steps ahead,
or two squares on its first move, captures diagonally, and is promoted on the last rank. Castling
and en passant are allowed. No move may leave your own king attacked.

The game is drawn at once by stalemate, a third repetition, fifty moves with no capture or pawn
move, or too few pieces to mate.

Write moves like e4, Nf3, exd5, O-O and e8=Q, or give both squares: e2e4.
"""


class ChessPosition(SpielPosition):
    description = "chess"
    seat_of_player = (1, 0)  # OpenSpiel's player 1 is White

    @property
    def board(self) -> list[str]:
        pieces = pieces_of(self.state)
        return [pieces[start : start + 8] for start in range(0, 64, 8)]

    @functools.cached_property
    def routes(self) -> dict[str, notation.Route]:
        pieces = dict(zip(SQUARES, pieces_of(self.state).lower(), strict=True))
        forms = {move: long_form(self.state, action) for move, action in self.actions.items()}
        return {
            move: notation.Route(pieces[form[:2]], form[:2], form[2:4], form[4:])
            for move, form in forms.items()
        }

    def spell(self, action: int) -> str:
        return str(self.state.action_to_string(action))

    def objection(self, move: str) -> str:
        if not notation.is_notation(move):
            return "write a move like e4, Nf3, O-O or e2e4"
        if (exact := self.read_move([move])[0]) in self.actions:
            return f"that move is written {exact}"
        if is_in_check(self.state):
            return f"you are in check, so play one of {' '.join(self.actions)}"
        return f"none of your pieces can play {move:.20}"

    def ending(self, winners: tuple[int, ...]) -> str:
        if winners:
            return f"{COLOURS[winners[0]].capitalize()} gave checkmate."
        if not self.state.board().has_legal_moves():
            return "Stalemate."
        if self.state.is_repetition_draw():
            return "The same position came up three times."
        if int(str(self.state).split()[4]) >= PLIES_WITHOUT_PROGRESS:
            return "Fifty moves passed with no capture or pawn move."
        return "Too few pieces are left to mate."

    def view(self, seat: int | None) -> View:
        return super().view(seat) | {"fen": str(self.state)}

    def read_move(self, words: Sequence[str]) -> tuple[str, int]:
        return notation.read_move(words, self.routes)

    def scene(self, viewpoint: Viewpoint) -> Scene:
        return describe(self, viewpoint)

    def search(self, level: str, should_stop: Callable[[], bool], rng: Random) -> str:
        return self.spell(best_action(self.state, level, should_stop, rng))


class Chess(SpielGame):
    name = "chess"
    title = "Chess"
    rules = RULES
    position_class = ChessPosition
    pictures = PICTURES
