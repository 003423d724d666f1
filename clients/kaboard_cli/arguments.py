"""What several commands share: arguments, and remarks."""

import argparse
import re
import sys
from pathlib import Path
from typing import Any

from kaboard import Game, KaboardError
from kaboard.api.game import preset_options, resolve_options
from kaboard.api.option import read_chosen
from kaboard.computer.levels import parse_duration
from kaboard.records.text import plain


def add_game(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="an installed game, or a game's Python file")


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
    parser.add_argument(
        "--preset", metavar="NAME", help="start from one of the game's named sets of options"
    )


def game_options(game: Game, arguments: argparse.Namespace) -> dict[str, Any]:
    return resolve_options(game, chosen_options(game, arguments))


def chosen_options(game: Game, arguments: argparse.Namespace) -> dict[str, Any]:
    """Only the options that `--preset` and `-o` set."""
    preset = preset_options(game.presets, arguments.preset)
    return preset | read_chosen(game.options, arguments.options)


def positive_count(text: str) -> int:
    if not (text.strip().isdecimal() and len(text) < 12 and int(text) > 0):
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, not {text!r:.40}")
    return int(text)


def count_from_zero(text: str) -> int:
    return 0 if text.strip() == "0" else positive_count(text)


def duration(text: str) -> float:
    """A time for a bot, such as `200ms` or `2s`. A bare `200` is refused, being unclear."""
    try:
        return parse_duration(text)
    except KaboardError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def seconds(text: str) -> float:
    """A time for a long search: `500ms`, `10s`, `5m` or `2h`. A bare number is seconds."""
    match = re.fullmatch(r"([0-9]{0,6}\.?[0-9]{1,6}) ?(ms|s|m|h|)", text.strip().casefold())
    if not match or not float(match[1]):
        raise argparse.ArgumentTypeError(f"expected a time such as 500ms or 10s, not {text!r:.40}")
    return float(match[1]) * {"ms": 0.001, "m": 60, "h": 3600}.get(match[2], 1)


def add_data_folder(parser: argparse.ArgumentParser, default: object = None) -> None:
    parser.add_argument(
        "--data",
        type=Path,
        default=default,
        metavar="DIR",
        help="the folder that holds the games (default: your user's data folder)",
    )


def tell(text: str) -> None:
    """Remarks go to stderr, so that stdout holds the results alone."""
    sys.stdout.flush()
    print(*map(plain, text.split("\n")), sep="\n", file=sys.stderr)
