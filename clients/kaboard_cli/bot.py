"""`kaboard bot`."""

import argparse
import bdb
import contextlib
import getpass
import itertools
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from kaboard import KaboardError, load_game
from kaboard.computer.levels import LEVELS, Level, names_a_level
from kaboard.core.people.names import MAX_NAME_LENGTH, RESERVED, checked_name, name_key
from kaboard.records.text import plain
from kaboard.registry import UnknownGame, add_game_file
from kaboard_cli.arguments import add_game_options, duration, game_options, positive_count, tell
from kaboard_cli.game_file import read_position
from kaboard_cli.isolation import add_isolation_arguments, isolation_for
from kaboard_sdk import BotError
from kaboard_sdk.address import DEFAULT_SERVER, parse_address
from kaboard_sdk.bot_adapter import preload_libraries, seed_libraries
from kaboard_sdk.botfile import load_choose
from kaboard_sdk.debugging import arena_seed, catch_up
from kaboard_sdk.entrant import Bot, Script, Unfit, tidy_name
from kaboard_sdk.errors import Fault
from kaboard_sdk.finding.sources import BotSource, numbered, sources_for, told_apart
from kaboard_sdk.login import Login, ReconnectingClient
from kaboard_sdk.processes.isolation import Isolation
from kaboard_sdk.processes.launcher import Launcher, slow_libraries
from kaboard_sdk.processes.on_a_hub import in_a_process
from kaboard_sdk.series import Series, in_this_process
from kaboard_sdk.staying import Duties, stay
from kaboard_sdk.table import StartBot, outcome_of
from kaboard_sdk.turn import facts_at


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "file",
        nargs="+",
        metavar="BOT",
        help="a file, folder or zip, NAME=PATH or NAME=run:COMMAND",
    )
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
    add("--owner", metavar="MEMBER", help="play as this member's bot, with their password")
    add("--hub-password", metavar="WORD", help="if the host has set one")
    add_isolation_arguments(parser)
    add("--at", metavar="RECORD[:PLY]", help="ask it once, after so many moves, with no hub")
    add("--replay", action="store_true", help="with --at, first ask it each of its earlier turns")


def run(arguments: argparse.Namespace) -> int:
    arguments.game = list(map(_game_name, arguments.game))
    sources = numbered(told_apart([one for word in arguments.file for one in sources_for(word)]))
    if arguments.replay and arguments.at is None:
        raise KaboardError("--replay needs --at RECORD:PLY")
    if arguments.owner and not (arguments.password or arguments.at):
        arguments.password = _ask_for_password(arguments.owner)
    if arguments.at is not None:
        if len(sources) > 1 or arguments.stay or arguments.tournament or arguments.vs:
            raise KaboardError("--at asks one bot about one position, with no hub and no opponent")
        _ask_at(sources[0], arguments)
    elif arguments.stay or arguments.tournament:
        _stay(sources, arguments)
    elif len(sources) > 1:
        raise KaboardError("several bots need --stay or --tournament; to rank them: kaboard arena")
    elif not arguments.game:
        raise KaboardError("say what to play with --game GAME, or wait to be asked with --stay")
    else:
        _play(sources[0], arguments)
    return 0


def _ask_for_password(owner: str) -> str:
    if sys.stdin.isatty():
        with contextlib.suppress(EOFError):
            if password := getpass.getpass(plain(f"The password of {owner}: ")):
                return password
    raise KaboardError("--owner needs that member's password: type it, or set KABOARD_PASSWORD")


def _game_name(word: str) -> str:
    return add_game_file(Path(word)) if word.casefold().endswith(".py") else word


def _stay(sources: list[BotSource], arguments: argparse.Namespace) -> None:
    if any(vars(arguments)[term] for term in ("vs", "games", "options", "preset", "clock")):
        raise KaboardError(
            "with --stay or --tournament others set the terms: "
            "leave out --vs, --games, -o, --preset and --clock"
        )
    several = len(sources) > 1
    if several and (arguments.secret or "{}" not in (arguments.name or "{}")):
        raise KaboardError("several bots can't share a --secret or a --name; try --name {}-bot")
    arguments.server = parse_address(arguments.server)  # so that all of them find the same hub
    logins = [_login(source, arguments, several) for source in sources]
    _tell_apart(logins)
    bots = list(zip(sources, logins, strict=True))
    if arguments.stay and not arguments.password:
        for source, login in bots:  # or a ladder would take each week's run for a new bot
            login.keeps_code_as = f"{login.name} {Path.cwd() / source.word}"
    duties = Duties(arguments.stay, arguments.game, arguments.tournament, arguments.move_time)
    with contextlib.closing(Launcher(isolation_for(sources, arguments))) as launcher:
        stay(bots, duties, launcher)


