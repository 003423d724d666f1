"""The game."""

from types import MappingProxyType

from kaboard.api import BadOption, Option, Options
from kaboard_openspiel.chess.board import START
from kaboard_openspiel.chess.fen import read_fen
from kaboard_openspiel.chess.files import ChessFiles
from kaboard_openspiel.chess.pictures import PICTURES
from kaboard_openspiel.chess.position import ChessPosition
from kaboard_openspiel.classic import ClassicGame, ClassicPosition

RULES = """\
Checkmate your opponent's king: attack it so that it can't escape.

White starts, and its pieces are the capital letters. The king (K) moves one square in any
direction. The rook (R) moves along ranks and files, the bishop (B) along diagonals, and the queen
(Q) along both. The knight (N) jumps two squares one way and one sideways. A pawn (P) steps ahead,
or two squares on its first move, captures diagonally, and is promoted on the last rank. Castling
and en passant are allowed. No move may leave your own king attacked.

The game is drawn at once by stalemate, a third repetition, fifty moves with no capture or pawn
move, or too few pieces to mate. Running out of time loses, unless your opponent has too few pieces
to mate: that is a draw.

Write moves like e4, Nf3, exd5, O-O and e8=Q, or give both squares: e2e4.
"""


class Chess(ClassicGame):
    name = "chess"
    title = "Chess"
    rules = RULES
    seat_names = ("White", "Black")
    options = (
        Option(
            "fen",
            START,
            (START,),
            "the position to start from",
            was=START,
            advanced=True,
            parse=read_fen,
        ),
        Option(
            "repetition",
            "exact",
            ("exact", "plain"),
            "plain overlooks a repetition if a pinned pawn once stood ready to take en passant",
            was="plain",
            advanced=True,
        ),
        Option(
            "draws",
            "automatic",
            ("automatic", "agreed"),
            "with agreed, a third repetition or fifty moves doesn't end the game by itself",
            was="automatic",
            advanced=True,
        ),
    )
    presets = MappingProxyType({"club": {"repetition": "exact"}})
    position_class = ChessPosition
    pictures = PICTURES
    formats = (ChessFiles(),)

    def setup(self, options: Options) -> ClassicPosition:
        position = super().setup(options)
        if position.result:
            raise BadOption(f"the game is already over in that FEN. {position.result.text}")
        return position

    def may_be_rated(self, options: Options) -> bool:
        return bool(options["fen"] == START)
