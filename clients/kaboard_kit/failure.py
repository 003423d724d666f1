"""A broken promise, and the search for a shorter game that breaks it too."""

import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

import kaboard
from kaboard.records.history import History
from kaboard.records.record import write_record
from kaboard_kit.contract.moment import Check, Fault, Moment, random_move

MAX_ATTEMPTS = 2000
MAX_SECONDS = 3.0
FRESH_GAMES = 40

_OUR_FOLDERS = (Path(kaboard.__file__).parent, Path(__file__).parent)


class Failure(Exception):
    def __init__(self, moment: Moment, error: Exception, check: Check | None = None) -> None:
        self.moment = moment
        self.error = error
        self.check = check
        """What to try on shorter games, if they could fail in the same way."""

    @property
    def record(self) -> str:
        moment = self.moment
        return write_record(moment.game.name, moment.options, moment.history.moves(), {})


def sentence_for(error: Exception) -> str:
    if not isinstance(error, Fault):
        return f"The game raised {_describe(error)}."
    if error.__cause__ is None:
        return str(error)
    return f"{str(error).removesuffix('.')}, but raised {_describe(error.__cause__)}."


def run_checks(moment: Moment, checks: Sequence[Check]) -> None:
    for check in checks:
        try:
            check(moment)
        except Exception as error:
            raise Failure(moment, error, check) from error


def shorten(failure: Failure) -> Failure:
    """The failure in as few moves as a short search can find."""
    deadline = time.thread_time() + MAX_SECONDS
    while failure.check is not None:
        try:
            for history in islice(_shorter_games(failure.moment), MAX_ATTEMPTS):
                if time.thread_time() > deadline:
                    break
                run_checks(replace(failure.moment, history=history), [failure.check])
            break
        except Failure as shorter:
            if type(shorter.error) is not type(failure.error):
                break
            failure = shorter
    return failure


def _shorter_games(moment: Moment) -> Iterator[History]:
    """The game's own beginnings, then the game with a few moves cut out, then fresh games."""
    moves = moment.history.moves()
    yield from reversed(list(moment.history.backwards())[1:])
    # The game is known to be faulty. An attempt that trips over some other fault is dropped.
    for length in (4, 2, 1):
        for start in range(len(moves) - length + 1):
            with suppress(Exception):
                history = History(moment.game.setup(moment.options))
                for move in moves[:start] + moves[start + length :]:
                    history = history.play(move)
                yield history
    for _ in range(FRESH_GAMES):
        with suppress(Exception):
            history = History(moment.game.setup(moment.options))
            while history.ply + 1 < len(moves) and history.position.to_move is not None:
                history = history.play(random_move(history.position, moment.rng))
                yield history


def _describe(error: BaseException) -> str:
    """The error, and the last line of the game's own code that led to it."""
    what = f"{type(error).__name__}: {error!s:.200}".removesuffix(": ")
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        file = Path(frame.filename)
        in_python_itself = file.suffix != ".py" or file.parent == Path(traceback.__file__).parent
        if not (in_python_itself or any(map(file.is_relative_to, _OUR_FOLDERS))):
            return f"{what} (in {frame.name}, {file.name} line {frame.lineno})"
    return what
