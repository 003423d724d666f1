import socket
from contextlib import closing

import msgpack
import pytest
from wsproto import WSConnection, events
from wsproto.connection import ConnectionType

from kaboard.protocol.framing import MAX_MESSAGE_BYTES
from tests.support.hub_process import PATIENCE, eventually
from tests.support.page_socket import PageSocket
from tests.support.playing import SHORT_GAME, move


class SocketClient:
    def __init__(self, hub, host=None, origin=None, target="/ws"):
        self.socket = socket.create_connection(("127.0.0.1", hub.ports["web"]), PATIENCE)
        self._frames = WSConnection(ConnectionType.CLIENT)
        headers = [] if origin is None else [(b"Origin", origin.encode())]
        self.send(events.Request(host or "localhost:7780", target, extra_headers=headers))
        self.handshake = self.next_event()

    def send(self, *outgoing):
        self.socket.sendall(b"".join(map(self._frames.send, outgoing)))

    def next_event(self):
        while (event := next(self._frames.events(), None)) is None:
            self._frames.receive_data(self.socket.recv(65536) or None)
        return event

    def next_message(self):
        parts = [self.next_event()]
        while not parts[-1].message_finished:
            parts.append(self.next_event())
        return msgpack.unpackb(b"".join(part.data for part in parts))

    def call(self, method, **params):
        self.send(events.BytesMessage(request(method, **params)))
        _, _, error, result = self.next_message()
        assert error is None
        return result

    def last_words(self, closing=1008):
        """The code of the error that came just before the close."""
        _, method, [error] = self.next_message()
        assert (method, self.next_event().code) == ("error", closing)
        return error["code"]


@pytest.fixture
def connect(web_hub):
    def open_socket(hub=web_hub, **headers):
        clients.append(SocketClient(hub, **headers))
        return clients[-1]

    clients = []
    yield open_socket
    for client in clients:
        client.socket.close()


def request(method, number=1, **params):
    return msgpack.packb([0, number, method, [params]])


def request_of_size(size):
    padding = size - (len(request("rules", game="x" * 1000)) - 1000)
    return request("rules", game="x" * padding)


def fragments(message, size, finished=True):
    parts = [message[start : start + size] for start in range(0, len(message), size)]
    ending = [events.BytesMessage(b"")] if finished else []
    return [events.BytesMessage(part, message_finished=False) for part in parts] + ending


def test_a_socket_plays_at_the_same_tables_as_the_rpc_port(connect, web_hub):
    ann, bob = connect(), web_hub.client("bob")
    ann.call("hello", protocol=1, name="ann")
    table = ann.call("create", game="boomboom", options={"size": 4})["table"]
    bob.join(table)
    for ply, square in enumerate(SHORT_GAME):
        if ply % 2:
            move(bob, table, square)
        else:
            revision = ann.call("wait", table=table)["revision"]
            ann.call("move", table=table, revision=revision, move=square)
    assert bob.state(table)["result"]["winners"] == [0]


@pytest.mark.parametrize(
    ("host", "origin", "welcome"),
    [
        ("localhost:7780", None, True),
        ("localhost:7780", "http://localhost:7780", True),
        ("games.school.example", "https://games.school.example", True),
        ("localhost:7780", "http://localhost:8000", False),
        ("localhost:7780", "http://other.example", False),
        ("localhost:7780", "null", False),
        ("other.example:7780", "http://other.example:7780", False),
        ("other.example:7780", None, False),
    ],
)
def test_other_origins_and_unexpected_names_are_refused(connect, host, origin, welcome):
    handshake = connect(host=host, origin=origin).handshake
    if welcome:
        assert isinstance(handshake, events.AcceptConnection)
    else:
        assert handshake.status_code == 403


def test_pipelined_requests_are_answered_in_order(connect):
    client = connect()
    client.send(*(events.BytesMessage(request("ping", number)) for number in range(3000)))
    assert [client.next_message()[1] for _ in range(3000)] == list(range(3000))


def test_a_message_of_the_greatest_size_may_come_in_fragments_around_a_ping(connect):
    client = connect()
    first, *rest = fragments(request_of_size(MAX_MESSAGE_BYTES), 1000)
    client.send(first, events.Ping(b"there?"), *rest)
    assert client.next_event() == events.Pong(b"there?")
    assert client.next_message()[:2] == [1, 1]
    assert client.call("ping") is None


