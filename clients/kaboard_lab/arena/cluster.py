"""Runs jobs on a Dask cluster, which plays a lost worker's games again elsewhere."""

import asyncio
import contextlib
import importlib
import io
import itertools
import logging
import sys
import zipfile
from collections.abc import Generator, Iterable, Iterator, Mapping
from concurrent.futures import CancelledError
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any, TypeGuard

from kaboard import KaboardError, load_game
from kaboard.system.confinement import remove_tree
from kaboard_lab.arena.job import GameJob, Outcome, Runner
from kaboard_lab.arena.local import in_order
from kaboard_lab.arena.referee import play
from kaboard_sdk.entrant import Bot, Entrant, Unfit
from kaboard_sdk.finding.files import BotFiles
from kaboard_sdk.processes.isolation import Isolation
from kaboard_sdk.processes.launcher import Launcher
from kaboard_sdk.processes.seats import Timeouts
from kaboard_sdk.scratch import new_scratch_folder

GAMES_PER_TASK = 4
"""A task starts its players' processes and ends them, so nothing stays behind on a worker."""
TASKS_AHEAD_PER_THREAD = 3
CONNECT_SECONDS = 10

_timeouts_on_this_worker: dict[str, Timeouts] = {}


@contextlib.contextmanager
def cluster_runner(address: str, isolation: Isolation) -> Iterator[Runner]:
    distributed = _import_dask()
    with contextlib.closing(Launcher(isolation)) as here, _connect(distributed, address) as client:
        yield _Cluster(distributed, client, address, isolation, here).run


class _Cluster:
    def __init__(
        self,
        distributed: ModuleType,
        client: Any,
        address: str,
        isolation: Isolation,
        here: Launcher,
    ) -> None:
        self._distributed = distributed
        self._client = client
        self._address = address
        self._isolation = isolation
        self._here = here
        self._folders: dict[str, Any] = {}
        """By a bot's name, its zipped files as the cluster holds them."""
        self._told: set[str] = set()

    def run(self, jobs: Iterable[GameJob]) -> Generator[Outcome, None, None]:
        client = self._client
        tasks, ahead = itertools.tee(_tasks(iter(jobs)))
        try:
            if not client.nthreads():
                print(f"Waiting for a worker to join {self._address}.", file=sys.stderr)
            answers = in_order(map(self._submit, ahead), lambda: _tasks_ahead(client))
            for task, outcomes in zip(tasks, answers, strict=True):
                yield from map(self._confirmed, task, outcomes)
        except self._distributed.KilledWorker:
            raise KaboardError("several workers in a row died while playing one game") from None
        except Exception as error:
            if isinstance(error, CancelledError | OSError) or client.status != "running":
                raise KaboardError(f"the cluster at {self._address} failed: {error}") from None
            raise

    def _submit(self, task: list[GameJob]) -> Any:
        bots = {one.name: one for job in task for one in job.players if _has_files(one)}
        for name in bots.keys() - self._folders.keys():
            # A task, unlike scattered data, is run again if the worker that held it is lost.
            self._folders[name] = self._client.submit(bytes, _zipped(bots[name]), pure=False)
        folders = {name: self._folders[name] for name in bots}
        jobs = [
            _with_players(job, {name: _picklable(bot) for name, bot in bots.items()})
            for job in task
        ]
        rules_version = load_game(task[0].game).rules_version
        return self._client.submit(
            _play_task, jobs, folders, rules_version, self._isolation, pure=False
        )

    def _confirmed(self, job: GameJob, outcome: Outcome) -> Outcome:
        """A worker may lack a compiler or a library, so a crash counts only if it happens here."""
        if outcome.reason not in ("load", "error", "exit"):
            return outcome
        again = play(job, self._here)
        name = job.players[outcome.culprit or 0].name
        if again.culprit is None and name not in self._told:
            self._told.add(name)
            print(f"Playing a game here, since on a worker {outcome.text}", file=sys.stderr)
        return again


def _import_dask() -> ModuleType:
    try:
        return importlib.import_module("distributed")
    except ImportError:
        raise KaboardError("--dask needs kaboard's dask extra: pip install '.[dask]'") from None


def _connect(distributed: ModuleType, address: str) -> Any:
    async def ask_who_it_is() -> None:
        """A Client waits for ever on a port that isn't Dask's, such as the dashboard's."""
        keys = distributed.Security().get_connection_args("client")
        async with (
            asyncio.timeout(CONNECT_SECONDS),
            distributed.rpc(address, connection_args=keys) as scheduler,
        ):
            await scheduler.identity()

    # Dask logs a traceback for each failure that we report in a line.
    for logger in ("distributed", "distributed.client"):
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    try:
        asyncio.run(ask_who_it_is())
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


def _has_files(entrant: Entrant) -> TypeGuard[Bot]:
    return isinstance(entrant, Bot) and not isinstance(entrant, Unfit)


def _picklable(bot: Bot) -> Bot:
    return replace(bot, read_again=None)


def _with_players(job: GameJob, bots: Mapping[str, Bot]) -> GameJob:
    return replace(job, players=tuple(bots.get(one.name, one) for one in job.players))


def _is_here(bot: Bot) -> bool:
    return not bot.was_unpacked and bot.files.code_version() == bot.code_version


def _zipped(bot: Bot) -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w", strict_timestamps=False) as zipped:
        for number, name in enumerate(bot.files.names):  # a zip can't hold every file's name
            if (file := Path(bot.files.folder, name)).is_file():
                zipped.write(file, str(number))
    return data.getvalue()


def _unzipped(files: BotFiles, data: bytes, folder: Path) -> BotFiles:
    with zipfile.ZipFile(io.BytesIO(data)) as zipped:
        for name in files.names:
            (folder / name if name.endswith("/") else folder).mkdir(parents=True, exist_ok=True)
        for member in zipped.infolist():
            file = folder / files.names[int(member.filename)]
            file.write_bytes(zipped.read(member))
            file.chmod(member.external_attr >> 16 & 0o700 | 0o600)
    return replace(files, folder=str(folder))


def _play_task(
    jobs: list[GameJob], folders: Mapping[str, bytes], rules_version: int, isolation: Isolation
) -> list[Outcome]:
    game = load_game(jobs[0].game)
    if game.rules_version != rules_version:
        raise KaboardError(f"a worker has another version of the rules of {game.name}")
    bots = {one.name: one for job in jobs for one in job.players if _has_files(one)}
    root = new_scratch_folder()
    try:
        for number, (name, bot) in enumerate(bots.items()):
            # A trusted bot runs in place on a worker that shares its folder.
            if not (isolation.trust and _is_here(bot)):
                (folder := root / str(number)).mkdir()
                files = _unzipped(bot.files, folders[name], folder)
                bots[name] = replace(bot, files=files, was_unpacked=True)
        with contextlib.closing(Launcher(isolation, _timeouts_on_this_worker)) as launcher:
            return [play(_with_players(job, bots), launcher) for job in jobs]
    finally:
        remove_tree(root)
