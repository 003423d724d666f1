"""`kaboard bot`."""

import argparse
import os
import re
import sys
from pathlib import Path

from kaboard import load_game
from kaboard.computer.levels import Level
from kaboard.core.names import MAX_NAME_LENGTH, checked_name
from kaboard.registry import UnknownGame
from kaboard.text import plain
from kaboard.wire import Refusal
from kaboard_cli.arguments import add_game_options, game_options, positive_count
from kaboard_sdk import BotError
from kaboard_sdk.address import DEFAULT_SERVER
from kaboard_sdk.botfile import load_choose
from kaboard_sdk.login import Login
from kaboard_sdk.runner import Runner


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE.py", help="a file with a function choose(turn)")
    add("--game", required=True)
    add("--server", default=DEFAULT_SERVER, metavar="HOST[:PORT]", help="default: this machine")
    add("--name", help="default: the file's name")
    add("--games", type=positive_count, default=1, metavar="N", help="how many to play (default 1)")
    add("--vs", metavar="LEVEL", help="play random, easy, medium or hard, not whoever comes")
    add_game_options(parser)
    add("--clock", metavar="5+3", help="minutes, plus seconds per turn")
    add("--secret", metavar="CODE", help="the name's resume code, to take up its games again")
    add(
        "--password",
        default=os.environ.get("KABOARD_PASSWORD"),
        help="register the name, so that it is rated (or set KABOARD_PASSWORD)",
    )
    add("--hub-password", metavar="WORD", help="if the host has set one")


def run(arguments: argparse.Namespace) -> int:
    try:
        game, options = _game_and_options(arguments)
        level = arguments.vs and str(Level.parse(arguments.vs))
        choose = load_choose(arguments.file)
        login = Login(
            server=arguments.server,
            name=arguments.name or _name_from(arguments.file),
            name_is_flexible=not (arguments.name or arguments.secret or arguments.password),
            secret=arguments.secret,
            password=arguments.password,
            hub_password=arguments.hub_password,
            report=lambda line: print(plain(line), flush=True),
        )
        states = Runner(choose, login, game, options, arguments.clock, level).play(arguments.games)
    except BotError as error:
        print(error.details, end="", file=sys.stderr)
        raise
    wins = sum(state["seat"] in state["result"]["winners"] for state in states)
    draws = sum(not state["result"]["winners"] for state in states)
    print(f"{login.name}: {wins} won, {draws} drawn, {len(states) - wins - draws} lost.")
    return 0


def _game_and_options(arguments: argparse.Namespace) -> tuple[str, dict[str, int | str]]:
    try:
        game = load_game(arguments.game)
    except UnknownGame:  # the hub may have it all the same, and will check the options
        pairs = (option.partition("=") for option in arguments.options)
        return arguments.game, {
            key.strip(): int(value)
            if re.fullmatch(r"\s*-?[0-9]{1,15}\s*", value)
            else value.strip()
            for key, _, value in pairs
        }
    return game.name, game_options(game, arguments)


def _name_from(file: Path) -> str:
    stem = re.sub(r"[^\w-]+", "-", file.stem)[:MAX_NAME_LENGTH]
    try:
        return checked_name(stem)
    except Refusal:  # such as random.py, which is a computer level's name
        return "bot"
