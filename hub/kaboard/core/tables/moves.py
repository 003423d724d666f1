"""Trying one seat's moves, as given or as typed, with a refusal that says which step failed."""

from collections.abc import Sequence

from kaboard.api import IllegalMove
from kaboard.protocol.errors import Refusal
from kaboard.records.history import History
from kaboard.records.text import plain

MAX_MOVE_LENGTH = 200
MAX_MOVES_AT_ONCE = 100


def play_all(history: History, moves: Sequence[str]) -> History:
    """Play them all or none."""
    seat, start = history.to_move, history
    for move in moves:
        try:
            if history is not start:
                _check_turn_goes_on(history, seat)
            if len(move) > MAX_MOVE_LENGTH or move.split() != [move]:
                raise IllegalMove(f"{move!r:.40} is not a move")
            history = history.play(move)
        except IllegalMove as error:
            raise _illegal(error, move, history.ply - start.ply, len(moves)) from None
    return history


def play_typed(history: History, text: str) -> History:
    seat, start, words, index = history.to_move, history, typed_words(text), 0
    while index < len(words):
        try:
            _check_turn_goes_on(history, seat)
            history, index = history.play_words(words, index)
        except IllegalMove as error:
            raise _illegal(error, words[index], history.ply - start.ply, len(words)) from None
    return history


def play_word(history: History, words: Sequence[str]) -> tuple[History, int]:
    """Play the first move that is typed, and say how many words it took."""
    try:
        return history.play_words(words)
    except IllegalMove as error:
        raise _illegal(error, words[0], 0, len(words)) from None


def typed_words(text: str) -> list[str]:
    words = text.split()
    if not 0 < len(words) <= MAX_MOVES_AT_ONCE or max(map(len, words)) > MAX_MOVE_LENGTH:
        raise Refusal("bad_request", f"type 1 to {MAX_MOVES_AT_ONCE} short words for a move")
    return words


def _check_turn_goes_on(history: History, seat: int | None) -> None:
    if history.to_move != seat:
        raise IllegalMove(f"your turn ends with {history.move}")


def _illegal(error: IllegalMove, move: str, played: int, given: int) -> Refusal:
    place = f"step {played + 1} ({move:.40}): " if given > 1 else ""
    return Refusal("illegal_move", plain(f"{place}{error}"))
