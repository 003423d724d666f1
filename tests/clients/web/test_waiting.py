"""The bounds on plain HTTP, with a fake clock and connections in memory."""

from unittest.mock import Mock

import pytest
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport

from kaboard.server.connection import Server
from kaboard_web.connection import MAX_HTTP_CONNECTIONS, REQUEST_SECONDS, web_factory

GET = b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"
UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


class Transport(StringTransport):
    getHandle = Mock()  # noqa: N815

    def loseWriteConnection(self):  # noqa: N802
        self.loseConnection()


@pytest.fixture
def server(local_hub):
    return Server(local_hub.hub, Clock())


@pytest.fixture
def connect(server):
    factory = web_factory(server)

    def open_connection(data=b""):
        connection = factory.buildProtocol(None)
        connection.makeConnection(Transport())
        if data:
            feed(connection, data)
        return connection

    return open_connection


def feed(connection, data):
    connection.dataReceived(data)
    connection.server.hub.runtime.settle()


def is_closing(connection):
    return connection.transport.disconnecting


def test_a_request_that_trickles_in_runs_out_of_time(server, connect):
    slow = connect(GET[:5])
    server.reactor.advance(REQUEST_SECONDS - 1)
    feed(slow, GET[5:10])
    assert not is_closing(slow)
    server.reactor.advance(1)
    assert is_closing(slow)


def test_each_request_starts_the_time_again_and_a_socket_stops_it(server, connect):
    busy, socket = connect(), connect(UPGRADE)
    server.reactor.advance(REQUEST_SECONDS - 1)
    feed(busy, GET)
    server.reactor.advance(REQUEST_SECONDS - 1)
    assert not is_closing(busy)
    server.reactor.advance(1)
    assert is_closing(busy) and not is_closing(socket)


def test_the_longest_waiting_connection_makes_room_for_a_new_one(connect):
    socket = connect(UPGRADE)
    oldest, *others = [connect() for _ in range(MAX_HTTP_CONNECTIONS + 1)]
    assert is_closing(oldest)
    assert not any(map(is_closing, [socket, *others]))


def test_a_full_hub_says_so_in_http(server, connect):
    server.capacity = 0
    answer = connect().transport.value()
    assert answer.startswith(b"HTTP/1.1 503") and b"the room is full" in answer
