"""Listening on IPv4 and IPv6."""

import errno
import logging
import socket
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any, NamedTuple

from twisted.internet.selectreactor import SelectReactor

from kaboard.api import KaboardError
from kaboard.server.addresses import EVERYWHERE, LOOPBACK

BACKLOG = 4096
SPARE_FILES = 100
"""Descriptors kept for the database, the workers' pipes, and connections being turned away."""
_SELECT_FILES = 512 if sys.platform == "win32" else 1024
"""All that `select` can watch. Twisted uses it on Windows and macOS."""

log = logging.getLogger(__name__)


class Listener(NamedTuple):
    port: int
    hosts: list[str]
    handles: list[Any]

    def close(self) -> None:
        for handle in self.handles:
            handle.stopListening()


def hosts_to_bind(host: str, lan: bool) -> Sequence[str]:
    if not host:
        return EVERYWHERE if lan else LOOPBACK
    try:
        found = socket.getaddrinfo(host.strip(" []"), None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise KaboardError(f"can't find the address {host!r:.60}; check --host") from None
    return sorted({str(address[0]) for *_, address in found}, key=lambda address: ":" in address)


def listen(reactor: Any, factory: Any, hosts: Sequence[str], port: int, job: str) -> Listener:
    """Listen on one port at every host. Those after the first are skipped if they don't exist."""
    for tries_left in reversed(range(20 if port == 0 else 1)):
        try:
            with ExitStack() as stack:
                sockets = _bind_all(stack, hosts, port)
                handles = [reactor.adoptStreamPort(s.fileno(), s.family, factory) for s in sockets]
                places = [bound.getsockname() for bound in sockets]
                return Listener(places[0][1], [place[0] for place in places], handles)
        except OSError as error:
            # A free IPv4 port may be taken on IPv6.
            if not tries_left or error.errno != errno.EADDRINUSE:
                raise KaboardError(_explain(error, hosts[0], port, job)) from None
    raise AssertionError("the last try returns or raises")


def make_room_for(connections: int, reactor: object = None) -> int:
    """Raise the limit on open files. Returns how many connections there is room for."""
    if isinstance(reactor, SelectReactor):
        connections = min(connections, _SELECT_FILES - SPARE_FILES)
    if sys.platform == "win32":
        return connections
    import resource

    wanted = connections + SPARE_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return connections
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    except (OSError, ValueError):
        allowed = soft
    room = max(allowed - SPARE_FILES, allowed // 2)
    if room < connections:
        log.warning(
            "room for %d connections, not %d: this system allows %d open files (see ulimit -Hn)",
            *(room, connections, allowed),
        )
    return room


def _bind_all(stack: ExitStack, hosts: Sequence[str], port: int) -> list[socket.socket]:
    sockets: list[socket.socket] = []
    for host in hosts:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            bound = socket.create_server((host, port), family=family, backlog=BACKLOG)
        except OSError as error:
            if not sockets or error.errno == errno.EADDRINUSE:
                raise
            continue  # this machine has no IPv6
        stack.enter_context(bound).setblocking(False)
        sockets.append(bound)
        port = bound.getsockname()[1]
    return sockets


def _explain(error: OSError, host: str, port: int, job: str) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"port {port} is already in use; stop what is on it, or choose another --{job}-port"
    if error.errno == errno.EACCES and sys.platform == "win32":
        return f"Windows has reserved port {port}; choose another --{job}-port"
    if error.errno == errno.EACCES:
        return f"you may not listen on port {port}; choose one above 1023 with --{job}-port"
    return f"can't listen on {host} ({error.strerror}); check --host"
