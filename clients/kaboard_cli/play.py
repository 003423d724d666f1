"""`kaboard play`: the text interface in this terminal."""

import argparse
import os
import re
import tempfile
from collections.abc import Callable, Coroutine
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from kaboard import KaboardError, load_game
from kaboard.api.game import has_secrets, seat_count
from kaboard.api.option import write_options
from kaboard.computer.levels import Level, names_a_level
from kaboard.records.text import plain
from kaboard.registry import installed
from kaboard_cli.arguments import add_game_options, chosen_options, game_options

if TYPE_CHECKING:
    from kaboard_cli.own_bot import OwnBot
    from kaboard_telnet.stdio import Stdio

NAME_WHEN_ALONE = "player"
DEFAULT_LEVEL = "easy"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", nargs="?", metavar="GAME", help="start this game against the computer at once")
    add("--server", metavar="HOST[:PORT]", help="a hub's RPC port, or auto (default: play alone)")
    add("--name", help="your name")
    add("--vs", metavar="WHO", help=f"a level, a bot's file, or me (default: {DEFAULT_LEVEL})")
    add(
        "--from",
        dest="start",
        metavar="RECORD[:PLY]",
        help="play on from a record, after PLY moves",
    )
    add_game_options(parser)


def run(arguments: argparse.Namespace) -> int:
    from twisted.internet import reactor

    with ExitStack() as stack:
        if bot := _own_bot(arguments):
            stack.callback(bot.close)
        table = _first_table(arguments, bot.name if bot else _named_opponent(arguments.vs))
        if arguments.server is None:
            _play_alone(reactor, arguments, table, bot)
        else:
            _play_on_server(reactor, arguments, table)
    return 0


def _own_bot(arguments: argparse.Namespace) -> "OwnBot | None":
    """The one that `--vs` names, if it looks like a file, a folder or a command."""
    vs = arguments.vs
    if not vs or vs.casefold() == "me" or names_a_level(vs):
        return None
    if not (os.access(vs, os.F_OK) or re.search(r"[./\\=]|^run:", vs)):
        return None
    if arguments.server is not None:
        raise KaboardError(f"to play your bot on a hub, put it there: kaboard bot {vs} --stay")
    from kaboard_cli.own_bot import OwnBot

    return OwnBot(vs, arguments.name or NAME_WHEN_ALONE)


def _named_opponent(vs: str | None) -> str | None:
    return vs and ("me" if vs.casefold() == "me" else str(Level.parse(vs)))


def _first_table(arguments: argparse.Namespace, vs: str | None) -> str | None:
    """What a person would type after `new`."""
    if arguments.start is not None:
        return _table_from_a_record(arguments, vs)
    if arguments.game is None:
        if arguments.vs or arguments.options or arguments.preset:
            raise KaboardError("--vs and -o need a game, as does --preset: kaboard play GAME")
        return None
    seats = 2  # of a game that only the server has
    settings = [*filter(None, [arguments.preset]), *arguments.options]
    if arguments.server is None or arguments.game.casefold() in installed().games:
        game = load_game(arguments.game)
        seats = seat_count(game, game_options(game, arguments))
        settings = [write_options(chosen_options(game, arguments))]
    return " ".join([arguments.game, *settings, *_opponents(vs or DEFAULT_LEVEL, seats)])


def _table_from_a_record(arguments: argparse.Namespace, vs: str | None) -> str:
    """The person takes the seat that is to move, or every seat of a game with secrets."""
    from kaboard_cli.game_file import read_position
    from kaboard_telnet.commands.arguments import ORDINALS

    replay, ply = read_position(arguments.start)
    game, plies = replay.game, replay.history.ply
    if arguments.game is not None and load_game(arguments.game).name != game.name:
        raise KaboardError(f"that is a record of {game.name}, not of {arguments.game}")
    if ply is not None and ply > plies:
        raise KaboardError(f"that record has {plies} moves, so it has no move {ply}")
    start = replay.history.at(plies if ply is None else ply)
    if start.to_move is None:
        raise KaboardError(
            f"the game is over after move {plies}; end --from with :{plies - 1} or less"
        )
    usual = "me" if has_secrets(game, start.position) else DEFAULT_LEVEL
    # Where a roll or deal is due, whose turn follows is found by making one.
    seat = start.play_chance(Random(0)).to_move or 0
    words = [game.name, write_options(replay.options | chosen_options(game, arguments))]
    words += [*ORDINALS[seat : seat + 1], *_opponents(vs or usual, len(replay.players))]
    return " ".join([*words, "after", *start.moves()] if start.ply else words)


def _opponents(vs: str, seats: int) -> list[str]:
    return ["vs", *[vs] * (seats - 1)] if seats > 1 else []


def _play_alone(
    reactor: Any, arguments: argparse.Namespace, table: str | None, bot: "OwnBot | None"
) -> None:
    from kaboard.server.logs import show_faults
    from kaboard.server.service import running_hub
    from kaboard.settings import Settings
    from kaboard.store.folder import DataFolder
    from kaboard_telnet.conversation import Conversation
    from kaboard_telnet.link import LocalLink
    from kaboard_telnet.stdio import Stdio

    async def converse() -> None:
        link = LocalLink(server.hub, "this terminal")
        conversation = Conversation(
            link,
            stdio.terminal,
            alone=True,
            preferences_file=stdio.preferences_file,
            own_bot=bot.name if bot else None,
        )
        stdio.stop = conversation.stop
        show_faults(conversation.dialogue.show)
        if bot is not None:
            dialogue = conversation.dialogue
            await bot.arrive(
                reactor,
                server,
                lambda line: dialogue.between_lines(lambda: dialogue.show([plain(line)])),
            )
        await conversation.start(arguments.name or (NAME_WHEN_ALONE if table else None), table)

    stdio = Stdio(reactor)

    with (
        tempfile.TemporaryDirectory(prefix="kaboard-") as folder,
        running_hub(
            reactor, Settings(survive_power_cuts=False), DataFolder.at(Path(folder))
        ) as server,
    ):
        _react(reactor, stdio, converse)


def _play_on_server(reactor: Any, arguments: argparse.Namespace, table: str | None) -> None:
    from kaboard.server.reactor import adapt
    from kaboard_sdk.address import parse_address
    from kaboard_telnet.remote import converse
    from kaboard_telnet.stdio import Stdio

    adapt(reactor)
    stdio, address = Stdio(reactor), parse_address(arguments.server)
    _react(reactor, stdio, lambda: converse(reactor, stdio, address, arguments.name, table))


def _react(reactor: Any, stdio: "Stdio", work: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """Run the reactor until the work ends or a signal stops it, and raise what the work raised."""
    from twisted.internet.defer import Deferred

    errors: list[Exception] = []

    async def work_then_stop() -> None:
        try:
            stdio.open()
            await work()
        except Exception as error:
            errors.append(error)
        reactor.stop()

    reactor.callWhenRunning(lambda: Deferred.fromCoroutine(work_then_stop()))
    with closing(stdio):
        reactor.run()
    if errors:
        raise errors[0]
