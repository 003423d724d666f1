"""The exact solver against the plain one: python -m tests.benchmarks.boomboom_solver

With `--openings SIZE` it proves each first move on that board instead, and with `--estimate SIZE`
it estimates how many positions a proof of the centre would visit.
"""

import argparse
import statistics
import time
from random import Random

import kaboard
from kaboard.coach.proofs import DEFAULT_MEGABYTES, move_wins
from kaboard.coach.timing import never
from tests.benchmarks.boomboom_baseline import compile_baseline
from tests.benchmarks.timing import heading, row

GAME = kaboard.load_game("boomboom")
MEGABYTES = 256
ROUNDS = 3


def random_positions(size, plies, count, rng):
    positions = []
    while len(positions) < count:
        position = GAME.start(size=size)
        for _ in range(plies):
            position = position.play(rng.choice(position.legal())) if position.legal() else position
        if position.legal():
            positions.append(position)
    return positions


def timed(work):
    began = time.process_time()
    return work(), time.process_time() - began


def race(plain, title, positions):
    """Each starts with an empty table. Only ours pays for taking that memory from the system."""
    options, board = {"size": positions[0].kernel.board.size}, positions[0].kernel.board.everywhere

    def ours():
        solver = GAME.solver(options, DEFAULT_MEGABYTES)
        return [solver.forces_win(position, position.seat, never) for position in positions]

    def theirs():
        return [plain.mover_wins(board, position.own, position.other) for position in positions]

    times = []
    for _ in range(ROUNDS):
        plain.forget_proofs()
        (expected, slow), (found, fast) = timed(theirs), timed(ours)
        assert found == expected, "the solvers disagree"
        times.append((slow, fast, slow / fast))
    slow, fast, ratio = map(statistics.median, zip(*times, strict=True))
    row(title, f"{slow:.2f} s", f"{fast:.2f} s", f"{ratio:.1f}x")


def compare():
    plain, rng, start = compile_baseline(), Random(1), GAME.start(size=6)
    heading("Positions", "Plain solver", "Ours", "Speed-up")
    race(plain, "6x6, all 36 first moves", [start.play(move) for move in start.legal()])
    race(plain, "6x6, 200 after 2 random moves", random_positions(6, 2, 200, rng))
    race(plain, "6x6, 500 after 5 random moves", random_positions(6, 5, 500, rng))
    race(plain, "7x7, 50 after 6 random moves", random_positions(7, 6, 50, rng))


def prove_openings(size):
    """One of each set of mirror images, from the centre outwards."""
    start, solver = GAME.start(size=size), GAME.solver({"size": size}, 4 * MEGABYTES)
    heading("First move", "Wins", "Positions", "CPU time")
    for number in range((size + 1) // 2, 0, -1):
        for letter in reversed("abcd"[:number]):
            move, visited = f"{letter}{number}", solver.visited
            wins, seconds = timed(lambda move=move: move_wins(solver, start, move, never))
            row(move, "yes" if wins else "no", f"{solver.visited - visited:,}", f"{seconds:.1f} s")


def estimate(size, samples=40, rounds=3):
    """Knuth's estimate of a proof's size, with `hard` standing in for the winner's moves.

    A sample follows random replies for some rounds and then solves what is left. It counts once
    for each way that those replies could have gone, less their mirror images.
    """
    rng, centre, sizes, lost = Random(1), f"{'abcd'[(size - 1) // 2]}{(size + 1) // 2}", [], 0
    for _ in range(samples):
        position, ways = GAME.start(size=size).play(centre), 1 / (8 if size % 2 else 2)
        for _ in range(rounds):
            if position.legal():
                ways *= len(position.legal())
                position = position.play(rng.choice(position.legal()))
            if position.legal():
                position = position.play(kaboard.computer_move(position, "hard:200ms", rng=rng))
        solver = GAME.solver({"size": size}, MEGABYTES)
        lost += not solver.forces_win(position, 0, never)
        sizes.append(ways * solver.visited)
    mean, error = statistics.mean(sizes), statistics.stdev(sizes) / samples**0.5
    print(f"{mean:.1e} positions, give or take {error:.0e}; {lost} of {samples} lines were lost")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--openings", type=int, choices=range(4, 9), metavar="SIZE")
    parser.add_argument("--estimate", type=int, choices=range(6, 9), metavar="SIZE")
    arguments = parser.parse_args()
    if arguments.openings:
        prove_openings(arguments.openings)
    elif arguments.estimate:
        estimate(arguments.estimate)
    else:
        compare()
