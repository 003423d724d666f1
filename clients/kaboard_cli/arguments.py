"""Arguments that several commands share."""

import argparse
from pathlib import Path
from typing import Any

from kaboard import Game
from kaboard.api.option import read_options


def add_game_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        "--option",
        dest="options",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="set one of the game's options; may be repeated",
    )


def game_options(game: Game, arguments: argparse.Namespace) -> dict[str, Any]:
    return read_options(game.options, arguments.options)


def positive_count(text: str) -> int:
    if not (text.strip().isdecimal() and len(text) < 12 and int(text) > 0):
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, not {text!r:.40}")
    return int(text)


def add_data_folder(parser: argparse.ArgumentParser, default: object = None) -> None:
    parser.add_argument(
        "--data",
        type=Path,
        default=default,
        metavar="DIR",
        help="the folder that holds the games (default: your user's data folder)",
    )
