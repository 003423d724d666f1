"""What `kaboard.server.reactor` assumes of Twisted, tried on each kind of reactor."""

import socket
import time
from unittest import mock

import pytest
from twisted.internet.protocol import Factory, Protocol
from twisted.python import log as twisted_log

from kaboard.core.promise import Task
from kaboard.server.reactor import SLICE_SECONDS, TimeSlicer, adapt, direct_send, limit_reads


@pytest.fixture(params=["epollreactor.EPollReactor", "selectreactor.SelectReactor"])
def reactor(request, monkeypatch):
    module, kind = request.param.split(".")
    reactor = getattr(pytest.importorskip(f"twisted.internet.{module}"), kind)()
    monkeypatch.setattr(twisted_log, "callWithLogger", twisted_log.callWithLogger)
    adapt(reactor)
    return reactor


def run(reactor):
    watchdog = reactor.callLater(60, reactor.stop)
    reactor.run(installSignalHandlers=False)
    assert watchdog.active()


def serve_one_read(reactor, on_read):
    """Returns a client that has sent something."""

    class Reader(Protocol):
        def dataReceived(self, data):
            on_read(self.transport)

    port = reactor.listenTCP(0, Factory.forProtocol(Reader), interface="127.0.0.1")
    client = socket.create_connection(("127.0.0.1", port.getHost().port), 60)
    client.sendall(b"?")
    return client


def test_what_a_read_makes_due_runs_before_any_timer(reactor):
    slicer, order = TimeSlicer(reactor), []

    def on_read(transport):
        reactor.callLater(0, lambda: (order.append("timer"), reactor.stop()))
        slicer.soon(lambda: 1 / 0)
        slicer.soon(lambda: slicer.soon(lambda: order.append("soon")))

    with serve_one_read(reactor, on_read):
        run(reactor)
    assert order == ["soon", "timer"]


def test_what_a_timer_makes_due_waits_for_no_input(reactor):
    reactor.callLater(0, TimeSlicer(reactor).soon, reactor.stop)
    run(reactor)


def test_long_work_lets_input_through(reactor):
    slicer, reads = TimeSlicer(reactor), []

    async def work_until_a_read():
        while not reads:
            time.sleep(SLICE_SECONDS / 2)
            await slicer.give_way()
        reactor.stop()

    with serve_one_read(reactor, reads.append):
        reactor.callWhenRunning(lambda: Task(work_until_a_read()))
        run(reactor)


def test_bytes_can_go_round_a_transport_and_reads_round_the_log(reactor):
    contexts = []

    def on_read(transport):
        contexts.append(twisted_log.context.get(twisted_log.ILogContext)["system"])
        assert direct_send(transport)(bytearray(b"first ")) == 6
        transport.write(b"second")
        transport.loseConnection()
        reactor.callLater(0.01, reactor.stop)

    with serve_one_read(reactor, on_read) as client:
        run(reactor)
        assert client.makefile("rb").read() == b"first second"
    assert contexts == ["-"]


def test_reads_can_be_kept_short(reactor):
    reads = []

    class Reader(Protocol):
        def connectionMade(self):
            limit_reads(self.transport, 4)

        def dataReceived(self, data):
            reads.append(data)
            reactor.stop()

    port = reactor.listenTCP(0, Factory.forProtocol(Reader), interface="127.0.0.1")
    with socket.create_connection(("127.0.0.1", port.getHost().port), 60) as client:
        client.sendall(b"a long line")
        run(reactor)
    assert reads[0] == b"a lo"


def test_timers_ignore_the_date_and_a_second_stop_is_harmless(reactor):
    stops = []

    def stop_twice():
        stops.extend([reactor.stop(), reactor.stop()])

    timer = reactor.callLater(0.01, stop_twice)
    assert timer.getTime() <= time.monotonic() + 0.01
    with mock.patch("time.time", lambda: 0.0):
        run(reactor)
    assert len(stops) == 2
