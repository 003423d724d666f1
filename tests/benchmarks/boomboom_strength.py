"""Plays boom-boom's levels against each other, against plain UCT, and before a perfect judge.

Games come in pairs, with two random first moves and the seats swapped. Thinking is timed in CPU
time, so a busy machine changes little.
"""

import argparse
import math
import statistics
import time
from random import Random

import kaboard
from kaboard.computer.levels import move_from_view
from kaboard_lab.study.estimates import share
from kaboard_lab.study.summary import percent
from tests.benchmarks.boomboom_baseline import compile_baseline
from tests.benchmarks.timing import heading, row

GAME = kaboard.load_game("boomboom")
OPENING_MOVES = 2
SOLVING_SECONDS = 0.2


def level(name, seconds=math.inf):
    def choose(position, rng):
        deadline = time.process_time() + seconds
        seat = position.to_move
        view = position.view(seat)
        return move_from_view(
            type(position), view, seat, name, lambda: time.process_time() >= deadline, rng
        )

    return choose


def uct(lib, seconds):
    def choose(position, rng):
        board = position.kernel.board
        square = lib.uct_square(
            board.everywhere, position.own, position.other, seconds, rng.getrandbits(64)
        )
        return board.names[square]

    return choose


def beginner(position, rng):
    """Has just learnt the rules: flips the most pieces it can, and else moves at random."""

    def flipped(move):
        return (position.other & position.play(move).other).bit_count()

    moves = position.legal()
    rng.shuffle(moves)
    return max(moves, key=flipped)


def random_position(size, moves, rng):
    """A position that many random moves from the start, or the end of a shorter game."""
    position = GAME.start(size=size)
    for _ in range(moves):
        if legal := position.legal():
            position = position.play(rng.choice(legal))
    return position


def count_wins(player, opponent, size, games, rng):
    """Games come in pairs, on one random opening with the seats swapped."""
    wins = 0
    for _ in range(games // 2):
        opening = random_position(size, OPENING_MOVES, rng)
        for seat in (0, 1):
            position = opening
            while position.result is None:
                choose = player if position.to_move == seat else opponent
                position = position.play(choose(position, rng))
            wins += seat in position.result.winners
    return wins


def report_matches(lib, rng):
    chance, easy, medium = level("random"), level("easy"), level("medium")
    heading("Match", "Board", "Won", "Share")
    for title, player, opponent, size, games in (
        ("`easy` against `random`", easy, chance, 8, 2000),
        ("`easy` against `random`", easy, chance, 12, 500),
        ("`medium` against `easy`", medium, easy, 8, 1000),
        ("`medium` against `easy`", medium, easy, 12, 200),
        ("`hard:20ms` against `medium`", level("hard", 0.02), medium, 8, 100),
        ("`hard:20ms` against `medium`", level("hard", 0.02), medium, 12, 40),
        ("`hard` against UCT, 20 ms each", level("hard", 0.02), uct(lib, 0.02), 8, 200),
        ("`hard` against UCT, 100 ms each", level("hard", 0.1), uct(lib, 0.1), 8, 50),
        ("a beginner against `easy`", beginner, easy, 8, 2000),
    ):
        wins = count_wins(player, opponent, size, games, rng)
        row(title, f"{size}x{size}", f"{wins} of {games}", percent(share(wins, games)))


def report_solving(lib, rng, count=500):
    def is_won(position):
        return lib.mover_wins(position.kernel.board.everywhere, position.own, position.other)

    hard = level("hard", SOLVING_SECONDS)
    heading("Won 6x6 positions", "A winning move found", "Median time", "Longest")
    for move_number in (5, 6, 7, 9):
        found, times = 0, []
        while len(times) < count:
            position = random_position(6, move_number - 1, rng)
            if is_won(position):
                began = time.process_time()
                move = hard(position, rng)
                times.append((time.process_time() - began) * 1000)
                found += not is_won(position.play(move))
        spread = (f"{ms:.0f} ms" for ms in (statistics.median(times), max(times)))
        row(f"at move {move_number}", f"{found} of {count}", *spread)


def main():
    reports = {"matches": report_matches, "solving": report_solving}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=reports, help="print just one of the tables")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    lib = compile_baseline()
    for name in [arguments.only] if arguments.only else reports:
        reports[name](lib, Random(arguments.seed))
        print()


if __name__ == "__main__":
    main()
