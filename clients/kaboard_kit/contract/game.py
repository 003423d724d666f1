"""Promises that a `Game` makes about itself, its lessons and its puzzles."""

import functools
import re
from collections.abc import Sequence
from xml.etree import ElementTree

from kaboard.api import Game, IllegalMove, Puzzle
from kaboard.api.option import stored_options
from kaboard.coach.practice import Exercise, attempt, key_of, replayed
from kaboard.coach.proofs import solver_of
from kaboard.coach.timing import ShouldStop, never, sooner
from kaboard_kit.contract.moment import Fault, Moment

_SECONDS_FOR_PROOFS = 1.0
"""In all. A puzzle that is not settled by then is taken on trust."""


def game_describes_itself(moment: Moment) -> None:
    if not (moment.game.title.strip() and moment.game.rules.strip()):
        raise Fault("The game needs a title and rules for its players to read.")


def teams_hold_every_seat(moment: Moment) -> None:
    teams = moment.game.teams(moment.options)
    seats = sorted(seat for team in teams for seat in team)
    if not seats or seats != list(moment.seats) or not all(teams):
        raise Fault(f"teams() must hold each seat once, counting from 0, not {teams!r:.80}.")


def pictures_are_svg(moment: Moment) -> None:
    for name, document in moment.game.pictures.items():
        try:
            root = ElementTree.fromstring(document)
        except ElementTree.ParseError as error:
            raise Fault(f"The picture {name!r} is not well-formed SVG: {error}.") from None
        if root.tag != "{http://www.w3.org/2000/svg}svg":
            raise Fault(
                f'The picture {name!r} must start <svg xmlns="http://www.w3.org/2000/svg" ...>, '
                "or browsers won't show it."
            )
        box = re.split(r"[\s,]+", root.get("viewBox", "").strip())
        width, height = box[2:] if len(box) == 4 else (root.get("width"), root.get("height"))
        if width != height:
            raise Fault(f"The picture {name!r} must be square, not {width} by {height}.")


def exercises_can_be_solved(moment: Moment) -> None:
    _check_exercises(moment.game)


@functools.lru_cache(maxsize=1)
def _check_exercises(game: Game) -> None:
    should_stop, keys = sooner(never, _SECONDS_FOR_PROOFS), set()
    lists: dict[str, Sequence[Exercise]] = {"Lesson": game.lessons, "Puzzle": game.puzzles()}
    for kind, exercises in lists.items():
        for number, exercise in enumerate(exercises, start=1):
            try:
                problem = _problem(game, exercise, should_stop)
            except IllegalMove as error:
                problem = f"has an illegal move: {error}"
            if key_of(exercise) in keys:
                problem = "repeats an earlier one, so their progress can't be told apart"
            if problem:
                raise Fault(f"{kind} {number} {problem}.")
            keys.add(key_of(exercise))


def _problem(game: Game, exercise: Exercise, should_stop: ShouldStop) -> str:
    options = stored_options(game.options, exercise.options)
    position = replayed(game.setup(options), exercise.moves).position
    if position.to_move is None or not position.legal():
        return "must start on a player's turn"
    if isinstance(exercise, Puzzle) and exercise.goal is None:
        if should_stop():
            return ""
        solver = solver_of(game, options, megabytes=1)
        wins = solver.forces_win(position, position.to_move, should_stop, exercise.turns)
        return f"has no forced win with turns={exercise.turns}" if wins is False else ""
    found = attempt(game, exercise, exercise.answer, never, hint=False)
    return "" if found.status == "solved" else "has an answer that doesn't reach its goal"
