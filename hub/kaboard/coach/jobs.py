"""The coach's slow work, as a hub gives it to another process: plain data in and out."""

from collections.abc import Sequence
from typing import Any

from kaboard.api import IllegalMove, Options, Puzzle
from kaboard.api.option import complete_options
from kaboard.coach.practice import OutOfTime, attempt, replayed
from kaboard.coach.review import comment, review, summary
from kaboard.coach.timing import ShouldStop
from kaboard.registry import load_game


def review_game(
    should_stop: ShouldStop,
    name: str,
    options: Options,
    moves: Sequence[str],
    winners: Sequence[int],
    names: Sequence[str],
    seconds: float,
) -> dict[str, Any]:
    game = load_game(name)
    options = complete_options(game.options, options)
    history = replayed(game.setup(options), moves)
    found = review(
        game, options, history, winners=winners, seconds=seconds, should_stop=should_stop
    )
    verdicts = [vars(each) | {"text": comment(each, names[each.seat])} for each in found.moves]
    return vars(found) | {"moves": verdicts, "summary": summary(found, names, winners)}


def judge_puzzle(
    should_stop: ShouldStop,
    name: str,
    puzzle: tuple[Options, Sequence[str], int, str],
    words: Sequence[str],
    hint: bool,
) -> dict[str, Any] | str | None:
    """The attempt's fields, or why a move is illegal, or None if time ran out."""
    options, moves, turns, text = puzzle
    try:
        exercise = Puzzle(options, moves, turns, text=text)
        return vars(attempt(load_game(name), exercise, words, should_stop, hint=hint))
    except IllegalMove as error:
        return str(error)
    except OutOfTime:
        return None
