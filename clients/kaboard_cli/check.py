"""`kaboard check`."""

import argparse

from tqdm import tqdm

from kaboard import KaboardError, load_game
from kaboard_cli.arguments import add_game, add_game_options, chosen_options, positive_count
from kaboard_kit.check import DEFAULT_GAMES, ContractBroken, check_game


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    parser.add_argument(
        "--games",
        type=positive_count,
        default=DEFAULT_GAMES,
        metavar="N",
        help="how many random games to play (default: %(default)s)",
    )
    parser.add_argument("--seed", type=int, default=0, help="another seed plays other games")
    add_game_options(parser)
    parser.epilog = "Options that you don't set are varied from game to game."


def run(arguments: argparse.Namespace) -> int:
    game = load_game(arguments.game)
    fixed = chosen_options(game, arguments)
    try:
        with tqdm(total=arguments.games, unit="game", leave=False, disable=None) as bar:
            checked = check_game(
                game,
                games=arguments.games,
                seed=arguments.seed,
                options=fixed,
                after_each_game=bar.update,
            )
    except ContractBroken as broken:
        # The record alone goes to stdout, so that it can be saved for `kaboard replay`.
        print(broken.record, end="", flush=True)
        raise KaboardError(broken.sentence) from None
    for warning in checked.warnings:
        print(f"Warning: {warning}")
    print(
        f"{game.name} keeps the contract. Games: {checked.games:,}. Moves: {checked.moves:,}. "
        f"Sets of options: {checked.settings}."
    )
    return 0
