"""What `kaboard arena` and `kaboard study` share: the arguments that say how to run."""

import argparse
import contextlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from kaboard import Game, KaboardError
from kaboard_cli.arguments import positive_count, tell
from kaboard_cli.isolation import add_isolation_arguments, isolation_for
from kaboard_lab.arena.job import Runner
from kaboard_lab.arena.local import core_count, local_runner
from kaboard_lab.arena.run import Run, RunSettings
from kaboard_sdk.entrant import Bot, Entrant
from kaboard_sdk.processes.isolation import Isolation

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
    add_isolation_arguments(parser)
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
    entrants: Sequence[Entrant] = (),
) -> Iterator[Run]:
    if (arguments.jobs or 0) > MAX_JOBS:
        raise KaboardError(f"--jobs is at most {MAX_JOBS}")
    bots = [entrant for entrant in entrants if isinstance(entrant, Bot)]
    isolation = isolation_for(bots, arguments, arguments.out)
    plan = {**plan, "trust": isolation.trust, "memory": isolation.memory}
    with _runner(arguments, isolation) as runner:
        settings = RunSettings(runner, arguments.seed, arguments.out, arguments.fresh)
        names = [entrant.name for entrant in entrants]
        with contextlib.closing(Run(game, plan, settings, names)) as run:
            try:
                yield run
            except KeyboardInterrupt:
                tell(f"Interrupted. The same command resumes from {run.folder}")
                raise
            run.finish()


def _runner(
    arguments: argparse.Namespace, isolation: Isolation
) -> contextlib.AbstractContextManager[Runner]:
    if not arguments.dask:
        return local_runner(arguments.jobs or core_count(), isolation)
    from kaboard_lab.arena.cluster import cluster_runner  # asyncio is slow to import

    return cluster_runner(arguments.dask, isolation)
