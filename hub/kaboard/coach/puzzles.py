"""Finds puzzles in games that the computer plays against itself."""

import itertools
from collections.abc import Iterator
from random import Random

from kaboard.api import CHANCE, Game, KaboardError, Options, Position, Puzzle, Solver
from kaboard.api.game import has_secrets
from kaboard.coach.proofs import move_wins, solver_of
from kaboard.coach.timing import never
from kaboard.computer.levels import move_from_view
from kaboard.records.history import History

_FRUITLESS_GAMES = 300
"""After so many games in a row without a puzzle, there are taken to be none."""
_LONGEST_GAME = 1000
_LEVELS = ("random", "easy", "easy", "medium")
"""Each move is made at one of these, so that games vary and chances get missed."""
_LAST_TURNS = 12
"""How far from the end of a game to look, in anyone's turns."""


def make_puzzles(
    game: Game, options: Options, most_turns: int, seed: int
) -> Iterator[tuple[Puzzle, list[str]]]:
    """Different puzzles without end, each with its solutions: wins in 1 to `most_turns`, in turn.

    No clock has a say, so a seed gives the same puzzles on any machine.
    """
    if has_secrets(game, game.setup(options)):
        raise KaboardError(f"{game.title} has secrets, so no win in it can be proved")
    rng, solver = Random(seed), solver_of(game, options)
    grades, seen = list(range(1, most_turns + 1)), set[str]()
    while grades:
        turns = grades.pop(0)
        games = (_play_a_game(game, options, rng) for _ in range(_FRUITLESS_GAMES))
        for moment in itertools.chain.from_iterable(map(_last_turns, games)):
            view = repr(moment.position.view(None))
            if view not in seen and (found := _solutions(solver, moment.position, turns)):
                seen.add(view)
                grades.append(turns)
                yield Puzzle(options, moment.moves(), turns), found
                break
    raise KaboardError(
        f"found {len(seen) or 'no'} puzzles, and then {_FRUITLESS_GAMES} games of {game.title} "
        "had no new forced win that is hard to guess"
    )


def _play_a_game(game: Game, options: Options, rng: Random) -> History:
    history = History(game.setup(options)).play_chance(rng)
    while (seat := history.to_move) is not None and history.ply < _LONGEST_GAME:
        position, level = history.position, rng.choice(_LEVELS)
        move = move_from_view(type(position), position.view(seat), seat, level, never, rng)
        history = history.play(move).play_chance(rng)
    return history


def _last_turns(history: History) -> Iterator[History]:
    starts = (m for m in history.backwards() if m.to_move not in (None, CHANCE, m.mover))
    return itertools.islice(starts, _LAST_TURNS)


def _solutions(solver: Solver, position: Position, turns: int) -> list[str]:
    """Every winning move, if the quickest win takes `turns` turns and most moves miss it."""
    seat, legal = position.to_move, position.legal()
    assert seat is not None
    if turns > 1 and solver.forces_win(position, seat, never, turns - 1) is not False:
        return []
    solutions = []
    for move in legal:
        wins = move_wins(solver, position, move, never, turns)
        if wins:
            solutions.append(move)
        if wins is None or len(solutions) > len(legal) / 3:
            return []
    return solutions
