"""Gives out seats, and keeps Python's processes between games: starting one costs many games."""

import contextlib
import hashlib
import sys
import tempfile
import threading
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from kaboard.api import Options
from kaboard_sdk.entrant import Computer, Entrant, Program, Script, Unfit
from kaboard_sdk.errors import Fault
from kaboard_sdk.processes.child import Child
from kaboard_sdk.processes.seats import ProgramSeat, PythonSeat, Seat

LOAD_SECONDS = 20.0
MAX_PROCESSES = 128
MAX_IDLE_BYTES = 2 * 1024**3
_FILES_PER_PROCESS = 4


class _Idle(NamedTuple):
    owner: str | None
    child: Child
    resident_bytes: int
    is_warm: bool
    """Whether it has made a move, and so its slow imports."""


class Pool:
    """Shared by threads. Each seat of each game in play has a process to itself."""

    def __init__(self, least_room: int = 0, *, reuse: bool = True) -> None:
        """`least_room` idle processes are kept however large they are. Without `reuse`, none is,
        and every game is a fresh try.
        """
        self.cancelled = threading.Event()
        """Once it is set, whoever waits for a move gets `CancelledError`."""
        self._least_room = least_room
        self._most_room = most_processes()
        self._reuse = reuse
        self._lock = threading.Lock()
        self._idle: list[_Idle] = []
        # Waiting for these again in every game would stall a whole run.
        self._cannot_load: dict[Entrant, Fault] = {}
        self._waited_in_vain: dict[Entrant, float] = {}
        """How many seconds each was given for a first move that never came."""
        self._has_answered: set[Entrant] = set()
        self._copies: tempfile.TemporaryDirectory[str] | None = None

    @contextlib.contextmanager
    def seat(
        self,
        entrant: Entrant,
        game: str,
        options: Options,
        seed: str,
        load_seconds: float = LOAD_SECONDS,
    ) -> Iterator[Seat]:
        """A process that is ready to play one game, or a `Fault`."""
        if isinstance(entrant, Unfit):
            raise Fault(*entrant.fault)
        if known := self._cannot_load.get(entrant):
            raise Fault(*known.parts)
        is_silent = self._waited_in_vain.get(entrant, 0) >= load_seconds
        warm_up = 0 if is_silent and entrant not in self._has_answered else load_seconds
        # The seed is hashed, since it could otherwise spell out that of the deal.
        hashed = hashlib.sha256(seed.encode()).hexdigest()
        if isinstance(entrant, Program):
            seating = self._program(entrant, warm_up, seed=int(hashed[:7], 16))
        else:
            setup = {"game": game, "options": options, "seed": hashed}
            seating = self._python(entrant, setup, warm_up, load_seconds)
        with seating as seat:
            try:
                yield seat
            finally:
                if self._reuse and seat.has_answered:
                    self._has_answered.add(entrant)
                elif self._reuse and 0 < warm_up < seat.child.seconds:
                    self._waited_in_vain[entrant] = warm_up

    def close(self) -> None:
        """Call it once no game is in play."""
        for idle in self._idle:
            idle.child.close()
        if self._copies is not None:
            self._copies.cleanup()

    @contextlib.contextmanager
    def _program(self, program: Program, warm_up: float, seed: int) -> Iterator[Seat]:
        try:
            child = ProgramSeat.spawn(program, self.cancelled)
        except Fault as fault:
            if self._reuse:
                self._cannot_load[program] = fault
            raise
        with contextlib.closing(child):
            yield ProgramSeat(child, warm_up, seed)

    @contextlib.contextmanager
    def _python(
        self, entrant: Entrant, setup: dict[str, Any], warm_up: float, load_seconds: float
    ) -> Iterator[Seat]:
        # The levels keep nothing from one game to the next, so any of their processes will do.
        owner, folder = None, None
        if isinstance(entrant, Computer):
            setup["level"], warm_up = entrant.level, 0
        elif isinstance(entrant, Script):
            owner, folder = entrant.name, entrant.folder
            setup |= {"file": str(self._file_of(entrant)), "home": str(Path(entrant.file).parent)}
        idle = self._take(owner)
        child = idle.child if idle else PythonSeat.spawn(folder, self.cancelled)
        is_warm = idle is not None and idle.is_warm
        seat = PythonSeat(child, 0 if is_warm else warm_up, load_seconds)
        try:
            self._begin(seat, entrant, setup)
            yield seat
        finally:
            self._put_back(_Idle(owner, child, seat.resident_bytes, is_warm or seat.has_answered))

    def _begin(self, seat: PythonSeat, entrant: Entrant, setup: dict[str, Any]) -> None:
        try:
            seat.begin(setup)
        except Fault as fault:
            if fault.reason == "time" and self._reuse:
                self._cannot_load[entrant] = fault
            raise

    def _take(self, owner: str | None) -> _Idle | None:
        with self._lock:
            for place, idle in enumerate(self._idle):
                if idle.owner == owner and idle.child.alive:
                    return self._idle.pop(place)
        return None

    def _put_back(self, idle: _Idle) -> None:
        # After a cancellation, it may be in the middle of an answer.
        if not (self._reuse and idle.child.alive) or self.cancelled.is_set():
            idle.child.close()
            return
        idle.child.take_log()  # it belongs to no later game
        with self._lock:
            self._idle.append(idle)
            while len(self._idle) > self._least_room and self._is_overfull():
                self._idle.pop(self._least_needed()).child.close()

    def _is_overfull(self) -> bool:
        resident = sum(idle.resident_bytes for idle in self._idle)
        return len(self._idle) > self._most_room or resident > MAX_IDLE_BYTES

    def _least_needed(self) -> int:
        """The oldest process of an owner who has several, or else the oldest."""
        counts = Counter(idle.owner for idle in self._idle)
        return next((at for at, idle in enumerate(self._idle) if counts[idle.owner] > 1), 0)

    def _file_of(self, script: Script) -> Path:
        """The bot's own file, or a copy if that has been edited or is on another machine."""
        path = Path(script.file)
        with contextlib.suppress(OSError):
            if path.read_bytes() == script.source:
                return path
        with self._lock:
            self._copies = self._copies or tempfile.TemporaryDirectory(prefix="kaboard-")
            copy = Path(self._copies.name, hashlib.sha256(script.source).hexdigest(), path.name)
            if not copy.exists():
                copy.parent.mkdir(exist_ok=True)
                copy.write_bytes(script.source)
        return copy


def most_processes() -> int:
    """How many to keep alive: they may hold half of our open files, which on macOS are few."""
    if sys.platform == "win32":
        return MAX_PROCESSES
    import resource

    files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    room = files // (2 * _FILES_PER_PROCESS)
    return min(room, MAX_PROCESSES) if files > 0 else MAX_PROCESSES
