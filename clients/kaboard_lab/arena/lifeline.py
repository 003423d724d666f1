"""Ends a player's process group when its referee is gone, however suddenly."""

import os
import select
import signal
import sys
import threading


def hold_lifeline(pipe: int) -> None:
    """`pipe` is never written to, so the only thing that can happen on it is that it closes."""
    if sys.platform == "linux":
        import fcntl

        # The kernel does the killing, so it works while a bot is stuck in C with the GIL held.
        fcntl.fcntl(pipe, fcntl.F_SETOWN, -os.getpgrp())
        fcntl.fcntl(pipe, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(pipe, fcntl.F_SETFL, os.O_ASYNC)
        if _has_closed(pipe):  # it closed while this process was starting
            sys.exit()
    else:
        threading.Thread(target=_watch, args=(pipe,), daemon=True).start()


def _has_closed(pipe: int) -> bool:
    poll = select.poll()
    poll.register(pipe)
    return bool(poll.poll(0))


def _watch(pipe: int) -> None:
    os.read(pipe, 1)
    os.killpg(0, signal.SIGKILL)
