"""`kaboard bot`."""

import argparse
import contextlib
import functools
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from kaboard import KaboardError, load_game
from kaboard.api.option import stated_options
from kaboard.computer.levels import LEVELS, Level, names_a_level, parse_duration
from kaboard.core.people.names import checked_name
from kaboard.registry import UnknownGame
from kaboard.text import plain
from kaboard_cli.arguments import add_game_options, game_options, positive_count
from kaboard_sdk import BotError
from kaboard_sdk.address import DEFAULT_SERVER
from kaboard_sdk.botfile import load_choose
from kaboard_sdk.entrant import Bot, Script, Unfit, tidy_name
from kaboard_sdk.errors import Fault
from kaboard_sdk.finding import listings_for, named_apart
from kaboard_sdk.login import Login
from kaboard_sdk.processes.pool import Pool
from kaboard_sdk.runner import Runner, Terms, in_this_process
from kaboard_sdk.sitting import OpenPlayer, apart, outcome_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="BOT", help="a file, a folder, NAME=PATH or NAME=run:COMMAND")
    add("--game", required=True)
    add(
        "--server",
        default=DEFAULT_SERVER,
        metavar="HOST[:PORT]",
        help="default: this machine; auto finds a hub",
    )
    add("--name", help="default: the file's name")
    add("--games", type=positive_count, default=1, metavar="N", help="how many to play (default 1)")
    add("--vs", metavar="WHO", help="play random, easy, medium, hard or a name, not whoever comes")
    add_game_options(parser)
    add("--clock", metavar="5+3", help="minutes, plus seconds per turn")
    add("--move-time", metavar="TIME", help="think for at most this long a move")
    add("--secret", metavar="CODE", help="the name's resume code, to take up its games again")
    add(
        "--password",
        default=os.environ.get("KABOARD_PASSWORD"),
        help="register the name, so that it is rated (or set KABOARD_PASSWORD)",
    )
    add("--p", dest="password", default=argparse.SUPPRESS, help=argparse.SUPPRESS)  # not --preset
    add("--hub-password", metavar="WORD", help="if the host has set one")


def run(arguments: argparse.Namespace) -> int:
    listing, *others = named_apart(listings_for(arguments.file))
    if others:
        raise KaboardError(f"{arguments.file} holds several bots: name one")
    terms = _terms(arguments)
    name_was_given = arguments.name or listing.name_was_given
    login = Login(
        server=arguments.server,
        name=arguments.name or _hub_name(listing.name),
        name_is_flexible=not (name_was_given or arguments.secret or arguments.password),
        secret=arguments.secret,
        password=arguments.password,
        hub_password=arguments.hub_password,
        report=lambda line: print(plain(line), flush=True),
    )
    try:
        with _player(replace(listing.read(), seconds=terms.move_seconds)) as open_player:
            runner = Runner(open_player, login, terms)
            if terms.vs and not names_a_level(terms.vs) and not runner.is_here(terms.vs):
                raise KaboardError(
                    f"{terms.vs!r:.40} is no computer level ({', '.join(LEVELS)}), "
                    "and nobody of that name is at the hub"
                )
            states = runner.play(arguments.games)
    except BotError as error:
        if error.details:
            print(*map(plain, error.details.splitlines()), sep="\n", file=sys.stderr)
        raise
    tally = Counter(map(outcome_of, states))
    print(f"{login.name}: {tally['won']} won, {tally['drew']} drawn, {tally['lost']} lost.")
    return 0


@contextlib.contextmanager
def _player(bot: Bot) -> Iterator[OpenPlayer]:
    """A Python file runs in this process, where `breakpoint()` and `input()` have the terminal."""
    if isinstance(bot, Unfit):
        raise Fault(*bot.fault)
    if isinstance(bot, Script):
        os.chdir(bot.folder or Path.cwd())
        yield in_this_process(load_choose(bot.file))
        return
    with contextlib.closing(Pool(reuse=False)) as pool:
        yield functools.partial(apart, pool, bot, lambda line: print(plain(line), file=sys.stderr))


def _terms(arguments: argparse.Namespace) -> Terms:
    vs = arguments.vs
    terms = Terms(
        game=arguments.game,
        options={},
        clock=arguments.clock,
        vs=str(Level.parse(vs)) if vs and names_a_level(vs) else vs or None,
        move_seconds=parse_duration(arguments.move_time) if arguments.move_time else None,
    )
    try:
        game = load_game(arguments.game)
    except UnknownGame:  # the hub may have it all the same, and will check the options
        pairs = (option.partition("=") for option in arguments.options)
        options = {key.strip(): _option_value(value) for key, _, value in pairs}
        return replace(terms, options=options, preset=arguments.preset)
    options = stated_options(game.options, game_options(game, arguments))
    return replace(terms, game=game.name, options=options)


def _option_value(text: str) -> int | str:
    return int(text) if re.fullmatch(r"\s*-?[0-9]{1,15}\s*", text) else text.strip()


def _hub_name(name: str) -> str:
    """As much of the name as a hub will take."""
    tidy = tidy_name(name, "-")[:100]
    while tidy and not names_a_level(tidy):
        with contextlib.suppress(KaboardError):
            return checked_name(tidy)
        tidy = tidy[:-1]
    return "bot"
