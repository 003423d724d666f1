"""What both ends of a connection want of their socket."""

import contextlib
import socket
import sys


def tune_for_play(
    handle: socket.socket, *, quiet_seconds: int, gap_seconds: int, probes: int
) -> None:
    """Send small messages at once, and probe a quiet peer to notice if it has vanished."""
    handle.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    handle.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    quiet = "TCP_KEEPALIVE" if sys.platform == "darwin" else "TCP_KEEPIDLE"
    timing = {quiet: quiet_seconds, "TCP_KEEPINTVL": gap_seconds, "TCP_KEEPCNT": probes}
    for option, value in timing.items():
        with contextlib.suppress(AttributeError, OSError):  # not every system lets them be set
            handle.setsockopt(socket.IPPROTO_TCP, getattr(socket, option), value)
