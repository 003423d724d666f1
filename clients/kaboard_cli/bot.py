"""`kaboard bot`."""

import argparse
import contextlib
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from kaboard import KaboardError, load_game
from kaboard.computer.levels import LEVELS, Level, names_a_level
from kaboard.core.people.names import RESERVED, checked_name, name_key
from kaboard.records.text import plain
from kaboard.registry import UnknownGame
from kaboard_cli.arguments import add_game_options, duration, game_options, positive_count
from kaboard_sdk import BotError
from kaboard_sdk.address import DEFAULT_SERVER, parse_address
from kaboard_sdk.botfile import load_choose
from kaboard_sdk.entrant import Bot, Script, Unfit, tidy_name
from kaboard_sdk.errors import Fault
from kaboard_sdk.finding import Listing, listings_for, named_apart, numbered
from kaboard_sdk.login import Login, ReconnectingClient
from kaboard_sdk.neighbours import find_files_in
from kaboard_sdk.processes.on_a_hub import in_a_process
from kaboard_sdk.processes.pool import Pool
from kaboard_sdk.series import Series, in_this_process
from kaboard_sdk.staying import Duties, stay
from kaboard_sdk.table import StartBot, outcome_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="+", metavar="BOT", help="a file, a folder, NAME=PATH or NAME=run:COMMAND")
    add("--game", action="append", default=[], help="with --stay, may be repeated (default: all)")
    add("--stay", action="store_true", help="stay at the hub and accept invitations")
    add("--tournament", type=positive_count, metavar="N", help="enter this one and play it")
    add(
        "--server",
        default=DEFAULT_SERVER,
        metavar="HOST[:PORT]",
        help="default: this machine; auto finds a hub",
    )
    add("--name", help="default: the file's name, for which {} stands, as in {}-bot")
    add("--games", type=positive_count, metavar="N", help="how many to play (default 1)")
    add("--vs", metavar="WHO", help="play random, easy, medium, hard or a name, not whoever comes")
    add_game_options(parser)
    add("--clock", metavar="5+3", help="minutes, plus seconds per turn")
    add("--move-time", type=duration, metavar="TIME", help="think for at most this long a move")
    add("--secret", metavar="CODE", help="the name's resume code, to take up its games again")
    add(
        "--password",
        default=os.environ.get("KABOARD_PASSWORD"),
        help="register the name, so that it is rated (or set KABOARD_PASSWORD)",
    )
    add("--hub-password", metavar="WORD", help="if the host has set one")


def run(arguments: argparse.Namespace) -> int:
    listings = numbered(named_apart([one for word in arguments.file for one in listings_for(word)]))
    if arguments.stay or arguments.tournament:
        _stay(listings, arguments)
    elif len(listings) > 1:
        raise KaboardError("several bots need --stay or --tournament; to rank them: kaboard arena")
    elif not arguments.game:
        raise KaboardError("say what to play with --game GAME, or wait to be asked with --stay")
    else:
        _play(listings[0], arguments)
    return 0


def _stay(listings: list[Listing], arguments: argparse.Namespace) -> None:
    if any(vars(arguments)[term] for term in ("vs", "games", "options", "preset", "clock")):
        raise KaboardError(
            "with --stay or --tournament others set the terms: "
            "leave out --vs, --games, -o, --preset and --clock"
        )
    several = len(listings) > 1
    if several and (arguments.secret or "{}" not in (arguments.name or "{}")):
        raise KaboardError("several bots can't share a --secret or a --name; try --name {}-bot")
    arguments.server = parse_address(arguments.server)  # so that all of them find the same hub
    bots = [(listing, _login(listing, arguments, several)) for listing in listings]
    duties = Duties(arguments.stay, arguments.game, arguments.tournament, arguments.move_time)
    with contextlib.closing(Pool(reuse=False)) as pool:
        stay(bots, duties, pool)


def _login(listing: Listing, arguments: argparse.Namespace, several: bool) -> Login:
    """Of several bots, one whose name is taken had better get a number than be left out."""
    pattern = arguments.name or "{}"
    insists = arguments.name or listing.name_was_given or arguments.secret or arguments.password
    login = Login(
        server=arguments.server,
        name=_hub_name(pattern.replace("{}", listing.name)) if "{}" in pattern else pattern,
        name_is_flexible=several or not insists,
        secret=arguments.secret,
        password=arguments.password,
        hub_password=arguments.hub_password,
        report=lambda line: print(plain(f"{login.name}: " * several + line), flush=True),
    )
    return login


def _play(listing: Listing, arguments: argparse.Namespace) -> None:
    series, login = _series(arguments), _login(listing, arguments, several=False)
    try:
        with (
            _starter(replace(listing.read(), seconds=series.move_seconds)) as start_bot,
            contextlib.closing(ReconnectingClient(login)) as hub,
        ):
            _check_opponent(hub, series.vs)
            states = series.play(hub, start_bot)
    except BotError as error:
        if error.details:
            print(*map(plain, error.details.splitlines()), sep="\n", file=sys.stderr)
        raise
    tally = Counter(map(outcome_of, states))
    print(f"{login.name}: {tally['won']} won, {tally['drew']} drawn, {tally['lost']} lost.")


def _check_opponent(hub: ReconnectingClient, vs: str | None) -> None:
    if vs is None or names_a_level(vs):
        return
    if not any(name_key(person["name"]) == name_key(vs) for person in hub.who()):
        raise KaboardError(
            f"{vs!r:.40} is no computer level ({', '.join(LEVELS)}), "
            "and nobody of that name is at the hub"
        )


@contextlib.contextmanager
def _starter(bot: Bot) -> Iterator[StartBot]:
    """A Python file runs in this process, where `breakpoint()` and `input()` have the terminal."""
    if isinstance(bot, Unfit):
        raise Fault(*bot.fault)
    if isinstance(bot, Script):
        os.chdir(bot.folder or Path.cwd())
        find_files_in(Path(bot.file).parent)
        yield in_this_process(load_choose(bot.file))
        return
    with contextlib.closing(Pool(reuse=False)) as pool:
        yield in_a_process(pool, bot, lambda line: print(plain(line), file=sys.stderr))


def _series(arguments: argparse.Namespace) -> Series:
    vs = arguments.vs
    series = Series(
        game=arguments.game[-1],
        options={},
        games=arguments.games or 1,
        clock=arguments.clock,
        vs=str(Level.parse(vs)) if vs and names_a_level(vs) else vs or None,
        move_seconds=arguments.move_time,
    )
    try:
        game = load_game(series.game)
    except UnknownGame:  # the hub may have it all the same, and will check the options
        pairs = (option.partition("=") for option in arguments.options)
        options = {key.strip(): _option_value(value) for key, _, value in pairs}
        return replace(series, options=options, preset=arguments.preset)
    options = game_options(game, arguments)
    return replace(series, game=game.name, options=options)


def _option_value(text: str) -> int | str:
    return int(text) if re.fullmatch(r"\s*-?[0-9]{1,15}\s*", text) else text.strip()


def _hub_name(name: str) -> str:
    """As much of the name as a hub will take."""
    tidy = tidy_name(name, "-")[:100]
    while tidy and name_key(tidy) not in RESERVED:
        with contextlib.suppress(KaboardError):
            return checked_name(tidy)
        tidy = tidy[:-1]
    return "bot"
