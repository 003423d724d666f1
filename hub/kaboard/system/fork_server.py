"""Starts fresh processes in a few milliseconds, on Linux and macOS.

Starting Python and importing a game takes a hundred times as long. So one process, the server, does
that once, and then forks a copy of itself for each request. The server learns nothing about any
child: a child reads its `Launch` from a socket of its own, after the fork.

When its parent ends, however suddenly, the server kills all of its children.
"""

import contextlib
import gc
import os
import pickle
import resource
import signal
import socket
import struct
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import IO, NoReturn

from kaboard.api import KaboardError
from kaboard.system import confinement
from kaboard.system.confinement import Confinement

_REQUEST, _ANSWER = struct.Struct("ci"), struct.Struct("i")
_FORK, _POLL, _WAIT, _STOP = b"f", b"p", b"w", b"s"
_RUNNING = 1000
"""The answer to a poll, in place of an exit status."""


class CannotStart(KaboardError):
    """This machine failed to start a process, through no fault of what it was to run."""


@dataclass(frozen=True, kw_only=True)
class Launch:
    command: Sequence[str] | None
    """With None, the child goes on in the server's own program, where `serve` returns."""
    folder: str | None
    environment: Mapping[str, str]
    memory: int | None = None
    """The most bytes that one process may allocate."""
    confinement: Confinement | None = None


class ForkServer:
    """Threads may share it."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        """The command's program is to call `serve`."""
        self._lock = threading.Lock()
        self._socket, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                command,
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=environment,
                cwd="/",
                process_group=0,
            )

    def start(self, launch: Launch) -> "ForkedGroup":
        """Raises `OSError` if the launch's command can't be run, and else `CannotStart`."""
        with contextlib.ExitStack() as on_failure:
            with contextlib.ExitStack() as childs_ends:
                pipes = [_pipe(on_failure, childs_ends, ours=end) for end in (1, 0, 0)]
                setup, childs_setup = socket.socketpair()
                on_failure.enter_context(setup)
                childs_ends.enter_context(childs_setup)
                descriptors = [*(theirs for _, theirs in pipes), childs_setup.fileno()]
                pid = self.ask(_FORK, 0, descriptors)
            if pid < 0:
                raise CannotStart(f"no process could be started: {os.strerror(-pid)}")
            group = ForkedGroup(self, pid, *(ours for ours, _ in pipes))
            on_failure.callback(group.wait)
            on_failure.callback(group.kill)
            _set_up(setup, launch)
            on_failure.pop_all()
        return group

    def ask(self, request: bytes, pid: int, descriptors: Sequence[int] = ()) -> int:
        with self._lock, contextlib.suppress(OSError, struct.error):
            socket.send_fds(self._socket, [_REQUEST.pack(request, pid)], descriptors)
            return int(_ANSWER.unpack(self._socket.recv(_ANSWER.size))[0])
        raise CannotStart("the process that starts the players has ended")

    def close(self) -> None:
        with contextlib.suppress(OSError), self._socket:
            self._socket.sendall(_REQUEST.pack(_STOP, 0))
        self._process.wait()


class ForkedGroup:
    """A `ProcessGroup` whose parent is a fork server."""

    def __init__(
        self, server: ForkServer, pid: int, stdin: IO[bytes], stdout: IO[bytes], stderr: IO[bytes]
    ) -> None:
        self.pid, self.stdin, self.stdout, self.stderr = pid, stdin, stdout, stderr
        self._server = server
        self._status = _RUNNING

    def poll(self) -> int | None:
        if self._status == _RUNNING:
            self._status = self._server.ask(_POLL, self.pid)
        return None if self._status == _RUNNING else self._status

    def wait(self) -> int:
        """Call it once, after `kill`. The server then forgets the group."""
        self._status = self._server.ask(_WAIT, self.pid)
        return self._status

    def kill(self) -> None:
        _kill_group(self.pid)
        if self._status == _RUNNING:  # it may have left its group
            with contextlib.suppress(OSError):
                os.kill(self.pid, signal.SIGKILL)


