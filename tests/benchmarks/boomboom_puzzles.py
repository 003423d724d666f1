"""Prints boom-boom's `puzzles.txt`: python -m tests.benchmarks.boomboom_puzzles

A plain search that shares no code with the solver confirms each grade and each solution.
"""

import itertools

import kaboard
from kaboard.coach.puzzles import make_puzzles
from kaboard_boomboom.board import SMALL
from tests.benchmarks.boomboom_baseline import compile_baseline

GAME = kaboard.load_game("boomboom")
COUNTS = {6: 32, 8: 208, 12: 20}
LARGE_BOARD_TURNS = 3


def plain_solutions(plain, puzzle, turns):
    position = GAME.start(**puzzle.options)
    for move in puzzle.moves:
        position = position.play(move)
    outcomes = {move: position.play(move) for move in position.legal() if turns}
    return [move for move, after in outcomes.items() if loses_within(plain, after, turns - 1)]


def loses_within(plain, position, turns):
    """Whether the mover loses before the opponent has had more than `turns` further turns."""
    board = position.kernel.board
    if board.size <= SMALL:  # the plain search in C knows no larger board
        return plain.wins_within(board.everywhere, position.own, position.other, turns)
    return all(
        turns and any(loses_within(plain, after.play(move), turns - 1) for move in after.legal())
        for after in map(position.play, position.legal())
    )


def main():
    plain, rows = compile_baseline(), []
    for size, count in COUNTS.items():
        turns = GAME.puzzle_turns if size <= SMALL else LARGE_BOARD_TURNS
        made = make_puzzles(GAME, {"size": size}, turns, seed=1)
        for puzzle, solutions in itertools.islice(made, count):
            assert plain_solutions(plain, puzzle, puzzle.turns) == solutions
            assert plain_solutions(plain, puzzle, puzzle.turns - 1) == []
            rows.append((puzzle.turns, size, -len(solutions), puzzle.moves))
    print("# Turns to win, the board's size, and the moves so far.")
    print("# Made by python -m tests.benchmarks.boomboom_puzzles")
    for turns, size, _, moves in sorted(rows, key=lambda row: (row[1] > SMALL, row[:3])):
        print(turns, size, *moves)


if __name__ == "__main__":
    main()
