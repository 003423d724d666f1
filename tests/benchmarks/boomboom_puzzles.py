"""Prints boom-boom's `puzzles.txt`: python -m tests.benchmarks.boomboom_puzzles

A plain search that shares no code with the solver confirms each grade and each solution.
"""

import itertools

import kaboard
from kaboard.coach.puzzles import make_puzzles
from tests.benchmarks.boomboom_baseline import compile_baseline

GAME = kaboard.load_game("boomboom")
COUNTS = {6: 32, 8: 208}


def plain_solutions(plain, puzzle, turns):
    position = GAME.start(**puzzle.options)
    for move in puzzle.moves:
        position = position.play(move)
    board = position.kernel.board.everywhere
    outcomes = {move: position.play(move) for move in position.legal() if turns}
    return [m for m, p in outcomes.items() if plain.wins_within(board, p.own, p.other, turns - 1)]


def main():
    plain, rows = compile_baseline(), []
    for size, count in COUNTS.items():
        made = make_puzzles(GAME, {"size": size}, GAME.puzzle_turns, seed=1)
        for puzzle, solutions in itertools.islice(made, count):
            assert plain_solutions(plain, puzzle, puzzle.turns) == solutions
            assert plain_solutions(plain, puzzle, puzzle.turns - 1) == []
            rows.append((puzzle.turns, size, -len(solutions), puzzle.moves))
    print("# Turns to win, the board's size, and the moves so far.")
    print("# Made by python -m tests.benchmarks.boomboom_puzzles")
    for turns, size, _, moves in sorted(rows, key=lambda row: row[:3]):
        print(turns, size, *moves)


if __name__ == "__main__":
    main()