TOO_LONG = request_of_size(MAX_MESSAGE_BYTES + 1)


@pytest.mark.parametrize(
    ("outgoing", "code"),
    [
        pytest.param([events.BytesMessage(TOO_LONG)], "limit", id="whole"),
        pytest.param(fragments(TOO_LONG, 1000), "limit", id="in fragments"),
        pytest.param(fragments(TOO_LONG, 1000, finished=False), "limit", id="unfinished"),
        pytest.param([events.BytesMessage(b"\x91" * 5000 + b"\x00")], "bad_request", id="nested"),
        pytest.param([events.TextMessage("hello")], "bad_request", id="text"),
        pytest.param([events.BytesMessage(b"")], "bad_request", id="empty"),
        pytest.param([events.BytesMessage(request("ping")[:-1])], "bad_request", id="half"),
        pytest.param([events.BytesMessage(request("ping") * 2)], "bad_request", id="two"),
    ],
)
def test_a_bad_message_is_explained_and_ends_the_connection(connect, outgoing, code):
    client = connect()
    client.send(*outgoing)
    too_big = sum(len(part.data) for part in outgoing) > MAX_MESSAGE_BYTES
    is_text = isinstance(outgoing[0], events.TextMessage)
    assert client.last_words(1003 if is_text else 1009 if too_big else 1008) == code


def test_a_huge_frame_is_refused_before_it_ends(connect):
    client = connect()
    masked_binary_of_a_gigabyte = b"\x82\xff" + (2**30).to_bytes(8) + bytes(4)
    client.socket.sendall(masked_binary_of_a_gigabyte + bytes(MAX_MESSAGE_BYTES + 1))
    assert client.last_words(1009) == "limit"


def test_a_broken_frame_is_a_protocol_error(connect):
    client = connect()
    client.socket.sendall(b"\xff" * 20)
    assert client.next_event().code == 1002


def test_closing_is_answered_and_frees_the_name(connect):
    client = connect()
    client.call("hello", protocol=1, name="cleo")
    client.send(events.CloseConnection(1001))
    assert client.next_event().code == 1001
    assert connect().call("hello", protocol=1, name="cleo")["name"] == "cleo"


def test_a_socket_must_say_hello_in_time(connect, start_hub):
    client = connect(start_hub(settings="[limits]\nhello_seconds = 2"))
    assert client.last_words() == "limit"


def test_a_listener_that_stops_reading_is_dropped(connect, start_hub):
    hub = start_hub(settings="[limits]\nunread_bytes = 70000\nchats_per_minute = 1000000")
    sleeper, talker = connect(hub), hub.client("ann")
    sleeper.call("hello", protocol=1, name="sleeper", push=True)

    def dropped():
        for _ in range(100):
            talker.say("z" * 500)
        return [person["name"] for person in talker.who()] == ["ann"]

    eventually(dropped)


def test_a_watcher_that_falls_behind_gets_the_latest_state(connect, start_hub):
    hub = start_hub(settings="[limits]\nunread_bytes = 70000")
    sleeper, player = connect(hub), hub.client("ann")
    table = player.create("boomboom", {"size": 19}, opponents=["me"])["table"]
    sleeper.call("hello", protocol=1, name="sleeper", push=True, scenes=True)
    sleeper.call("watch", table=table)
    for _ in range(200):
        move(player, table, "a1")
        player.undo(table)
    latest = move(player, table, "b2")["revision"]
    heard = 1
    while sleeper.next_message()[2][0]["revision"] != latest:
        heard += 1
    assert heard < 400


def test_each_encrypted_socket_has_a_fresh_key_and_refuses_a_replay(web_hub):
    with closing(PageSocket(web_hub)) as page, closing(PageSocket(web_hub)) as other:
        assert page.hub_key != other.hub_key
        page.send(message := page.encrypt(request_of_size(MAX_MESSAGE_BYTES)))
        assert page.next_message()[:2] == [1, 1]
        page.send(message)
        _, method, [error] = page.next_message()
        assert (method, error["code"]) == ("error", "bad_request")


@pytest.mark.parametrize("key", ["", "zz", "ab" * 31, "00" * 32])
def test_a_bad_key_is_refused_rather_than_served_in_plain(connect, key):
    assert connect(target=f"/ws?key={key}").handshake.status_code == 400
