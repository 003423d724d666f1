"""A chess position: a FEN, and as much of the past as repetitions and views need."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Self

from kaboard.api import IllegalMove, Options, Result, Scene, View, Viewpoint
from kaboard_openspiel.bridge import State, random_games, spiel_game
from kaboard_openspiel.chess import notation
from kaboard_openspiel.chess.board import (
    PIECE_NAMES,
    SEAT_OF_PLAYER,
    SQUARES,
    START,
    Board,
    board_of,
)
from kaboard_openspiel.chess.fen import is_in_check
from kaboard_openspiel.chess.scene import describe
from kaboard_openspiel.chess.search import best_action, movers_chance
from kaboard_openspiel.classic import EMPTY, ClassicPosition, Trail, backwards

REPETITIONS_TO_DRAW = 3
QUIET_MOVES_TO_DRAW = 50
QUIET_MOVES_AT_MOST = 250
"""With `draws=agreed`, this still ends a game that nobody will give up."""


@dataclass(frozen=True, slots=True, eq=False)
class ChessPosition(ClassicPosition):
    options: Options
    fen: str
    in_check: bool
    seen: tuple[str, ...] = field(repr=False)
    """The positions that could come up again, as FENs with no counts. This one is the last."""
    trail: Trail[int] | None = field(default=None, repr=False)

    @classmethod
    def after(cls, options: Options, actions: list[int]) -> Self:
        # Nothing before the last capture or pawn move can repeat, so OpenSpiel skips ahead to it.
        quiet_plies = int(str(_state_after(options, actions)).split()[4])
        skipped = actions[: max(0, len(actions) - quiet_plies - 1)]
        trail = None
        for action in skipped:
            trail = Trail(action, trail)
        fen = str(_state_after(options, skipped))
        board = board_of(fen)
        in_check = is_in_check(board.pieces, board.turn)
        position = cls(options, fen, in_check, (_repetition_key(fen, options),), trail)
        for action in actions[len(skipped) :]:
            position = position._after(action)
        return position

    @property
    def actions(self) -> list[int]:
        return list(backwards(self.trail))[::-1]

    @property
    def board(self) -> list[str]:
        pieces = self._board.pieces
        return [pieces[start : start + 8] for start in range(0, 64, 8)]

    @property
    def identity(self) -> Hashable:
        return self.seen[-1], self._board.quiet_plies, *sorted(self.seen)

    @property
    def to_move(self) -> int | None:
        return None if self.result else self._board.turn

    @property
    def result(self) -> Result | None:
        board, automatic = self._board, self._draws_are_automatic
        if automatic and self.seen.count(self.seen[-1]) >= REPETITIONS_TO_DRAW:
            return Result((), "The same position came up three times.")
        limit = QUIET_MOVES_TO_DRAW if automatic else QUIET_MOVES_AT_MOST
        if board.quiet_plies >= 2 * limit and not board.result:
            return Result(
                (), f"{'Fifty' if automatic else limit} moves passed with no capture or pawn move."
            )
        return board.result

    def legal(self) -> list[str]:
        return [] if self.result else list(self._board.actions)

    def play(self, move: str) -> Self:
        if self.result:
            raise IllegalMove("the game is over")
        if move not in self._board.actions:
            raise IllegalMove(self._objection(move))
        return self._after(self._board.actions[move])

    def view(self, seat: int | None) -> View:
        return ClassicPosition.view(self, seat) | {"fen": self.fen}

    def read_move(self, words: Sequence[str]) -> tuple[str, int]:
        return notation.read_move(words, self._board.routes)

    def scoresheet_number(self) -> int:
        return int(self.fen.split()[-1])

    def can_win(self, seat: int) -> bool:
        return self._board.has_enough_to_mate(seat)

    def evaluate(self, seat: int) -> float:
        if result := self.result:
            return float(seat in result.winners) if result.winners else 0.5
        chance = movers_chance(self._board.new_state())
        return chance if seat == self.to_move else 1 - chance

    def scene(self, viewpoint: Viewpoint) -> Scene:
        moved: tuple[str, ...] = ()
        for before, _ in viewpoint.recent[-1:]:
            assert isinstance(before, ChessPosition) and self.trail is not None
            route = before._board.route(self.trail.latest)
            moved = route.start, route.end
        return describe(self._board, viewpoint, self.to_move, moved, self.in_check)

    def playouts(self, count: int, rng: Random) -> Mapping[tuple[int, ...], int]:
        if result := self.result:
            return {result.winners: count}
        if not self._draws_are_automatic:
            return ClassicPosition.playouts(self, count, rng)
        return random_games(_state_after(self.options, self.actions), count, rng, SEAT_OF_PLAYER)

    def search(self, level: str, should_stop: Callable[[], bool], rng: Random) -> str:
        state = _state_after(self.options, self.actions)
        if state.is_terminal():  # OpenSpiel sees a draw that these players haven't agreed to
            state = self._board.new_state()
        return self._board.spell(best_action(state, level, should_stop, rng))

    @property
    def _board(self) -> Board:
        return board_of(self.fen)

    @property
    def _draws_are_automatic(self) -> bool:
        return self.options.get("draws") != "agreed"

    def _after(self, action: int) -> Self:
        before = self._board
        fen = before.fen_after(action)
        board, key = board_of(fen), _repetition_key(fen, self.options)
        # A capture, a pawn move, and losing a right to castle or take en passant are for good.
        can_go_back = board.quiet_plies and board.castling == before.castling
        seen = self.seen if can_go_back and self.seen[-1].endswith("-") else ()
        in_check = before.spell(action).endswith("+")
        return type(self)(self.options, fen, in_check, (*seen, key), Trail(action, self.trail))

    def _objection(self, move: str) -> str:
        board = self._board
        if not notation.is_notation(move):
            return "write a move like e4, Nf3, O-O or e2e4"
        if (exact := self.read_move([move])[0]) in board.actions:
            return f"that move is written {exact}"
        if self.in_check:
            return f"you are in check, so play one of {' '.join(board.actions)}"
        piece = board.piece_on(move) if move in SQUARES else EMPTY
        if piece != EMPTY and piece.islower() == board.turn:
            ends = " or ".join({r.end: None for r in board.routes.values() if r.start == move})
            mine = f"your {PIECE_NAMES[piece.lower()]} on {move}"
            return f"{mine} can go to {ends}" if ends else f"{mine} can't move"
        return f"none of your pieces can play {move:.20}"


def _state_after(options: Options, actions: Sequence[int]) -> State:
    state = spiel_game("chess").new_initial_state(options.get("fen", START))
    for action in actions:
        state.apply_action(action)
    return state


def _repetition_key(fen: str, options: Options) -> str:
    """What two positions must share to count as the same: the FEN without its counts."""
    board, key = board_of(fen), fen.rsplit(" ", 2)[0]
    exact = options.get("repetition") == "exact"
    if exact and board.en_passant != "-" and not board.can_take_en_passant():
        return key.removesuffix(board.en_passant) + "-"
    return key
