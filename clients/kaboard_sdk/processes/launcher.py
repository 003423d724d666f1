"""Gives each seat of each game a fresh process, in a private copy of the bot's folder."""

import contextlib
import os
import re
import shutil
import sys
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass, field, replace
from pathlib import Path

from kaboard import KaboardError
from kaboard.api import Options
from kaboard.system import confinement
from kaboard.system.child import Child
from kaboard.system.confinement import SHARED_MEMORY, Confinement, remove_tree
from kaboard.system.quotas import Quota
from kaboard_sdk.botfile import read_source
from kaboard_sdk.entrant import NO_FILES, Bot, Computer, Entrant, Program, Script, Unfit
from kaboard_sdk.errors import Fault
from kaboard_sdk.finding import folders
from kaboard_sdk.finding.files import MAX_BYTES, MAX_FILES, BotFiles
from kaboard_sdk.languages import COMPILE_SECONDS, compile_command
from kaboard_sdk.processes import isolation as allowed
from kaboard_sdk.processes.isolation import Isolation
from kaboard_sdk.processes.seats import Conditions, ProgramSeat, PythonSeat, Seat, Timeouts
from kaboard_sdk.processes.spawner import Preload, ProcessPlan, Spawner
from kaboard_sdk.scratch import new_scratch_folder, scratch_folder

LOAD_SECONDS = 20.0
MAX_PROCESSES = 128
COMPILER_MEMORY = 2 * 1024**3
_FILES_PER_PROCESS = 4
_SLOW_LIBRARIES = {
    "numpy": "numpy.random",
    "kaboard_pettingzoo": "kaboard_pettingzoo",
    "multiprocessing|ProcessPoolExecutor": "multiprocessing.pool",
    "async": "asyncio",
}
"""By a word in a bot's code, what to import once for all its games. NumPy can then be seeded."""


@dataclass
class _Prepared:
    """What is done once for one version of a bot."""

    folder: Path
    files: BotFiles | None = None
    """A copy from before its first game, so that an edit changes no run that is under way."""
    size: int = 0
    source: str = ""
    """The text of a Python bot's main file."""
    libraries: tuple[str, ...] = ()
    binary: Path | None = None
    fault: Fault | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)
    users: int = 0


