"""Starts and stops a hub, with its storage and workers."""

import itertools
import logging
import os
import signal
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from types import FrameType
from typing import Any

from twisted.internet import reactor as global_reactor
from twisted.internet.defer import Deferred
from twisted.internet.protocol import Factory
from twisted.internet.task import deferLater

from kaboard.api import KaboardError
from kaboard.hub import Hub
from kaboard.registry import installed
from kaboard.server import ports
from kaboard.server.addresses import checked_address, guest_hosts
from kaboard.server.admin_port import listen_for_admin
from kaboard.server.connection import Server
from kaboard.server.reactor import adapt
from kaboard.server.runtime import ReactorRuntime
from kaboard.server.storage import Storage
from kaboard.server.watchdog import Watchdog
from kaboard.settings import Settings
from kaboard.store.folder import DataFolder

_GOODBYE = "Play is stopping for now. Your games are saved, and will go on when the host is back."
_LAST_WORDS_SECONDS = 0.1

reactor: Any = global_reactor  # its methods are beyond a type checker
log = logging.getLogger(__name__)


@contextmanager
def running_hub(reactor: Any, settings: Settings, folder: DataFolder) -> Iterator[Server]:
    """A hub with no ports. Run the reactor inside this, and stopping it stops the hub cleanly."""
    adapt(reactor)
    with ExitStack() as stack:
        opening = folder.open_for_hub(survive_power_cuts=settings.survive_power_cuts)
        archive, writer = stack.enter_context(opening)
        storage = Storage(reactor, folder, writer)
        stack.callback(storage.stop)
        runtime = ReactorRuntime(reactor, storage)
        stack.callback(runtime.stop)
        stack.enter_context((watchdog := Watchdog(folder)).watching())
        with folder.explaining_errors():
            server = Server(Hub(settings, installed(), archive, runtime), reactor)
        for warning in folder.warnings(archive):
            log.warning("%s", warning)
        reactor.callWhenRunning(_heed_signals, reactor, watchdog)
        reactor.addSystemEventTrigger("before", "shutdown", _say_goodbye, server)
        yield server


@contextmanager
def listening(
    server: Server, folder: DataFolder, factories: Mapping[str, Factory]
) -> Iterator[None]:
    """Open the `telnet`, `ssh`, `rpc` and `web` ports that are given, and the host's own."""
    hub, settings = server.hub, server.hub.settings
    chosen = checked_address(settings.advertise)
    hosts = ports.hosts_to_bind(settings.host, settings.lan)
    server.capacity = ports.make_room_for(server.limits.connections, server.reactor)
    with ExitStack() as stack:
        listeners = []
        for job, factory in factories.items():
            port = getattr(settings, f"{job}_port")
            try:
                listener = ports.listen(server.reactor, factory, hosts, port, job)
            except KaboardError:
                if job != "ssh" or port != Settings.ssh_port:
                    raise
                listener = ports.listen(server.reactor, factory, hosts, 0, job)
            shown = guest_hosts(listener.hosts, chosen)
            hub.addresses[job] = [(host, listener.port) for host in shown]
            listeners.append(listener)
        listeners.append(listen_for_admin(hub, server.reactor, folder.admin_key))
        stack.callback(folder.admin_key.unlink, missing_ok=True)
        for listener in listeners:
            server.reactor.addSystemEventTrigger("before", "shutdown", listener.close)
        yield


def _heed_signals(reactor: Any, watchdog: Watchdog) -> None:
    """A closed terminal stops the hub cleanly, and a second Ctrl-C ends one that is stuck."""
    heard = itertools.count()

    def heed(earlier: Any, number: int, frame: FrameType | None) -> None:
        if next(heard) and watchdog.is_stuck:
            logging.shutdown()
            os._exit(1)
        if callable(earlier):
            earlier(number, frame)
        else:
            reactor.callFromThread(reactor.stop)

    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number is not None and (earlier := signal.getsignal(number)) != signal.SIG_IGN:
            signal.signal(number, partial(heed, earlier))
    if sys.platform == "win32":
        from kaboard.system.windows import when_the_console_closes

        when_the_console_closes(partial(reactor.callFromThread, reactor.stop))


def _say_goodbye(server: Server) -> Deferred[None]:
    server.hub.sessions.announce(_GOODBYE)
    server.hub.core.timekeeper.save_clocks()
    saved: Deferred[None] = Deferred()
    server.hub.core.journal.settled().then(lambda _: saved.callback(None))

    def hang_up() -> Deferred[None]:
        for connection in list(server.connections):
            connection.hang_up()
        return deferLater(server.reactor, _LAST_WORDS_SECONDS)

    return saved.addCallback(lambda _: deferLater(server.reactor, 0, hang_up))