def _pipe(
    our_files: contextlib.ExitStack, childs_files: contextlib.ExitStack, ours: int
) -> tuple[IO[bytes], int]:
    """Our end, which is 0 to read or 1 to write, and the child's."""
    ends = os.pipe()
    childs_files.callback(os.close, ends[1 - ours])
    file = our_files.enter_context(os.fdopen(ends[ours], "wb" if ours else "rb", buffering=0))
    return file, ends[1 - ours]


def _set_up(setup: socket.socket, launch: Launch) -> None:
    """The child closes its end before any code but ours runs there, so its answer is our own."""
    with setup, setup.makefile("rb") as answer:
        setup.sendall(pickle.dumps(launch))
        if failure := answer.read():
            raise pickle.loads(failure)


def serve(scratch: str) -> None:
    """Serve the parent, and exit when it ends. This returns only in a child that has no command.

    If the parent is killed, it can't remove its temporary folder `scratch`, so that is done here.
    """
    parent = socket.socket(fileno=os.dup(0))
    can_mount = confinement.can_mount()
    gc.freeze()  # or each child's first collection would copy all of these pages
    statuses: dict[int, int] = {}
    while True:
        try:
            message, descriptors, _, _ = socket.recv_fds(parent, _REQUEST.size, 4)
            request, pid = _REQUEST.unpack(message)
            if request == _STOP:
                _exit(statuses)
            if request != _FORK:
                answer = _status_of(pid, statuses, wait=request == _WAIT)
            elif (answer := _fork(descriptors)) > 0:
                statuses[answer] = _RUNNING
            elif answer == 0:
                break
            parent.sendall(_ANSWER.pack(answer))
        except (OSError, struct.error):
            _exit(statuses, scratch)
    parent.close()
    _become_child(descriptors, can_mount)


def _fork(descriptors: Sequence[int]) -> int:
    """As `os.fork`, or minus the error's number."""
    try:
        pid = os.fork()
    except OSError as error:
        pid = -(error.errno or 1)
    if pid != 0:
        for descriptor in descriptors:
            os.close(descriptor)
    return pid


def _status_of(pid: int, statuses: dict[int, int], wait: bool) -> int:
    if statuses[pid] == _RUNNING:
        ended, status = os.waitpid(pid, 0 if wait else os.WNOHANG)
        statuses[pid] = os.waitstatus_to_exitcode(status) if ended else _RUNNING
    return statuses.pop(pid) if wait else statuses[pid]


def _exit(statuses: Mapping[int, int], scratch: str | None = None) -> NoReturn:
    for pid in statuses:
        _kill_group(pid)
    if scratch is not None:
        confinement.remove_tree(scratch)
    os._exit(0)


def _kill_group(pid: int) -> None:
    with contextlib.suppress(OSError):  # all are gone already
        os.killpg(pid, signal.SIGKILL)


def _become_child(descriptors: Sequence[int], can_mount: bool) -> None:
    *streams, setup = descriptors
    os.setpgid(0, 0)
    for number, descriptor in enumerate(streams):
        os.dup2(descriptor, number)
        os.close(descriptor)
    os.set_inheritable(setup, False)
    with os.fdopen(setup, "rb") as orders:
        try:
            launch: Launch = pickle.load(orders)
            _apply(launch, can_mount)
        except Exception as error:
            _fail(setup, CannotStart(f"a player's process could not be set up: {error}"))
        if launch.command is not None:
            for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores these
                signal.signal(number, signal.SIG_DFL)
            try:
                os.execvp(launch.command[0], list(launch.command))
            except OSError as error:
                _fail(setup, error)


def _apply(launch: Launch, can_mount: bool) -> None:
    os.environ.clear()
    os.environ.update(launch.environment)
    if launch.memory is not None and sys.platform == "linux":
        confinement.lower_limit(resource.RLIMIT_DATA, launch.memory)
    if launch.confinement is not None:
        confinement.confine(launch.confinement, can_mount)
    if launch.folder is not None:
        os.chdir(launch.folder)


def _fail(setup: int, error: Exception) -> NoReturn:
    with contextlib.suppress(OSError):
        os.write(setup, pickle.dumps(error))
    os._exit(1)
