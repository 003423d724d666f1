"""The few calls to Windows that Python's own library lacks. Import it on Windows alone."""

import contextlib
import ctypes
import msvcrt
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from ctypes import wintypes
from typing import Any

assert sys.platform == "win32"

_CREATE_SUSPENDED = 0x4
_EXTENDED_LIMITS = 9
_KILL_ON_JOB_CLOSE = 0x2000
_LIMIT_JOB_MEMORY = 0x200
_NO_CRASH_DIALOG = 0x400
_CONSOLE_CLOSING = 2
_LINE_INPUT, _ECHO_INPUT, _ESCAPE_CODES_IN = 0x2, 0x4, 0x200
_ESCAPE_CODES_OUT = 0x4

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = wintypes.HANDLE
_ConsoleHandler = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)
_console_handlers: list[object] = []
"""Windows keeps only their addresses."""


class _BasicLimits(ctypes.Structure):
    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("priorities", wintypes.DWORD * 2),
    )


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (
        ("basic", _BasicLimits),
        ("io", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


class JobObject:
    """Processes that Windows ends when this is closed, as it is when its owner ends."""

    def __init__(self, memory: int | None = None) -> None:
        """`memory` is the most bytes that they may have between them."""
        self._handles = [wintypes.HANDLE(_checked(_kernel.CreateJobObjectW(None, None)))]
        limits = _Limits(_BasicLimits(flags=_KILL_ON_JOB_CLOSE | _NO_CRASH_DIALOG))
        if memory is not None:
            limits.basic.flags |= _LIMIT_JOB_MEMORY
            limits.memory[1] = memory
        setting = (_EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits))
        _checked(_kernel.SetInformationJobObject(self._handles[0], *setting))

    def start(self, command: Sequence[str], **settings: Any) -> "subprocess.Popen[bytes]":
        """It is held still until it is in the job, so that none of its children is left out."""
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | _CREATE_SUSPENDED
        process: Any = None
        try:
            process = subprocess.Popen(command, creationflags=flags, **settings)
            handle = wintypes.HANDLE(process._handle)
            _checked(_kernel.AssignProcessToJobObject(self._handles[0], handle))
            ctypes.WinDLL("ntdll").NtResumeProcess(handle)
        except BaseException:
            self.close()
            if process is not None:
                process.kill()
            raise
        started: subprocess.Popen[bytes] = process
        return started

    def close(self) -> None:
        """Any thread may call it, any number of times."""
        with contextlib.suppress(IndexError):
            _kernel.CloseHandle(self._handles.pop())


def lower_priority(niceness: int) -> None:
    """This process's, as `os.nice` does elsewhere."""
    idle, lowered = subprocess.IDLE_PRIORITY_CLASS, subprocess.BELOW_NORMAL_PRIORITY_CLASS
    _kernel.SetPriorityClass(wintypes.HANDLE(-1), idle if niceness > 10 else lowered)


def when_the_console_closes(begin_to_stop: Callable[[], None]) -> None:
    """It is called on a thread of Windows' own, and the process then has five seconds."""

    def handle(event: int) -> bool:
        if event == _CONSOLE_CLOSING:
            begin_to_stop()
            threading.Event().wait()  # returning would end the process at once
        return False

    _console_handlers.append(handler := _ConsoleHandler(handle))
    _checked(_kernel.SetConsoleCtrlHandler(handler, True))


@contextlib.contextmanager
def console_as_terminal() -> Iterator[bool]:
    """In here the console sends each key unechoed, and speaks escape codes in both directions.

    It gives False, and changes nothing, if the console is too old for that.
    """
    with contextlib.ExitStack() as undo:
        try:
            for descriptor, added, removed in (
                (1, _ESCAPE_CODES_OUT, 0),
                (0, _ESCAPE_CODES_IN, _LINE_INPUT | _ECHO_INPUT),
            ):
                handle, mode = wintypes.HANDLE(msvcrt.get_osfhandle(descriptor)), wintypes.DWORD()
                _checked(_kernel.GetConsoleMode(handle, ctypes.byref(mode)))
                undo.callback(_kernel.SetConsoleMode, handle, mode.value)
                _checked(_kernel.SetConsoleMode(handle, mode.value & ~removed | added))
            worked = True
        except OSError:
            undo.close()
            worked = False
        yield worked


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result
