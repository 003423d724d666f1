"""Keeps a move that doesn't stand from telling a player what they can't see.

Whether a second shot may follow a first tells whether the first was a hit. So any question about
what a move leads to is put to guesses, made from the player's own view, and never to the truth.
"""

from collections.abc import Callable, Sequence
from random import Random

from kaboard.api import Game, IllegalMove, Step
from kaboard.api.secrecy import has_secrets
from kaboard.core.tables.moves import play_all, play_typed, play_word, typed_words
from kaboard.protocol.errors import Refusal
from kaboard.records.history import History

GUESSES = 16
_ONE_AT_A_TIME = "this game has secrets, so play these moves one at a time"


def play_moves(game: Game, history: History, moves: Sequence[str]) -> History:
    """Play them all or none, unless a secret stops them: then as many as were legal."""
    if len(moves) == 1 or not has_secrets(game, history.position):
        return play_all(history, moves)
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


def read_moves(game: Game, history: History, text: str) -> list[Step]:
    """The steps of a typed line, which is not played."""
    if not has_secrets(game, history.position):
        return play_typed(history, text).steps(since=history.ply)
    words = typed_words(text)
    first, taken = play_word(history, words)
    if taken == len(words) and first.earlier is history:
        return first.steps(since=history.ply)
    return _in_every_guess(history, lambda guess: play_typed(guess, text)).steps()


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
