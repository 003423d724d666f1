"""What `kaboard arena` and `kaboard study` share: the arguments that say how to run."""

import argparse
import contextlib
import functools
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from kaboard import Game, KaboardError
from kaboard.records.text import plain
from kaboard_cli.arguments import positive_count
from kaboard_lab.arena.job import Runner
from kaboard_lab.arena.local import core_count, local_runner
from kaboard_lab.arena.run import Run, Settings

MAX_JOBS = 256


def add_run_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=int, metavar="N", help="repeat a run (default: a new seed each time)"
    )
    parser.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        help="where to keep the results and records (default: in your data folder)",
    )
    parser.add_argument("--fresh", action="store_true", help="start again instead of resuming")
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "-j",
        "--jobs",
        type=positive_count,
        metavar="N",
        help="games to play at once (default: one per core)",
    )
    where.add_argument("--dask", metavar="ADDRESS", help="play on this Dask scheduler's workers")


@contextlib.contextmanager
def open_run(
    game: Game,
    plan: Mapping[str, Any],
    arguments: argparse.Namespace,
    entrants: Mapping[str, str] | None = None,
) -> Iterator[Run]:
    if (arguments.jobs or 0) > MAX_JOBS:
        raise KaboardError(f"--jobs is at most {MAX_JOBS}")
    with contextlib.ExitStack() as resources:
        settings = Settings(
            resources.enter_context(_runner(arguments)),
            arguments.seed,
            arguments.out,
            arguments.fresh,
        )
        run = resources.enter_context(contextlib.closing(Run(game, plan, settings, entrants)))
        try:
            yield run
        except KeyboardInterrupt:
            tell(f"Interrupted. The same command resumes from {run.folder}")
            raise
        run.finish()


def _runner(arguments: argparse.Namespace) -> contextlib.AbstractContextManager[Runner]:
    if not arguments.dask:
        return local_runner(arguments.jobs or core_count())
    from kaboard_lab.arena.cluster import run_on_cluster  # asyncio is slow to import

    return contextlib.nullcontext(functools.partial(run_on_cluster, arguments.dask))


def tell(text: str) -> None:
    """Remarks go to stderr, so that stdout holds the results alone."""
    sys.stdout.flush()
    print(*map(plain, text.split("\n")), sep="\n", file=sys.stderr)
