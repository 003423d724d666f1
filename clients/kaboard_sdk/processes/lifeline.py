"""Ends a child's process group when its parent is gone, however suddenly.

The lifeline is a pipe that is never written to. The parent holds one end and the child the other,
so the only thing that can happen on it is that it closes.
"""

import os
import signal
import sys
import threading


def arm_lifeline(childs_end: int, group: int) -> None:
    """In the parent. Linux does the killing itself, so it works for any program in any state."""
    if sys.platform == "linux":
        import fcntl

        fcntl.fcntl(childs_end, fcntl.F_SETOWN, -group)
        fcntl.fcntl(childs_end, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(childs_end, fcntl.F_SETFL, os.O_ASYNC)


def hold_lifeline(childs_end: int) -> None:
    """In a child of ours, for the systems that can't be asked to do it."""
    if sys.platform not in ("linux", "win32"):
        threading.Thread(target=_watch, args=(childs_end,), daemon=True).start()


def _watch(pipe: int) -> None:
    os.read(pipe, 1)
    os.killpg(0, signal.SIGKILL)
