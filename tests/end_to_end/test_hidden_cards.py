"""Every byte that the hub sends about a game of the example, searched for cards that are secret.

Each card has a name that appears nowhere else, so a leak in any field of any message is found.
"""

import socket
from contextlib import ExitStack

import msgpack
import pytest

from examples.waterhole.kaboard_waterhole import ANIMALS
from tests.clients.kit.tools import ROOT, install
from tests.support.hub_process import PATIENCE, environment


class Listener:
    """Keeps all that it receives, over any number of connections."""

    def __init__(self, name, sockets):
        self.name, self.sockets, self.received = name, sockets, b""

    def connect(self, port):
        address = ("127.0.0.1", port)
        self.socket = self.sockets.enter_context(socket.create_connection(address, PATIENCE))

    def receive(self):
        data = self.socket.recv(65536)
        assert data, "the hub hung up"
        self.received += data
        return data

    def cards_seen(self):
        return {card for card in ANIMALS if card.encode() in self.received.lower()}


class RpcListener(Listener):
    secret = None

    def arrive(self, hub):
        self.connect(hub.ports["rpc"])
        self.unpacker = msgpack.Unpacker()
        hello = {"protocol": 1, "name": self.name, "secret": self.secret}
        self.secret = self.call("hello", **hello, push=True, scenes=True)["secret"]

    def ask(self, method, **params):
        """The error and the result."""
        self.socket.sendall(msgpack.packb([0, 1, method, [params]]))
        while True:
            for message in self.unpacker:
                if message[0] == 1:
                    return message[2:]
            self.unpacker.feed(self.receive())

    def call(self, method, **params):
        error, result = self.ask(method, **params)
        assert error is None
        return result

    def pry(self, table):
        state = self.call("watch", table=table)
        for ply in range(state["ply"] + 1):
            self.call("scene", table=table, ply=ply)
        for method in ("state", "record"):
            self.call(method, table=table)
        for method in ("tables", "who", "history"):
            self.call(method)
        self.ask("hint", table=table)
        self.ask("read", table=table, text="okapi")
        self.ask("move", table=table, revision=state["revision"], move="okapi")


class TelnetListener(Listener):
    def arrive(self, hub):
        self.connect(hub.ports["telnet"])
        self.socket.sendall(f"{self.name}\n".encode())

    def pry(self, table):
        marker = f"marker{len(self.received)}"  # comes back in the last answer
        self.socket.sendall(f"watch {table}\nboard\nmoves\nhint\nrecord\nrules {marker}\n".encode())
        while marker.encode() not in self.received:
            self.receive()


@pytest.fixture
def sockets():
    with ExitStack() as stack:
        yield stack


def test_nobody_is_sent_a_card_before_it_is_shown(start_hub, sockets, tmp_path):
    hub = start_hub(env=environment(install(ROOT / "examples" / "waterhole", tmp_path / "site")))
    players = [RpcListener(name, sockets) for name in ("ann", "bob")]
    watchers = [RpcListener("cat", sockets), TelnetListener("dan", sockets)]
    for listener in players + watchers:
        listener.arrive(hub)
    table = players[0].call("create", game="waterhole")["table"]
    watchers[0].call("watch", table=table)
    players[1].call("join", table=table)
    hands = [set(player.call("state", table=table)["view"]["hand"]) for player in players]
    shown = set()

    def check_what_everyone_has_seen():
        for listener, own in zip(players + watchers, [*hands, set(), set()], strict=True):
            listener.pry(table)
            assert listener.cards_seen() == own | shown, listener.name

    def play_a_card():
        mover = players[players[0].call("state", table=table)["to_move"]]
        state = mover.call("state", table=table)
        mover.call("move", table=table, revision=state["revision"], move=state["legal"][0])
        return state["legal"][0]

    check_what_everyone_has_seen()
    play_a_card()
    for player in players:
        state = player.call("undo", table=table)
        check_what_everyone_has_seen()
    assert state["view"]["led"] == ""

    for prize in range(1, 6):
        led = play_a_card()
        if prize == 2:
            players[1].arrive(hub)
        if prize == 3:
            hub.restart()
            for listener in players + watchers:
                listener.arrive(hub)
        check_what_everyone_has_seen()
        shown |= {led, play_a_card()}
        check_what_everyone_has_seen()

    assert watchers[0].call("state", table=table)["status"] == "over"
    assert shown == hands[0] | hands[1]
