"""Times Detonator's C kernel beside its Python twins, and prints a table."""

import sys

from kaboard_detonator import playouts
from kaboard_detonator.blast import blast
from kaboard_detonator.computer import planner
from kaboard_detonator.native import KERNEL
from kaboard_detonator.weights import EXPERT
from tests.benchmarks.timing import heading, measure, per_second, row, speed_up
from tests.plugins.detonator.support import GAME, random_game

SEED = 1


def on_each(work, states):
    def run():
        for state in states:
            work(state)

    return run, len(states)


def blast_jobs(states):
    due = [state for state in states if state.blast_is_due and state.mined]
    assert list(map(KERNEL.blast, due)) == list(map(blast, due))
    return {"C": on_each(KERNEL.blast, due * 50), "Python": on_each(blast, due * 50)}


def game_jobs(**options):
    start = GAME.start(**options).state
    assert KERNEL.playouts(start, SEED, 20) == playouts.playouts(start, SEED, 20)
    return {
        "C": (lambda: KERNEL.playouts(start, SEED, 30_000), 30_000),
        "Python": (lambda: playouts.playouts(start, SEED, 150), 150),
    }


def planning_jobs(states):
    rolled = [state for state in states if state.dice and state.points == sum(state.dice)][::50]
    return {
        "C": on_each(lambda state: KERNEL.plans(state, EXPERT, 1, 1), rolled * 10),
        "Python": on_each(lambda state: planner.plans(state, EXPERT, 1, 1), rolled),
    }


def main():
    if KERNEL is None:
        sys.exit("The C kernel is not in use, so there is nothing to compare.")
    states = [history.position.state for seed in range(100) for history in random_game(seed)]
    heading("In one second", "C kernel", "Python fallback", "C against Python")
    for title, jobs in (
        ("Blasts, called from Python", blast_jobs(states)),
        ("Random games, 2 players", game_jobs()),
        (
            "Random games, 4 players with full hands",
            game_jobs(players=4, start_bombs=5, start_spikes=5),
        ),
        ("Turns planned", planning_jobs(states)),
    ):
        costs = measure(jobs)
        row(title, *map(per_second, costs.values()), speed_up(costs, "C", "Python"))


if __name__ == "__main__":
    main()
