"""Trying one seat's moves, as given or as typed, with a refusal that says which step failed.

A move that doesn't stand must not tell a player what they can't see. Whether a second shot may
follow a first tells whether the first was a hit. So in a game with secrets, any question about
what a move leads to is put to guesses, made from the player's own view, and never to the truth.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

from kaboard.api import CHANCE, Game, IllegalMove, Step, Viewpoint
from kaboard.api.game import has_secrets
from kaboard.protocol.errors import Refusal
from kaboard.records.history import History
from kaboard.records.text import plain

MAX_MOVE_LENGTH = 200
MAX_MOVES_AT_ONCE = 100
GUESSES = 16
_ONE_AT_A_TIME = "this game has secrets, so play these moves one at a time"


def play_moves(
    game: Game, history: History, moves: Sequence[str], is_alone: bool = False
) -> History:
    """Play them all or none, unless a secret stops them: then as many as were legal.

    Someone who is alone at the table has no secrets to fear, and may go on with chance's moves.
    """
    if len(moves) == 1 or is_alone or not has_secrets(game, history.position):
        return play_all(history, moves, is_alone)
    reached = play_all(history, moves[:1])
    _in_every_guess(history, lambda guess: play_all(guess, moves))
    for move in moves[1:]:
        if reached.to_move != history.to_move:
            break
        try:
            reached = reached.play(move)
        except IllegalMove:
            break
    return reached


def read_moves(
    game: Game, history: History, text: str, names: Sequence[str], is_alone: bool = False
) -> list[Step]:
    """The steps of a typed line, which is not played.

    Someone at a terminal sees the names of the scene's cards and cells, so those pick a move too.
    """
    try:
        return _read_spelled(game, history, text, is_alone)
    except Refusal:
        if move := _tapped(history, text, names):
            return [Step(history.position, move)]
        raise


def _tapped(history: History, text: str, names: Sequence[str]) -> str | None:
    """The move whose taps are these words."""
    typed = text.casefold().split()
    with suppress(Exception):  # a scene that fails is reported where it is drawn
        for choice in history.position.scene(Viewpoint(history.to_move, names)).choices:
            if choice.taps and " ".join(choice.taps).casefold().split() == typed:
                return choice.move
    return None


def _read_spelled(game: Game, history: History, text: str, is_alone: bool) -> list[Step]:
    if is_alone or not has_secrets(game, history.position):
        return _play_typed(history, text, is_alone).steps(since=history.ply)
    words = _typed_words(text)
    first, taken = _play_word(history, words)
    if taken == len(words) and first.earlier is history:
        return first.steps(since=history.ply)
    return _in_every_guess(history, lambda guess: _play_typed(guess, text)).steps()


def shows_something(target: History, history: History, seat: int) -> bool:
    """Whether the moves from `target` to `history` told a seat anything that was hidden from it."""
    moves = history.moves(since=target.ply)

    def seen(reached: History) -> object:
        steps = reached.steps(since=reached.ply - len(moves))
        told = [before.disclose(move, seat) for before, move in steps]
        return told, reached.to_move, reached.position.view(seat)

    for guess in _guesses(target, seat):
        try:
            for move in moves:
                guess = guess.play(move)
        except IllegalMove:
            return True
        if seen(guess) != seen(history):
            return True
    return False


def play_all(history: History, moves: Sequence[str], with_chance: bool = False) -> History:
    """Play them all or none."""
    seat, start = history.to_move, history
    for move in moves:
        try:
            if history is not start:
                _check_turn_goes_on(history, seat, with_chance)
            if len(move) > MAX_MOVE_LENGTH or move.split() != [move]:
                raise IllegalMove(f"{move!r:.40} is not a move")
            history = history.play(move)
        except IllegalMove as error:
            raise _illegal(error, move, history.ply - start.ply, len(moves)) from None
    return history


def _play_typed(history: History, text: str, with_chance: bool = False) -> History:
    seat, start, words, index = history.to_move, history, _typed_words(text), 0
    while index < len(words):
        try:
            _check_turn_goes_on(history, seat, with_chance)
            history, index = history.play_words(words, index)
        except IllegalMove as error:
            raise _illegal(error, words[index], history.ply - start.ply, len(words)) from None
    return history


def _play_word(history: History, words: Sequence[str]) -> tuple[History, int]:
    """Play the first move that is typed, and say how many words it took."""
    try:
        return history.play_words(words)
    except IllegalMove as error:
        raise _illegal(error, words[0], 0, len(words)) from None


def _typed_words(text: str) -> list[str]:
    words = text.split()
    if not 0 < len(words) <= MAX_MOVES_AT_ONCE or max(map(len, words)) > MAX_MOVE_LENGTH:
        raise Refusal("bad_request", f"type 1 to {MAX_MOVES_AT_ONCE} short words for a move")
    return words


def _check_turn_goes_on(history: History, seat: int | None, with_chance: bool) -> None:
    if history.to_move != seat and not (with_chance and history.to_move == CHANCE):
        raise IllegalMove(f"your turn ends with {history.move}")


def _illegal(error: IllegalMove, move: str, played: int, given: int) -> Refusal:
    place = f"step {played + 1} ({move:.40}): " if given > 1 else ""
    return Refusal("illegal_move", plain(f"{place}{error}"))


def _in_every_guess(history: History, attempt: Callable[[History], History]) -> History:
    try:
        first, *others = map(attempt, _guesses(history, history.to_move))
    except Refusal:
        raise Refusal("illegal_move", _ONE_AT_A_TIME) from None
    if any(other.moves() != first.moves() for other in others):
        raise Refusal("illegal_move", _ONE_AT_A_TIME)
    return first


def _guesses(history: History, seat: int | None) -> list[History]:
    position, rng = history.position, Random(0)
    return [History(position.from_view(position.view(seat), seat, rng)) for _ in range(GUESSES)]