class Launcher:
    """Threads may share it."""

    def __init__(self, isolation: Isolation, timeouts: dict[str, Timeouts] | None = None) -> None:
        """`timeouts` may be that of an earlier launcher, for the same bots."""
        obstacle = None if isolation.trust else confinement.obstacle()
        if obstacle and isolation.must_confine:
            raise KaboardError(
                f"{obstacle}, so these bots could read and change your files; "
                "if you trust them, add --trust"
            )
        self.cancelled = threading.Event()
        """Once it is set, whoever waits for a move gets `CancelledError`."""
        self._isolation = isolation
        self._confines = not isolation.trust and obstacle is None
        self._environment = allowed.environment(isolation.trust)
        self._timeouts = {} if timeouts is None else timeouts
        self._spawner = Spawner(self._environment, self.cancelled)
        self._lock = threading.Lock()
        self._prepared: dict[str, dict[str, _Prepared]] = defaultdict(dict)
        """By a bot's name, and then its version."""
        self._idle_levels: list[Child] = []

    @contextlib.contextmanager
    def seat(
        self,
        entrant: Entrant,
        game: str,
        options: Options,
        seed: str,
        load_seconds: float = LOAD_SECONDS,
    ) -> Iterator[Seat]:
        """A process that is ready to play one game, or a `Fault`. The seed is hexadecimal."""
        if isinstance(entrant, Unfit):
            raise Fault(*entrant.fault)
        preload = Preload(game, options)
        with (
            self._level(entrant, preload, seed)
            if isinstance(entrant, Computer)
            else self._bot(entrant, preload, seed, load_seconds)
        ) as seat:
            yield seat

    def close(self) -> None:
        """Call it once no game is in play."""
        for child in self._idle_levels:
            child.close()
        self._spawner.close()
        for versions in self._prepared.values():
            for prepared in versions.values():
                remove_tree(prepared.folder)

    @contextlib.contextmanager
    def _level(self, level: Computer, preload: Preload, seed: str) -> Iterator[Seat]:
        """The levels are our own code and keep nothing from game to game, so they are reused."""
        try:
            child = self._idle_levels.pop()
        except IndexError:
            plan = ProcessPlan(preload=preload, environment=allowed.environment(trust=True))
            child = self._spawner.start(plan)
        try:
            seat = PythonSeat(child, Conditions(LOAD_SECONDS), is_warm=True)
            seat.begin(preload._asdict() | {"seed": seed, "level": level.level})
            yield seat
        finally:
            # After a cancellation, it may be in the middle of an answer.
            if not self.cancelled.is_set() and child.alive:
                child.take_log()  # it belongs to no later game
                self._idle_levels.append(child)
            else:
                child.close()

    @contextlib.contextmanager
    def _bot(self, bot: Bot, preload: Preload, seed: str, load_seconds: float) -> Iterator[Seat]:
        with self._prepare(bot, preload) as prepared, self._copy(bot, prepared) as root:
            command = bot.command if isinstance(bot, Program) else None
            command = (str(prepared.binary),) if prepared.binary else command
            plan = self._plan(bot, prepared, root, preload, command, self._isolation.memory)
            conditions = Conditions(
                load_seconds,
                self._timeouts.setdefault(f"{bot.name}/{bot.version}", Timeouts()),
                plan.quota,
                copy=str(root / "bot") if root else None,
                note=_what_was_left_out(bot) if root else "",
            )
            with self._spawner.running(plan) as child:
                if not isinstance(bot, Script):
                    yield ProgramSeat(child, conditions, seed=int(seed[:7], 16))
                    return
                file = str(_working_folder(bot, root) / bot.file)
                setup = {"file": file, "source": prepared.source, "confined": self._confines}
                seat = PythonSeat(child, conditions)
                seat.begin(setup | {"seed": seed})
                yield seat

    def _runs_in_place(self, bot: Bot) -> bool:
        return self._isolation.trust and not bot.was_unpacked

    @contextlib.contextmanager
    def _prepare(self, bot: Bot, preload: Preload) -> Iterator[_Prepared]:
        with self._lock:
            versions = self._prepared[bot.name]
            if bot.version not in versions:
                for outdated in [version for version, one in versions.items() if not one.users]:
                    remove_tree(versions.pop(outdated).folder)
                versions[bot.version] = _Prepared(new_scratch_folder())
            prepared = versions[bot.version]
            prepared.users += 1
        try:
            with prepared.lock:
                if prepared.files is None:
                    self._keep_files(bot, prepared)
                if isinstance(bot, Program) and bot.sources and not prepared.binary:
                    self._compile_once(bot, prepared, preload)
            yield prepared
        finally:
            with self._lock:
                prepared.users -= 1

    def _keep_files(self, bot: Bot, prepared: _Prepared) -> None:
        if isinstance(bot, Script):
            prepared.source = read_source(_working_folder(bot, None) / bot.file)
            prepared.libraries = slow_libraries(bot.files)
        files = NO_FILES if self._runs_in_place(bot) else bot.files
        shutil.rmtree(kept := prepared.folder / "files", ignore_errors=True)
        files.copy_to(kept)
        prepared.size = sum(path.stat().st_size + 4096 for path in kept.rglob("*"))
        prepared.files = replace(files, folder=str(kept))

    def _compile_once(self, bot: Program, prepared: _Prepared, preload: Preload) -> None:
        """Under the bot's own limits, since `#include` reads any file and an error quotes it."""
        if prepared.fault is not None:
            raise Fault(*prepared.fault.parts)
        binary = prepared.folder / f"program{'.exe' * (os.name == 'nt')}"
        memory = self._isolation.memory and max(self._isolation.memory, COMPILER_MEMORY)
        with self._copy(bot, prepared) as root:
            output = (root or prepared.folder) / binary.name
            command = compile_command(bot.sources, output)
            plan = self._plan(bot, prepared, root, preload, command, memory)
            with self._spawner.running(plan) as child:
                has_ended = child.finish(COMPILE_SECONDS)
            if self.cancelled.is_set():
                raise CancelledError
            if child.status:
                why = "does not compile" if has_ended else f"took {COMPILE_SECONDS}s to compile"
                prepared.fault = Fault("load", f"{bot.sources[0]} {why}", child.take_log())
                raise Fault(*prepared.fault.parts)
            output.replace(binary).chmod(0o700)
        prepared.binary = binary

    @contextlib.contextmanager
    def _copy(self, bot: Bot, prepared: _Prepared) -> Iterator[Path | None]:
        """A new folder with the bot's files, and room for its temporary ones. None if in place."""
        if self._runs_in_place(bot):
            yield None
            return
        assert prepared.files is not None
        root = new_scratch_folder()
        try:
            prepared.files.copy_to(root / "bot")
            (root / "home").mkdir()
            (root / SHARED_MEMORY).mkdir()
            yield root
        finally:
            remove_tree(root)

    def _plan(
        self,
        bot: Bot,
        prepared: _Prepared,
        root: Path | None,
        preload: Preload,
        command: Sequence[str] | None,
        memory: int | None,
    ) -> ProcessPlan:
        home = allowed.home_in(root / "home") if root and not self._isolation.trust else {}
        plan = ProcessPlan(
            command=command,
            preload=preload._replace(libraries=prepared.libraries),
            folder=_working_folder(bot, root),
            environment=self._environment | home,
            memory=memory,
        )
        if not self._confines:
            return plan
        named = bot.named_files if isinstance(bot, Program) else ()
        private = (*self._isolation.private, str(scratch_folder()))
        access = allowed.access(
            preload.game, _installed_program(bot, prepared, command), named, private
        )
        limits = Confinement(
            own_folder=str(root),
            readable=[*access.readable, *([str(prepared.binary)] if prepared.binary else [])],
            listable=access.listable,
            file_bytes=allowed.DISK,
        )
        quota = Quota(
            memory=memory or allowed.MEMORY,
            tasks=allowed.TASKS,
            folder=str(root),
            disk=prepared.size + allowed.DISK,
            files=len(bot.files.names) + allowed.FILES,
        )
        return replace(plan, confinement=limits, quota=quota)


