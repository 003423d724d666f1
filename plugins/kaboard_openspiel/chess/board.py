"""What a chess position's FEN says by itself, whatever moves led to it."""

import functools
from collections import Counter
from typing import NamedTuple

from kaboard.api import Result
from kaboard_openspiel.bridge import State, pyspiel, spiel_game, winners_of
from kaboard_openspiel.classic import EMPTY

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
SEAT_OF_PLAYER = (1, 0)
"""OpenSpiel's player 1 is White."""
FILES = "abcdefgh"
RANKS = "87654321"
SQUARES = tuple(file + rank for rank in RANKS for file in FILES)
PIECE_NAMES = {"k": "king", "q": "queen", "r": "rook", "b": "bishop", "n": "knight", "p": "pawn"}
COLOURS = ("white", "black")

_SPELLED_OUT = str.maketrans({"/": "", **{str(run): EMPTY * run for run in range(1, 9)}})


class Route(NamedTuple):
    piece: str
    """A lower-case letter."""
    start: str
    end: str
    promotion: str


class Board:
    """Works out each fact when it is first asked for. Get one from `board_of`."""

    def __init__(self, fen: str) -> None:
        self._fen = fen
        _, turn, self.castling, self.en_passant, quiet_plies, _ = fen.split()
        self.turn = "wb".index(turn)
        self.quiet_plies = int(quiet_plies)
        """Since the last capture or pawn move."""
        # OpenSpiel lists no moves once fifty have passed, so it isn't told how many have.
        self._state = spiel_game("chess").new_initial_state(_with_quiet_plies(fen, 0))

    @functools.cached_property
    def pieces(self) -> str:
        return pieces_of(self._fen)

    @functools.cached_property
    def actions(self) -> dict[str, int]:
        """The legal moves, in standard algebraic notation."""
        return {self.spell(action): action for action in self._state.legal_actions()}

    @functools.cached_property
    def routes(self) -> dict[str, Route]:
        return {move: self.route(action) for move, action in self.actions.items()}

    @functools.cached_property
    def result(self) -> Result | None:
        """Every ending but repetition and the fifty-move rule."""
        if not self._state.is_terminal():
            return None
        if winners := winners_of(self._state, SEAT_OF_PLAYER):
            return Result(winners, f"{COLOURS[winners[0]].capitalize()} gave checkmate.")
        if not self._state.board().has_legal_moves():
            return Result((), "Stalemate.")
        return Result((), "Too few pieces are left to mate.")

    def spell(self, action: int) -> str:
        return str(self._state.action_to_string(action))

    def route(self, action: int) -> Route:
        move = pyspiel().chess.action_to_move(action, self._state.board()).to_lan()
        return Route(self.piece_on(move[:2]).lower(), move[:2], move[2:4], move[4:])

    def piece_on(self, square: str) -> str:
        return self.pieces[RANKS.index(square[1]) * 8 + FILES.index(square[0])]

    def fen_after(self, action: int) -> str:
        fen = str(self._state.child(action))
        return fen if fen.split()[4] == "0" else _with_quiet_plies(fen, self.quiet_plies + 1)

    def new_state(self) -> State:
        """One that knows nothing of the moves that led here."""
        return self._state.clone()

    def can_take_en_passant(self) -> bool:
        """The FEN names the square whenever a pawn stands ready, even one that is pinned."""
        routes = self.routes.values()
        return any(route.piece == "p" and route.end == self.en_passant for route in routes)

    def has_enough_to_mate(self, seat: int) -> bool:
        """Whether the seat's pieces could mate, with all the help that the other's could give."""
        placed = [(at, piece) for at, piece in enumerate(self.pieces) if piece not in "Kk" + EMPTY]
        own = Counter(piece.lower() for _, piece in placed if piece.islower() == seat)
        others = {piece.lower() for _, piece in placed if piece.islower() != seat}
        if own == {"n": 1}:
            # The king must be walled in by its own piece, and a queen there could take the knight.
            return bool(others - {"q"})
        if own.keys() == {"b"}:
            # A rook or queen beside the king could always block the check, or take the bishop.
            shades = {sum(divmod(at, 8)) % 2 for at, piece in placed if piece in "Bb"}
            return len(shades) > 1 or bool(others & {"n", "p"})
        return bool(own)


board_of = functools.lru_cache(maxsize=256)(Board)
"""A board with its moves takes some 10 KB, so positions hold only the FEN, and share these."""


def _with_quiet_plies(fen: str, count: int) -> str:
    rest, _, move_number = fen.rsplit(" ", 2)
    return f"{rest} {count} {move_number}"


def pieces_of(state: State | str) -> str:
    """64 letters in the order of `SQUARES`, White's in capitals."""
    return str(state).partition(" ")[0].translate(_SPELLED_OUT)
