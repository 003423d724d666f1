"""What `kaboard arena`, `study` and `bot --stay` share: how far bots are trusted."""

import argparse
import re
from collections.abc import Iterable
from pathlib import Path

import platformdirs

from kaboard_sdk.entrant import Bot
from kaboard_sdk.finding.sources import BotSource
from kaboard_sdk.processes.isolation import MEMORY, Isolation

LEAST_MEMORY = 64 * 1024**2


def add_isolation_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--memory",
        type=_size,
        metavar="SIZE",
        help=f"the most that a bot may take, such as 500MB (default: {MEMORY >> 30}GB)",
    )
    parser.add_argument(
        "--trust",
        action="store_true",
        help="run bots in place and unconfined, with your files, network and environment",
    )


def isolation_for(
    bots: Iterable[Bot | BotSource], arguments: argparse.Namespace, results: Path | None = None
) -> Isolation:
    bots = list(bots)
    data = platformdirs.user_data_path("kaboard", appauthor=False)
    private = [data, *filter(None, [results]), *(place for bot in bots for place in bot.places)]
    return Isolation(
        trust=arguments.trust,
        memory=arguments.memory or (None if arguments.trust else MEMORY),
        private=tuple(str(Path(path).absolute()) for path in private),
        must_confine=any(bot.was_handed_in for bot in bots),
    )


def _size(text: str) -> int:
    match = re.fullmatch(r"([0-9]{0,6}\.?[0-9]{1,6}) ?([mg])(?:i?b)?", text.strip().casefold())
    size = int(float(match[1]) * 1024 ** (2 if match[2] == "m" else 3)) if match else 0
    if size < LEAST_MEMORY:
        expected = f"a size of at least {LEAST_MEMORY >> 20}MB, such as 500MB or 2GB"
        raise argparse.ArgumentTypeError(f"expected {expected}, not {text!r:.40}")
    return size
