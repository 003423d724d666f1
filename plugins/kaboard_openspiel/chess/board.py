"""Reads a chess board out of an OpenSpiel state."""

from kaboard_openspiel.bridge import EMPTY, State, pyspiel

FILES = "abcdefgh"
RANKS = "87654321"
SQUARES = tuple(file + rank for rank in RANKS for file in FILES)
PIECE_NAMES = {"k": "king", "q": "queen", "r": "rook", "b": "bishop", "n": "knight", "p": "pawn"}
COLOURS = ("white", "black")

_SPELLED_OUT = str.maketrans({"/": "", **{str(run): EMPTY * run for run in range(1, 9)}})


def pieces_of(state: State) -> str:
    """64 letters in the order of `SQUARES`, White's in capitals."""
    return str(state).partition(" ")[0].translate(_SPELLED_OUT)


def long_form(state: State, action: int) -> str:
    """A move as its two squares and any promotion, such as `e7e8q`."""
    return str(pyspiel().chess.action_to_move(action, state.board()).to_lan())


def is_in_check(state: State) -> bool:
    """OpenSpiel tells this only through the `+` or `#` on the name of the last move."""
    if not (history := state.full_history()):
        return False
    player, action = history[-1].player, history[-1].action
    before = state.clone()
    before.undo_action(player, action)
    return bool(before.action_to_string(action).endswith(("+", "#")))
