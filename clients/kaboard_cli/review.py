"""`kaboard review`."""

import argparse
import dataclasses
import json
from collections.abc import Iterator

from kaboard.coach.review import DEFAULT_SECONDS, Review, comment, review, summary
from kaboard.records.record import Replay
from kaboard.records.text import plain
from kaboard_cli.arguments import seconds
from kaboard_cli.game_file import add_file_arguments, read_game_file
from kaboard_telnet.drawing.graph import draw_chances


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_arguments(parser)
    parser.add_argument(
        "--time",
        type=seconds,
        default=DEFAULT_SECONDS,
        help=f"for the whole game; more proves more (default: {DEFAULT_SECONDS:g}s)",
    )
    parser.add_argument("--json", action="store_true", help="print every move with its chances")


def run(arguments: argparse.Namespace) -> int:
    replay = read_game_file(arguments)
    winners = replay.result.winners if replay.result else ()
    found = review(
        replay.game, replay.options, replay.history, winners=winners, seconds=arguments.time
    )
    if arguments.json:
        print(json.dumps(dataclasses.asdict(found)))
    else:
        print(*_describe(replay, found), sep="\n")
    return 0


def _describe(replay: Replay, found: Review) -> Iterator[str]:
    names = replay.players
    if chances := [each[0] for each in found.chances]:
        yield f"Winning chances of {names[0]}:"
        yield from draw_chances(chances, found.exact, found.turning_point)
        yield ""
    for verdict in found.moves:
        if verdict.is_mistake and verdict.ply != found.turning_point:
            yield plain(f"Move {verdict.number}: {comment(verdict, names[verdict.seat])}")
    yield from map(plain, summary(found, names, replay.result.winners if replay.result else ()))
