"""Someone's attempt at a lesson or a puzzle. It is worked out afresh from the moves so far."""

import functools
import hashlib
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from random import Random
from typing import Literal

from kaboard.api import CHANCE, Game, IllegalMove, Lesson, Position, Puzzle, Solver
from kaboard.api.option import stored_options
from kaboard.coach.proofs import solver_of, winning_moves
from kaboard.coach.timing import ShouldStop
from kaboard.records.history import History

Exercise = Lesson | Puzzle
Status = Literal["trying", "solved", "failed"]

MOST_POSITIONS_FOR_A_HINT = 600
"""A hub looks through these while it serves everyone else, so it must take only a moment."""


class OutOfTime(Exception):
    """The solver was stopped before it could judge an attempt."""


@dataclass(frozen=True)
class Attempt:
    played: Sequence[str]
    """Every move from the start of the game."""
    seat: int
    """The learner's."""
    moves: Sequence[str]
    """The learner's moves so far, spelled as the game does."""
    status: Status
    text: str
    """What to do now, or how it went."""
    hint: str | None = None
    hint_text: str = ""
    """The hint in words, or why there is none."""


def replayed(start: Position, moves: Sequence[str]) -> History:
    return functools.reduce(History.play, moves, History(start))


def turn_from(start: History, later: History) -> list[str]:
    """The moves that whoever is to move at `start` went on to make, before anyone else did."""
    steps = later.steps(since=start.ply)
    return [move for _, move in takewhile(lambda step: step.before.to_move == start.to_move, steps)]


def title_of(exercise: Exercise) -> str:
    if isinstance(exercise, Lesson):
        return exercise.title
    if exercise.goal is not None:
        return "One turn"
    return f"Win in {exercise.turns} turn{'s' * (exercise.turns > 1)}"


def key_of(exercise: Exercise) -> str:
    """What progress is kept by. It stays the same when a game adds to its list or reorders it."""
    if isinstance(exercise, Lesson):
        return f"lesson {exercise.name}"
    facts = repr((sorted(exercise.options.items()), list(exercise.moves)))
    return f"puzzle {hashlib.sha256(facts.encode()).hexdigest()[:16]}"


def attempt(
    game: Game, exercise: Exercise, words: Sequence[str], should_stop: ShouldStop, *, hint: bool
) -> Attempt:
    """Play the learner's moves, which may be loosely spelled, and the replies between them."""
    options = stored_options(game.options, exercise.options)
    history = replayed(game.setup(options), exercise.moves)
    seat = history.to_move
    assert seat is not None and seat != CHANCE, "an exercise starts on a player's turn"
    task: _Goal | _ForcedWin
    if isinstance(exercise, Puzzle) and exercise.goal is None:
        task = _ForcedWin(exercise, solver_of(game, options), seat, should_stop)
    else:
        task = _Goal(exercise, history)
    status: Status = "trying"
    moves: list[str] = []
    index = 0
    while index < len(words):
        if status != "trying":
            raise IllegalMove("this try is over, so no more moves can follow")
        reached, index = history.play_words(words, index)
        for move in reached.moves(since=history.ply):  # one word may stand for a whole walk
            if status == "trying":
                moves.append(move)
                history, status = task.go_on(history.play(move))
    found = Attempt(history.moves(), seat, moves, status, task.text(status))
    if not hint or status != "trying":
        return found
    if (best := task.hint(history.position, moves)) is None:
        return replace(
            found, hint_text="The coach sees no way from here. Step back, and ask again."
        )
    return replace(found, hint=best, hint_text=f"Hint: {history.position.describe_turn([best])}.")


def _play_chance(history: History) -> History:
    return history.play_chance(Random(history.ply))  # the same at each of an attempt's steps