def most_processes() -> int:
    """How many to run at once: they may hold half of our open files, which on macOS are few."""
    if sys.platform == "win32":
        return MAX_PROCESSES
    import resource

    files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    room = files // (2 * _FILES_PER_PROCESS)
    return min(room, MAX_PROCESSES) if files > 0 else MAX_PROCESSES


def _working_folder(bot: Bot, root: Path | None) -> Path:
    return (root / "bot" if root else Path(bot.files.folder)) / bot.subfolder


def _installed_program(bot: Bot, prepared: _Prepared, command: Sequence[str] | None) -> str | None:
    """The compiler or interpreter that it needs. A command that was handed in can name no path."""
    if not (command and isinstance(bot, Program)) or prepared.binary:
        return None
    program = command[0]
    was_chosen_by_host = bool(bot.sources) or os.path.realpath(program) in bot.named_files
    return program if was_chosen_by_host or os.sep not in program else None


def slow_libraries(files: BotFiles) -> tuple[str, ...]:
    code = (Path(files.folder, name) for name in files.used if name.casefold().endswith(".py"))
    text = "\n".join(map(folders.text_of, code))
    return tuple(library for words, library in _SLOW_LIBRARIES.items() if re.search(words, text))


def _what_was_left_out(bot: Bot) -> str:
    if not bot.files.left_out:
        return ""
    return (
        f" (its copy lacks {', '.join(bot.files.left_out[:3])}: a copy holds {MAX_BYTES >> 20} MB "
        f"in {MAX_FILES:,} files, and no link that leads elsewhere; --trust runs a bot in place)"
    )