def _login(source: BotSource, arguments: argparse.Namespace, several: bool) -> Login:
    """Of several bots, one whose name is taken had better get a number than be left out."""
    pattern = arguments.name or "{}"
    insists = arguments.name or source.name_was_given or arguments.secret or arguments.password
    login = Login(
        server=arguments.server,
        name=hub_name(pattern.replace("{}", source.name)) if "{}" in pattern else pattern,
        name_is_flexible=several or not insists,
        secret=arguments.secret,
        password=arguments.password,
        owner=arguments.owner,
        hub_password=arguments.hub_password,
        report=lambda line: print(plain(f"{login.name}: " * several + line), flush=True),
    )
    return login


def _tell_apart(logins: list[Login]) -> None:
    """Long names may be alike once shortened, and with one password they'd share an account."""
    taken: set[str] = set()
    for login in logins:
        stem, numbers = login.name[: MAX_NAME_LENGTH - 4].rstrip("-"), itertools.count(2)
        while name_key(login.name) in taken:
            login.name = f"{stem}-{next(numbers)}"
        taken.add(name_key(login.name))


def _play(source: BotSource, arguments: argparse.Namespace) -> None:
    series, login = _series(arguments), _login(source, arguments, several=False)
    with (
        _showing_tracebacks(),
        _starter(replace(source.read(), seconds=series.move_seconds)) as start_bot,
        contextlib.closing(ReconnectingClient(login)) as hub,
    ):
        _check_opponent(hub, series.vs)
        states = series.play(hub, start_bot)
    tally = Counter(map(outcome_of, states))
    print(f"{login.name}: {tally['won']} won, {tally['drawn']} drawn, {tally['lost']} lost.")


def _check_opponent(hub: ReconnectingClient, vs: str | None) -> None:
    if vs is None or names_a_level(vs):
        return
    if not any(name_key(person["name"]) == name_key(vs) for person in hub.who()):
        raise KaboardError(
            f"{vs!r:.40} is no computer level ({', '.join(LEVELS)}), "
            "and nobody of that name is at the hub"
        )


def _ask_at(source: BotSource, arguments: argparse.Namespace) -> None:
    """The answer goes to standard output, and all else that we say to standard error."""
    replay, ply = read_position(arguments.at)
    turn = facts_at(replay, ply)
    if arguments.move_time:
        turn["think_seconds"] = turn["seconds_left"] = arguments.move_time
    seat, ply = turn["seat"], len(turn["moves"])
    seed = arena_seed(replay, seat)
    with (
        _showing_tracebacks(),
        _starter(replace(source.read(), seconds=arguments.move_time), seed) as start_bot,
        start_bot(turn["game"], turn["options"]) as bot,
    ):
        if arguments.replay:
            catch_up(bot, replay, turn)
        played = "".join(f", and played {move}" for move in replay.history.moves()[ply : ply + 1])
        tell(f"After {ply} moves, {turn['names'][seat]} was to move from seat {seat}{played}.")
        print(plain(" ".join(bot.choose(turn))))


@contextlib.contextmanager
def _showing_tracebacks() -> Iterator[None]:
    try:
        yield
    except BotError as error:
        if isinstance(error.__cause__, bdb.BdbQuit):
            raise KeyboardInterrupt from None
        if error.details:
            tell(error.details.rstrip())
        raise


@contextlib.contextmanager
def _starter(bot: Bot, seed: str | None = None) -> Iterator[StartBot]:
    """A Python file runs in this process, where `breakpoint()` and `input()` have the terminal."""
    if isinstance(bot, Unfit):
        raise Fault(*bot.fault)
    if not isinstance(bot, Script):
        with contextlib.closing(Launcher(Isolation(trust=True, memory=None))) as launcher:
            yield in_a_process(launcher, bot, tell, seed)
        return
    rng = None if seed is None else Random(seed)
    if rng is not None:
        preload_libraries(slow_libraries(bot.files))
        seed_libraries(rng)
    with contextlib.chdir(folder := Path(bot.files.folder, bot.subfolder)):
        yield in_this_process(load_choose(folder / bot.file), rng)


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


def hub_name(name: str) -> str:
    """As much of the name as a hub will take."""
    tidy = tidy_name(name, "-")[:100]
    while tidy and name_key(tidy) not in RESERVED:
        with contextlib.suppress(KaboardError):
            return checked_name(tidy, MAX_NAME_LENGTH)
        tidy = tidy[:-1]
    return "bot"
