"""Runs jobs on a Dask cluster, which plays a lost worker's games again elsewhere."""

import asyncio
import importlib
import itertools
import logging
import sys
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from types import ModuleType
from typing import Any

from kaboard import KaboardError, load_game
from kaboard_lab.arena.job import GameJob, Outcome
from kaboard_lab.arena.local import in_order, local_runner

GAMES_PER_TASK = 4
"""A task starts its players' processes and ends them, so nothing stays behind on a worker."""
TASKS_AHEAD_PER_THREAD = 3
CONNECT_SECONDS = 10


def run_on_cluster(address: str, jobs: Iterable[GameJob]) -> Generator[Outcome, None, None]:
    distributed = _import_dask()
    with _connect(distributed, address) as client:
        if not client.nthreads():
            print(f"Waiting for a worker to join {address}.", file=sys.stderr)
        futures = (
            client.submit(_play_task, task, load_game(task[0].game).rules_version, pure=False)
            for task in _tasks(iter(jobs))
        )
        try:
            for outcomes in in_order(futures, lambda: _tasks_ahead(client)):
                yield from outcomes
        except distributed.KilledWorker:
            raise KaboardError("several workers in a row died while playing one game") from None
        except Exception as error:
            if isinstance(error, CancelledError | OSError) or client.status != "running":
                raise KaboardError(f"the cluster at {address} failed: {error}") from None
            raise


def _import_dask() -> ModuleType:
    try:
        return importlib.import_module("distributed")
    except ImportError:
        raise KaboardError("--dask needs kaboard's dask extra: pip install '.[dask]'") from None


def _connect(distributed: ModuleType, address: str) -> Any:
    async def knock() -> None:
        """A Client waits for ever on a port that isn't Dask's, such as the dashboard's."""
        async with asyncio.timeout(CONNECT_SECONDS), distributed.rpc(address) as scheduler:
            await scheduler.identity()

    # Dask logs a traceback for each failure that we report in a line.
    for logger in ("distributed", "distributed.client"):
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    try:
        asyncio.run(knock())
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        reason = str(error) or f"waited {CONNECT_SECONDS}s"
        raise KaboardError(f"no Dask scheduler answers at {address}: {reason}") from None


def _tasks(jobs: Iterator[GameJob]) -> Iterator[list[GameJob]]:
    while task := list(itertools.islice(jobs, GAMES_PER_TASK)):
        yield task


def _tasks_ahead(client: Any) -> int:
    threads: int = sum(client.nthreads().values())  # asked each time, as workers come and go
    return max(threads, 1) * TASKS_AHEAD_PER_THREAD


def _play_task(jobs: list[GameJob], rules_version: int) -> list[Outcome]:
    game = load_game(jobs[0].game)
    if game.rules_version != rules_version:
        raise KaboardError(f"a worker has another version of the rules of {game.name}")
    with local_runner(1) as runner:
        return list(runner(jobs))
