"""Keeps players' processes between games, since starting one costs more than many a game."""

import contextlib
import hashlib
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kaboard_lab.arena.entrant import Bot, Computer, Entrant
from kaboard_lab.arena.job import Fault, Job
from kaboard_lab.arena.process import PlayerProcess

IDLE_PROCESSES_PER_WORKER = 6


class Pool:
    """Shared by the referees' threads. Each seat of each game in play has a process to itself."""

    def __init__(self, workers: int) -> None:
        self.cancelled = threading.Event()
        self._room = workers * IDLE_PROCESSES_PER_WORKER
        self._lock = threading.Lock()
        self._idle: list[tuple[str, PlayerProcess]] = []
        self._stuck_loading: dict[Entrant, Fault] = {}
        self._copies: tempfile.TemporaryDirectory[str] | None = None

    @contextlib.contextmanager
    def seat(self, job: Job, seat: int) -> Iterator[PlayerProcess]:
        """A process that is ready to play the seat, or a `Fault`."""
        entrant = job.players[seat]
        if stuck := self._stuck_loading.get(entrant):  # waiting again would stall the whole run
            raise Fault(*stuck.args)
        # The levels keep nothing from one game to the next, so any of their processes will do.
        owner = entrant.name if isinstance(entrant, Bot) else ""
        process = self._take(owner)
        try:
            self._begin(process, job, seat)
            yield process
        finally:
            self._put_back(owner, process)

    def close(self) -> None:
        """Call it once no game is in play."""
        for _, process in self._idle:
            process.close()
        if self._copies is not None:
            self._copies.cleanup()

    def _take(self, owner: str) -> PlayerProcess:
        with self._lock:
            for entry in self._idle:
                if entry[0] == owner and entry[1].alive:
                    self._idle.remove(entry)
                    return entry[1]
        return PlayerProcess(self.cancelled)

    def _put_back(self, owner: str, process: PlayerProcess) -> None:
        if not process.alive:
            process.close()
            return
        with self._lock:
            self._idle.append((owner, process))
            if len(self._idle) > self._room:
                self._idle.pop(0)[1].close()

    def _begin(self, process: PlayerProcess, job: Job, seat: int) -> None:
        entrant = job.players[seat]
        setup: dict[str, Any] = {
            "game": job.game,
            "options": job.options,
            "seat": seat,
            "seconds": entrant.seconds,
            # Hashed, since it would otherwise spell out the seed of the deal.
            "seed": hashlib.sha256(f"{job.seed}/{seat}".encode()).hexdigest(),
        }
        if isinstance(entrant, Computer):
            setup["level"] = entrant.level
        else:
            setup |= {"path": str(self._file_of(entrant)), "folder": str(Path(entrant.path).parent)}
        try:
            process.ask({"begin": setup}, job.load_seconds, f"not loaded in {job.load_seconds:g}s")
        except Fault as fault:
            if fault.reason == "time":
                self._stuck_loading[entrant] = fault
            raise

    def _file_of(self, bot: Bot) -> Path:
        """The bot's own file, or a copy if that has been edited or is on another machine."""
        path = Path(bot.path)
        with contextlib.suppress(OSError):
            if path.read_bytes() == bot.source:
                return path
        with self._lock:
            self._copies = self._copies or tempfile.TemporaryDirectory(prefix="kaboard-")
            copy = Path(self._copies.name, hashlib.sha256(bot.source).hexdigest(), path.name)
            if not copy.exists():
                copy.parent.mkdir(exist_ok=True)
                copy.write_bytes(bot.source)
        return copy
