"""Times boom-boom's kernel beside its baselines, and prints its table for docs/performance.md."""

from random import Random

import _kaboard_boomboom

from kaboard_boomboom.board import board_of
from kaboard_boomboom.kernel.native import native_kernel
from kaboard_boomboom.kernel.python import PythonKernel
from kaboard_boomboom.position import BoomPosition
from tests.benchmarks.boomboom_baseline import compile_baseline
from tests.benchmarks.timing import heading, measure, microseconds, per_second, row, speed_up
from tests.plugins.boomboom import plain

SEED = 1


def c_kernel(size, portable=False):
    return native_kernel(_kaboard_boomboom, board_of(size), portable=portable)


def random_games(count):
    rng = Random(SEED)
    for _ in range(count):
        position, steps = BoomPosition(c_kernel(8)), []
        while moves := position.legal():
            steps.append((position, rng.choice(moves)))
            position = position.play(steps[-1][1])
        yield steps


def explosion_jobs():
    """Every explosion of 200 random games, as each version would be asked for it."""
    on_bits, on_rows = [], []
    for steps in random_games(200):
        for position, move in steps:
            square = board_of(8).squares[move]
            if position.own >> square & 1:
                on_bits.append((position.own, position.other, square))
                rows = [list(row) for row in position.view(None)["board"]]
                on_rows.append((rows, "xo"[position.seat], divmod(square, 8)))

    def job(explode, cases):
        def run():
            for first, second, square in cases:
                explode(first, second, square)

        return run, len(cases)

    return {
        "plain": job(plain.explode, on_rows),
        "C": job(c_kernel(8).explode, on_bits * 100),
        "Python": job(PythonKernel(board_of(8)).explode, on_bits * 30),
    }


def game_jobs(size, count, baseline):
    """All play the very same games, which their tallies confirm."""

    def job(kernel, games):
        assert kernel.playouts(0, 0, 100, SEED) == baseline(100)
        return lambda: kernel.playouts(0, 0, games, SEED), games

    return {
        "baseline": (lambda: baseline(count), count),
        "fastest": job(c_kernel(size), count),
        "portable": job(c_kernel(size, portable=True), count),
        "Python": job(PythonKernel(board_of(size)), count // 100),
    }


def hub_move_jobs():
    games = [[move for _, move in steps] for steps in random_games(500)]

    def job(kernel):
        def run():
            for moves in games:
                position = BoomPosition(kernel)
                for move in moves:
                    position = position.play(move)
                    _ = position.legal(), position.view(0), position.to_move, position.result

        return run, sum(map(len, games))

    return {"C": job(c_kernel(8)), "Python": job(PythonKernel(board_of(8)))}


def report_explosions():
    costs = measure(explosion_jobs())
    row("One 8x8 explosion", "square by square, Python", microseconds(costs["plain"]), "")
    for name in ("C", "Python"):
        ratio = speed_up(costs, name, "plain")
        row("", f"{name} kernel", microseconds(costs[name]), ratio)


def report_games(size, count, baseline):
    costs = measure(game_jobs(size, count, baseline))
    rates = {name: per_second(rounds) for name, rounds in costs.items()}
    row(f"Random {size}x{size} games a second", "straightforward C", rates["baseline"], "")
    for name, label in (
        ("fastest", f"C kernel, {c_kernel(size).path_name}"),
        ("portable", "C kernel, portable"),
        ("Python", "Python kernel"),
    ):
        row("", label, rates[name], speed_up(costs, name, "baseline"))


def main():
    lib, small = compile_baseline(), board_of(8).everywhere
    heading("Measure", "Version", "Figure", "Speed against the measure's first row")
    report_explosions()
    report_games(8, 100_000, lambda count: lib.random_small_games(small, count, SEED))
    report_games(19, 10_000, lambda count: lib.random_large_games(19, count, SEED))
    measure_name = "`play`, `legal`, `view`, `to_move` and `result` on 8x8"
    for name, costs in measure(hub_move_jobs()).items():
        row(measure_name if name == "C" else "", f"{name} kernel", microseconds(costs), "")


if __name__ == "__main__":
    main()
