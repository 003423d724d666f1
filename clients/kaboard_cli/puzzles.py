"""`kaboard puzzles`: finds positions with a forced win, and prints each as a record."""

import argparse
import itertools
import json

from tqdm import tqdm

from kaboard import KaboardError, load_game
from kaboard.coach.puzzles import make_puzzles
from kaboard.records.record import write_record
from kaboard_cli.arguments import add_game, add_game_options, game_options, positive_count

MAX_TURNS = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    add_game_options(parser)
    parser.add_argument(
        "--count", type=positive_count, default=10, metavar="N", help="how many (default: 10)"
    )
    parser.add_argument(
        "--turns",
        type=positive_count,
        metavar="N",
        help="the longest win, in the winner's turns (default: the game's own)",
    )
    parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same puzzles")
    parser.add_argument("--json", action="store_true", help="print them as one list")


def run(arguments: argparse.Namespace) -> int:
    game = load_game(arguments.game)
    turns = arguments.turns or game.puzzle_turns
    if turns > MAX_TURNS:
        raise KaboardError(f"--turns is at most {MAX_TURNS}")
    made = make_puzzles(game, game_options(game, arguments), turns, arguments.seed)
    wanted = itertools.islice(made, arguments.count)
    found = list(tqdm(wanted, total=arguments.count, unit="puzzle", leave=False, disable=None))
    if arguments.json:
        rows = [
            {"options": each.options, "moves": each.moves, "turns": each.turns, "solutions": moves}
            for each, moves in found
        ]
        print(json.dumps(rows))
        return 0
    for puzzle, moves in found:
        goal = f"win in {puzzle.turns} turn{'s' * (puzzle.turns > 1)}"
        headers = {"puzzle": goal, "solutions": " ".join(moves)}
        print(write_record(game.name, puzzle.options, puzzle.moves, headers))
    return 0
