"""The FILE argument of the commands that read a game."""

import argparse
import sys
from pathlib import Path

from kaboard import load_game
from kaboard.record import MAX_RECORD_BYTES, BadRecord, Replay, decode_record, replay_record


def add_game_file(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a record, or - for standard input")


def read_game_file(arguments: argparse.Namespace) -> Replay:
    try:
        return replay_record(decode_record(_read(arguments.file)), load_game)
    except BadRecord as error:
        place = "" if arguments.file == "-" else f"{arguments.file}: "
        raise BadRecord(f"{place}{error}") from None


def _read(file: str) -> bytes:
    if file == "-":
        return sys.stdin.buffer.read(MAX_RECORD_BYTES + 1)
    with Path(file).open("rb") as stream:
        return stream.read(MAX_RECORD_BYTES + 1)
