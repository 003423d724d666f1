"""Keeps `multiprocessing` working for a confined bot that has no `/dev/shm`, or no sockets.

Its locks are semaphores that the C library keeps in `/dev/shm`, and since Python 3.14 it starts
workers through a socket. Workers that are forked need neither, if their semaphores are in memory
that they inherit. Python has no setting for that, so this reaches into `multiprocessing`.
"""

import ctypes
import mmap
import multiprocessing
import multiprocessing.heap
import multiprocessing.synchronize
import socket
from typing import Any

_semaphores: list[mmap.mmap] = []
"""Python keeps only their addresses."""


def adapt_multiprocessing() -> None:
    module: Any = multiprocessing
    forking = multiprocessing.get_context("fork")
    try:
        forking.Lock()
    except OSError:
        native = module.synchronize._multiprocessing
        real = native.SemLock
        native.SemLock = lambda kind, value, most, *naming: real._rebuild(
            _inherited_semaphore(value), kind, most, None
        )
        module.heap.Arena._dir_candidates = []
        module.context._default_context._default_context = forking
    try:
        socket.socket(socket.AF_UNIX).close()
    except OSError:
        module.context._default_context._default_context = forking


def _inherited_semaphore(value: int) -> int:
    _semaphores.append(memory := mmap.mmap(-1, mmap.PAGESIZE))
    address = ctypes.addressof(ctypes.c_char.from_buffer(memory))
    ctypes.CDLL(None).sem_init(ctypes.c_void_p(address), 1, value)
    return address
