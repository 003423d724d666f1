"""`kaboard replay`."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from kaboard import load_game
from kaboard.record import MAX_RECORD_BYTES, BadRecord, Replay, decode_record, replay_record
from kaboard.text import plain


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a record, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print the final view and the winners")
    parser.add_argument("--all", action="store_true", help="show the board after every turn")


def run(arguments: argparse.Namespace) -> int:
    try:
        replay = replay_record(decode_record(_read(arguments.file)), load_game)
    except BadRecord as error:
        place = "" if arguments.file == "-" else f"{arguments.file}: "
        raise BadRecord(f"{place}{error}") from None
    if arguments.json:
        summary = {
            "game": replay.game.name,
            "options": replay.options,
            "view": replay.history.position.view(None),
            "winners": replay.result and replay.result.winners,
        }
        print(json.dumps(summary))
    else:
        for line in describe(replay, every_turn=arguments.all):
            print(line)
    return 0


def _read(file: str) -> bytes:
    if file == "-":
        return sys.stdin.buffer.read(MAX_RECORD_BYTES + 1)
    with Path(file).open("rb") as stream:
        return stream.read(MAX_RECORD_BYTES + 1)


def describe(replay: Replay, *, every_turn: bool) -> Iterator[str]:
    """The headers, the board and the outcome, as lines for a terminal."""
    from kaboard.methods.scenes import scene_map
    from kaboard_telnet.drawing import draw_scene

    for name, value in replay.headers.items():
        yield plain(f"{name}: {value}")
    shown, names = [replay.history], replay.players
    while every_turn and (earlier := shown[-1].before_last_turn()).ply > 0:
        shown.append(earlier)
    for history in reversed(shown):
        yield ""
        yield from draw_scene(scene_map(history.scene(None, names)))
    plies = replay.history.ply
    checked = {0: "No moves.", 1: "1 move, legal."}.get(plies, f"{plies} moves, all legal.")
    yield ""
    yield plain(f"{checked} {_outcome(replay, names)}")


def _outcome(replay: Replay, names: list[str]) -> str:
    result = replay.result
    if result is None:
        return "The game is unfinished."
    winners = " and ".join(names[seat] for seat in result.winners)
    return f"{f'{winners} won' if winners else 'It is a draw'}. {result.text}"
