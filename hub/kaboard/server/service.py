"""Starts and stops a hub, with its storage and workers."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any

from twisted.internet import reactor as global_reactor
from twisted.internet.defer import Deferred
from twisted.internet.protocol import Factory
from twisted.internet.task import deferLater

from kaboard.hub import Hub
from kaboard.registry import installed
from kaboard.server import ports
from kaboard.server.admin_port import listen_for_admin
from kaboard.server.connection import Gate
from kaboard.server.reactor import adapt
from kaboard.server.runtime import ReactorRuntime
from kaboard.settings import Settings
from kaboard.store.folder import DataFolder

_GOODBYE = "The hub is stopping. Your games are saved, and will go on when it is back."
_LAST_WORDS_SECONDS = 0.1

reactor: Any = global_reactor  # its methods are beyond a type checker


@contextmanager
def running_hub(reactor: Any, settings: Settings, folder: DataFolder) -> Iterator[Gate]:
    """A hub with no ports. Run the reactor inside this, and stopping it stops the hub cleanly."""
    adapt(reactor)
    with folder.open_for_hub(strict=settings.survive_power_cuts) as (archive, writer):
        runtime = ReactorRuntime(reactor, writer)
        try:
            gate = Gate(Hub(settings, installed(), archive, runtime), reactor)
            reactor.addSystemEventTrigger("before", "shutdown", _say_goodbye, gate)
            reactor.addSystemEventTrigger("during", "shutdown", runtime.stop)
            yield gate
        finally:
            runtime.stop()


@contextmanager
def listening(
    gate: Gate, folder: DataFolder, front_ends: Mapping[str, Callable[[Gate], Factory]]
) -> Iterator[None]:
    """Open the `telnet`, `rpc` and `web` ports that are given, and the host's own."""
    hub, settings = gate.hub, gate.hub.settings
    hosts = ports.hosts_to_bind(settings.host, settings.lan)
    gate.capacity = ports.make_room_for(gate.limits.connections)
    with ExitStack() as stack:
        listeners = []
        for job, make_factory in front_ends.items():
            port = getattr(settings, f"{job}_port")
            listener = ports.listen(gate.reactor, make_factory(gate), hosts, port, job)
            hub.addresses[job] = [
                (host, listener.port) for host in ports.guest_hosts(listener.hosts)
            ]
            listeners.append(listener)
        listeners.append(listen_for_admin(hub, gate.reactor, folder.admin_key))
        stack.callback(folder.admin_key.unlink, missing_ok=True)
        for listener in listeners:
            gate.reactor.addSystemEventTrigger("before", "shutdown", listener.close)
        yield


def _say_goodbye(gate: Gate) -> Deferred[None]:
    gate.hub.callers.announce(_GOODBYE)
    gate.hub.core.timekeeper.save_clocks()
    saved: Deferred[None] = Deferred()
    gate.hub.core.journal.settled().then(lambda _: saved.callback(None))

    def hang_up() -> Deferred[None]:
        for connection in list(gate.connections):
            connection.hang_up()
        return deferLater(gate.reactor, _LAST_WORDS_SECONDS)

    return saved.addCallback(lambda _: deferLater(gate.reactor, 0, hang_up))