class _Goal:
    """One turn, which has to reach a goal."""

    def __init__(self, exercise: Exercise, start: History) -> None:
        assert exercise.goal is not None
        self._exercise, self._start, self._is_reached = exercise, start, exercise.goal
        self._fault = ""

    def go_on(self, history: History) -> tuple[History, Status]:
        if self._is_reached(history.position):
            return _play_chance(history), "solved"
        if history.to_move == self._start.to_move:
            return history, "trying"
        why_not = self._exercise.why_not
        turn = self._start.position.describe_turn(history.moves(since=self._start.ply))
        self._fault = (why_not and why_not(history.position)) or f"You chose to {turn}."
        return _play_chance(history), "failed"

    def hint(self, position: Position, moves: list[str]) -> str | None:
        """The answer's next move, or else the first of the shortest way on from the learner's."""
        answer = list(self._exercise.answer)
        if answer[: len(moves)] == moves != answer:
            return answer[len(moves)]
        waiting = deque((move, position, move) for move in position.legal())
        for _ in range(MOST_POSITIONS_FOR_A_HINT):
            if not waiting:
                break
            first, before, move = waiting.popleft()
            if self._is_reached(after := before.play(move)):
                return first
            if after.to_move == position.to_move:
                waiting.extend((first, after, following) for following in after.legal())
        return None

    def text(self, status: Status) -> str:
        exercise = self._exercise
        if status == "solved":
            return (
                exercise.praise if isinstance(exercise, Lesson) and exercise.praise else "Solved!"
            )
        return f"Not quite. {self._fault}" if status == "failed" else exercise.text


class _ForcedWin:
    """Any turn that keeps a forced win is right, and is met by the longest defence."""

    def __init__(self, puzzle: Puzzle, solver: Solver, seat: int, should_stop: ShouldStop) -> None:
        self._puzzle, self._solver, self._seat = puzzle, solver, seat
        self._should_stop = should_stop
        self._turns_left = puzzle.turns
        self._refutation = ""

    def go_on(self, history: History) -> tuple[History, Status]:
        if history.to_move == self._seat:
            return history, "trying"
        self._turns_left -= 1
        on_course = self._wins(history.position, self._turns_left)
        history = answered = _play_chance(history)
        # After a wrong turn too, so that the learner sees the way out that it left.
        while history.to_move not in (None, self._seat):
            position = history.position
            defence = max(position.legal(), key=lambda move: self._lasts(position.play(move)))
            history = _play_chance(history.play(defence))
        if not on_course:
            self._refutation = self._refute(answered, history)
            return history, "failed"
        return history, "solved" if history.to_move is None else "trying"

    def hint(self, position: Position, moves: list[str]) -> str | None:
        winning = winning_moves(self._solver, position, self._should_stop, self._turns_left)
        move = next(winning, None)
        if self._should_stop():
            raise OutOfTime
        return move

    def text(self, status: Status) -> str:
        turns, left = self._puzzle.turns, self._turns_left
        within = "this turn" if turns == 1 else f"in {turns} turns"
        if status == "trying" and left < turns:
            return f"Good. Now win {'this turn' if left == 1 else f'in {left} turns'}."
        return {
            "trying": self._puzzle.text or f"Win {within}, whatever the other side does.",
            "solved": "Solved!",
            "failed": f"That doesn't force a win {within}. {self._refutation}".strip(),
        }[status]

    def _refute(self, before: History, after: History) -> str:
        """What the other side does about a wrong turn, or how that turn ended the game."""
        if defence := turn_from(before, after):
            return f"The other side can {before.position.describe_turn(defence)}."
        result = before.position.result
        return result.text if result else ""

    def _lasts(self, position: Position) -> int:
        """How many turns the learner needs from here, or one more than they have."""
        lengths = range(self._turns_left + 1)
        return next((turns for turns in lengths if self._wins(position, turns)), len(lengths))

    def _wins(self, position: Position, turns: int) -> bool:
        if position.result is not None:
            return self._seat in position.result.winners
        wins = self._solver.forces_win(position, self._seat, self._should_stop, turns)
        if wins is None and self._should_stop():
            raise OutOfTime
        return bool(wins)
