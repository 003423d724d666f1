"""Questions put to a game's solver, and a general solver for a game that brings none."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from kaboard.api import CHANCE, Game, Options, Position, Solver
from kaboard.api.game import has_secrets
from kaboard.coach.timing import ShouldStop, sooner

DEFAULT_MEGABYTES = 16
_FIRST_SLICE = 0.001
_LONGEST_LINE = 150
"""The most moves to look ahead, or a game that can go in circles would overflow the stack."""


def solver_of(game: Game, options: Options, megabytes: int = DEFAULT_MEGABYTES) -> Solver:
    own = game.solver(options, megabytes)
    return own or _GeneralSolver(game, options)


def move_wins(
    solver: Solver, position: Position, move: str, should_stop: ShouldStop, turns: int | None = None
) -> bool | None:
    """Whether a move forces a win for its player, within `turns` turns if they are given."""
    seat, after = position.to_move, position.play(move)
    assert seat is not None
    if after.result is not None:
        return seat in after.result.winners
    if turns is not None and after.to_move != seat:
        turns -= 1
    return solver.forces_win(after, seat, should_stop, turns)


def winning_moves(
    solver: Solver, position: Position, should_stop: ShouldStop, turns: int | None = None
) -> Iterator[str]:
    """The moves that are proved to win, found one at a time."""
    return (m for m in position.legal() if move_wins(solver, position, m, should_stop, turns))


def settle_moves(
    solver: Solver, position: Position, should_stop: ShouldStop
) -> Iterator[tuple[str, bool]]:
    """Whether each move wins, easy ones first: all get more time round by round."""
    waiting, seconds = position.legal(), _FIRST_SLICE
    while waiting:
        for move in list(waiting):
            slice_is_over = sooner(should_stop, seconds)
            wins = move_wins(solver, position, move, slice_is_over)
            if wins is not None:
                yield move, wins
            if wins is not None or not slice_is_over():  # more time would not help
                waiting.remove(move)
            if should_stop():
                return
        seconds *= 8


def forced_winners(
    solver: Solver, game: Game, options: Options, position: Position, should_stop: ShouldStop
) -> tuple[int, ...] | None:
    """The side that is proved to win: empty if none can force it, and None if that is unproved."""
    if position.result is not None:
        return position.result.winners
    settled = True
    for team in sorted(game.teams(options), key=lambda team: position.to_move not in team):
        wins = solver.forces_win(position, team[0], should_stop)
        if wins:
            return tuple(team)
        settled &= wins is not None
    return () if settled else None


@dataclass(frozen=True)
class Solution:
    winners: tuple[int, ...] | None
    """As `forced_winners` gives them."""
    moves: list[str]
    """The moves that are proved to win for the seat to move."""
    unproved: list[str]
    """The moves of which nothing is proved."""


def solve(
    solver: Solver,
    game: Game,
    options: Options,
    position: Position,
    should_stop: ShouldStop,
    on_settled: Callable[[], object] = lambda: None,
) -> Solution:
    answers: dict[str, bool | None] = dict.fromkeys(position.legal())
    for move, wins in settle_moves(solver, position, should_stop):
        answers[move] = wins
        on_settled()
    moves = [move for move, wins in answers.items() if wins]
    unproved = [move for move, wins in answers.items() if wins is None]
    if moves:
        side = next(team for team in game.teams(options) if position.to_move in team)
        return Solution(tuple(side), moves, unproved)
    winners = None if unproved else forced_winners(solver, game, options, position, should_stop)
    return Solution(winners, moves, unproved)


class _Unproved(Exception):
    pass


class _GeneralSolver(Solver):
    """Tries every line, one turn further each time. It keeps no table, so it suits short proofs."""

    def __init__(self, game: Game, options: Options) -> None:
        self._game = game
        self._teams = game.teams(options)
        self._ran_out_of_turns = False

    def forces_win(
        self, position: Position, seat: int, should_stop: ShouldStop, turns: int | None = None
    ) -> bool | None:
        if has_secrets(self._game, position):  # a win found with every card in sight proves nothing
            return None
        side = next(team for team in self._teams if seat in team)

        def wins(position: Position, turns_left: int, depth: int) -> bool:
            self.visited += 1
            if position.result is not None:
                return seat in position.result.winners
            if depth == _LONGEST_LINE or should_stop():
                raise _Unproved
            mover = position.to_move
            if mover == seat and turns_left == 0:
                self._ran_out_of_turns = True
                return False
            lines = (
                wins(after, turns_left - (mover == seat != after.to_move), depth + 1)
                for after in map(position.play, _every_move(position))
            )
            return any(lines) if mover in side else all(lines)

        try:
            for limit in itertools.count() if turns is None else [turns]:
                self._ran_out_of_turns = False
                if wins(position, limit, 0):
                    return True
                if not self._ran_out_of_turns:
                    break
        except _Unproved:
            return None
        return False


def _every_move(position: Position) -> list[str]:
    if position.to_move != CHANCE:
        return position.legal()
    outcomes = position.outcomes()
    if outcomes is None:
        raise _Unproved
    return [move for move, _ in outcomes]
