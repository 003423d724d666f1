"""The FILE argument of the commands that read a game."""

import argparse
import sys
from pathlib import Path

from kaboard.records.formats import MAX_FILE_BYTES, read_game
from kaboard.records.record import BadRecord, Replay
from kaboard.registry import installed
from kaboard_cli.arguments import positive_count


def add_game_file(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="a record, a file such as PGN or SGF, or - for standard input"
    )
    parser.add_argument(
        "--number", type=positive_count, default=1, metavar="N", help="which game of the file (1)"
    )


def read_game_file(arguments: argparse.Namespace) -> Replay:
    try:
        return read_game(_read(arguments.file), installed(), arguments.number)
    except BadRecord as error:
        place = "" if arguments.file == "-" else f"{arguments.file}: "
        raise BadRecord(f"{place}{error}") from None


def _read(file: str) -> bytes:
    if file == "-":
        return sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    with Path(file).open("rb") as stream:
        return stream.read(MAX_FILE_BYTES + 1)
