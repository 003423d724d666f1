"""Starts and stops a hub, with its storage and workers."""

import datetime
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
from kaboard.server.committer import Committer
from kaboard.server.connection import Gate
from kaboard.server.reactor import adapt
from kaboard.server.runtime import ReactorRuntime
from kaboard.server.thread_pool import ThreadPool
from kaboard.server.watchdog import Watchdog
from kaboard.settings import Settings
from kaboard.store.backups import back_up_for_today
from kaboard.store.folder import DataFolder

CHECK_FILES_SECONDS = 1.0
FIRST_BACKUP_SECONDS, BACKUP_SECONDS = 120.0, 900.0
_GOODBYE = "The hub is stopping. Your games are saved, and will go on when it is back."
_LAST_WORDS_SECONDS = 0.1

reactor: Any = global_reactor  # its methods are beyond a type checker
log = logging.getLogger(__name__)


@contextmanager
def running_hub(reactor: Any, settings: Settings, folder: DataFolder) -> Iterator[Gate]:
    """A hub with no ports. Run the reactor inside this, and stopping it stops the hub cleanly."""
    adapt(reactor)
    with ExitStack() as stack:
        opening = folder.open_for_hub(survive_power_cuts=settings.survive_power_cuts)
        archive, writer = stack.enter_context(opening)
        committer = Committer(reactor, folder, writer)
        stack.callback(committer.stop)
        stack.enter_context(_guarding_the_data(reactor, folder, committer))
        runtime = ReactorRuntime(reactor, committer.commit)
        stack.callback(runtime.stop)
        stack.enter_context((watchdog := Watchdog(folder)).watching())
        with folder.explaining_errors():
            gate = Gate(Hub(settings, installed(), archive, runtime), reactor)
        for warning in folder.warnings(archive):
            log.warning("%s", warning)
        reactor.callWhenRunning(_heed_signals, reactor, watchdog)
        reactor.addSystemEventTrigger("before", "shutdown", _say_goodbye, gate)
        yield gate


@contextmanager
def listening(gate: Gate, folder: DataFolder, factories: Mapping[str, Factory]) -> Iterator[None]:
    """Open the `telnet`, `ssh`, `rpc` and `web` ports that are given, and the host's own."""
    hub, settings = gate.hub, gate.hub.settings
    chosen = checked_address(settings.advertise)
    hosts = ports.hosts_to_bind(settings.host, settings.lan)
    gate.capacity = ports.make_room_for(gate.limits.connections, gate.reactor)
    with ExitStack() as stack:
        listeners = []
        for job, factory in factories.items():
            port = getattr(settings, f"{job}_port")
            try:
                listener = ports.listen(gate.reactor, factory, hosts, port, job)
            except KaboardError:
                if job != "ssh" or port != Settings.ssh_port:
                    raise
                listener = ports.listen(gate.reactor, factory, hosts, 0, job)
            shown = guest_hosts(listener.hosts, chosen)
            hub.addresses[job] = [(host, listener.port) for host in shown]
            listeners.append(listener)
        listeners.append(listen_for_admin(hub, gate.reactor, folder.admin_key))
        stack.callback(folder.admin_key.unlink, missing_ok=True)
        for listener in listeners:
            gate.reactor.addSystemEventTrigger("before", "shutdown", listener.close)
        yield


@contextmanager
def _guarding_the_data(reactor: Any, folder: DataFolder, committer: Committer) -> Iterator[None]:
    """Keep checking that the database's files are there, and back it up when it has changed."""
    thread, commits_backed_up = ThreadPool(reactor), None

    def check_files() -> None:
        reactor.callLater(CHECK_FILES_SECONDS, check_files)
        committer.check_files()

    def back_up_if_changed() -> None:
        nonlocal commits_backed_up
        reactor.callLater(BACKUP_SECONDS, back_up_if_changed)
        if committer.count != commits_backed_up and not committer.has_lost_files:
            commits_backed_up = committer.count
            thread.run(back_up)

    def back_up() -> None:
        try:
            back_up_for_today(folder, datetime.date.today())
        except Exception as error:
            log.error("no backup was made: %s", error)

    reactor.callLater(CHECK_FILES_SECONDS, check_files)
    reactor.callLater(FIRST_BACKUP_SECONDS, back_up_if_changed)
    try:
        yield
    finally:
        thread.stop()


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


def _say_goodbye(gate: Gate) -> Deferred[None]:
    gate.hub.sessions.announce(_GOODBYE)
    gate.hub.core.timekeeper.save_clocks()
    saved: Deferred[None] = Deferred()
    gate.hub.core.journal.settled().then(lambda _: saved.callback(None))

    def hang_up() -> Deferred[None]:
        for connection in list(gate.connections):
            connection.hang_up()
        return deferLater(gate.reactor, _LAST_WORDS_SECONDS)

    return saved.addCallback(lambda _: deferLater(gate.reactor, 0, hang_up))
