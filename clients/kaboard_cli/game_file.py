"""The FILE argument of the commands that read a game."""

import argparse
import re
import sys
from pathlib import Path

from kaboard.records.formats import MAX_FILE_BYTES, read_game
from kaboard.records.record import BadRecord, Replay
from kaboard.records.text import BadEncoding, plain
from kaboard.registry import UnknownGame, installed
from kaboard_cli.arguments import positive_count


def add_file_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="a record, a file such as PGN or SGF, or - for standard input"
    )
    parser.add_argument(
        "--number",
        type=positive_count,
        default=1,
        metavar="N",
        help="which game of the file (default: 1)",
    )
    parser.add_argument("--encoding", help="such as cp1250, if the names come out wrong")
    parser.add_argument(
        "--game", metavar="FILE", help="the Python file of a game that isn't installed"
    )


def read_game_file(arguments: argparse.Namespace) -> Replay:
    try:
        replay = _replay(arguments.file, arguments.number, arguments.encoding)
    except UnknownGame as error:
        raise UnknownGame(f"{error}. For a game in a Python file, add --game FILE") from None
    if replay.guessed_encoding:
        advice = "If a name looks wrong, give its encoding with --encoding."
        print(f"The file was read as {replay.guessed_encoding}. {advice}", file=sys.stderr)
    return replay


def read_position(word: str) -> tuple[Replay, int | None]:
    """`RECORD[:PLY]`: a game, and after how many of its moves, if not after them all."""
    file, ply = word, None
    if (match := re.fullmatch(r"(.+):\s*([0-9]{1,9})", word)) and not Path(word).is_file():
        file, ply = match[1], int(match[2])
    replay = _replay(file)
    if replay.more:
        advice = "To save another by itself, use: kaboard replay FILE --number N --to record"
        print(f"This is the first of the file's games. {advice}", file=sys.stderr)
    return replay, ply


def _replay(file: str, number: int = 1, encoding: str | None = None) -> Replay:
    try:
        replay = read_game(_read(file), installed(), number, encoding)
    except (BadEncoding, BadRecord) as error:
        place = "" if file == "-" else f"{file}: "
        raise BadRecord(f"{place}{error}") from None
    for warning in filter(None, [*replay.warnings, replay.doubt]):
        print(plain(f"kaboard: {warning}"), file=sys.stderr)
    return replay


def _read(file: str) -> bytes:
    if file == "-":
        return sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    with Path(file).open("rb") as stream:
        return stream.read(MAX_FILE_BYTES + 1)
