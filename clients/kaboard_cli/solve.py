"""`kaboard solve`."""

import argparse
import json
import time
from collections.abc import Iterator

from tqdm import tqdm

from kaboard import CHANCE, KaboardError
from kaboard.coach.proofs import Solution, solve, solver_of
from kaboard.coach.timing import never, sooner
from kaboard.records.record import Replay
from kaboard.records.text import plain
from kaboard_cli.arguments import positive_count, seconds
from kaboard_cli.game_file import add_file_arguments, read_game_file

MAX_MEGABYTES = 65536


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_arguments(parser)
    parser.add_argument(
        "--time", type=seconds, default=60.0, help="such as 500ms, 10s or 2h (default: 60s)"
    )
    parser.add_argument(
        "--memory",
        type=positive_count,
        default=256,
        metavar="MB",
        help="the most that the solver's table takes (default: 256)",
    )
    parser.add_argument("--json", action="store_true", help="print the winner and winning moves")


def run(arguments: argparse.Namespace) -> int:
    if arguments.memory > MAX_MEGABYTES:
        raise KaboardError(f"--memory is at most {MAX_MEGABYTES} MB")
    replay = read_game_file(arguments)
    position = replay.history.position
    try:
        solver = solver_of(replay.game, replay.options, arguments.memory)
    except MemoryError:
        raise KaboardError(f"there isn't room for a table of {arguments.memory} MB") from None
    began, time_is_up = time.monotonic(), sooner(never, arguments.time)
    with tqdm(
        total=len(position.legal()), unit="move", leave=False, disable=None, miniters=0
    ) as bar:

        def should_stop() -> bool:
            bar.set_postfix_str(f"{solver.visited:,} positions", refresh=False)
            bar.update(0)
            return time_is_up()

        solution = solve(solver, replay.game, replay.options, position, should_stop, bar.update)
    if arguments.json:
        # A winner is given only with every winning move, so that no list is mistaken for whole.
        winner = solution.winners[0] if solution.winners and not solution.unproved else None
        print(
            json.dumps({"winner": winner, "moves": solution.moves, "unproved": solution.unproved})
        )
    else:
        for line in _describe(replay, solution):
            print(plain(line))
        print(f"{solver.visited:,} positions in {time.monotonic() - began:.1f} s.")
    return 0


def _describe(replay: Replay, solution: Solution) -> Iterator[str]:
    names, mover = replay.players, replay.history.to_move
    winners = " and ".join(names[seat] for seat in solution.winners or ())
    if mover is None:
        outcome = f"{winners} won" if winners else f"it is {replay.without_winners}"
        yield f"The game is over: {outcome}."
        return
    turn = "Chance is due" if mover == CHANCE else f"To move: {names[mover]}"
    if solution.winners is None:
        yield f"{turn}. Who wins is unproved."
    else:
        yield f"{turn}. Proved: {winners or 'nobody'} can force a win."
    if solution.moves:
        yield f"Winning moves: {' '.join(solution.moves)}"
    if solution.unproved:
        every = len(solution.unproved) == len(replay.history.position.legal())
        yield f"Still unproved: {'every move' if every else ' '.join(solution.unproved)}"
