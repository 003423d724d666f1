"""The RPC port, over real sockets: framing, pipelining and the limits on a connection."""

import socket
from contextlib import suppress
from random import Random

import msgpack
import pytest

from kaboard_sdk import HubError
from tests.support.hub_process import eventually
from tests.support.playing import play_randomly, start_game
from tests.support.raw_client import RawClient, request


def last_words(client):
    """The `error` notification that comes just before the connection closes."""
    *_, (kind, method, [error]) = iter(client.next_message, None)
    assert (kind, method) == (2, "error")
    return error["code"], error["message"]


def test_a_request_may_arrive_a_byte_at_a_time(shared_hub):
    with RawClient(shared_hub) as client, RawClient(shared_hub) as other:
        for byte in request("ping", 7) + msgpack.packb([2, "ignored", []]) + request("ping", 8):
            client.socket.sendall(bytes([byte]))
            other.call_each("ping", [{}])  # so the hub has read it
        assert [client.next_message() for _ in range(2)] == [[1, 7, None, None], [1, 8, None, None]]


def test_a_client_that_stops_sending_still_gets_its_replies(shared_hub):
    with RawClient(shared_hub) as client:
        hello = request("hello", 1, protocol=1, name="brief")
        client.socket.sendall(hello + request("create", 2, game="boomboom") + request("tables", 3))
        client.socket.shutdown(socket.SHUT_WR)
        replies = list(iter(client.next_message, None))
    assert [reply[1:3] for reply in replies] == [[1, None], [2, None], [3, None]]
    assert replies[1][3]["table"] in [table["table"] for table in replies[2][3]]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"GET / HTTP/1.1\r\n\r\n", "bad_request"),
        (msgpack.packb([0, 1, "ping"]), "bad_request"),
        (request("say", text="a" * 70_000), "limit"),
        (b"\x94\x00\x01\xa4ping" + b"\x91" * 1000 + b"\xc0", "limit"),
        (b"\x94\x00\x01\xa4ping" + b"\xdd\x7f\xff\xff\xff" + b"\xc0" * 200_000, "limit"),
    ],
    ids=["HTTP", "too short", "too long", "too deep", "endless"],
)
def test_what_cannot_be_read_closes_the_connection_with_a_reason(shared_hub, data, code):
    with RawClient(shared_hub) as client:
        client.socket.sendall(data)
        assert last_words(client)[0] == code


def test_random_bytes_harm_nobody(shared_hub):
    rng = Random(1)
    for _ in range(100):
        with RawClient(shared_hub) as client, suppress(ConnectionError):
            client.socket.sendall(request("hello", protocol=1)[: rng.randrange(9)])
            client.socket.sendall(rng.randbytes(rng.randrange(300)))
    assert shared_hub.client().games()


def test_one_connection_plays_at_many_tables(shared_hub):
    with RawClient(shared_hub, "octopus") as client:
        states = client.call_each("create", [{"game": "boomboom", "opponents": ["random"]}] * 300)
        moves = [{"table": s["table"], "revision": s["revision"], "move": "d4"} for s in states]
        assert {answer["ply"] for answer in client.call_each("move", moves)} == {1}
        answered = client.call_each("wait", [{"table": state["table"]} for state in states])
    assert {state["ply"] for state in answered} == {2}


def test_a_name_that_connects_again_replaces_the_old_connection(shared_hub):
    old = shared_hub.client("twice")
    shared_hub.client("twice", old.welcome["secret"])
    with pytest.raises(HubError, match="connected from somewhere else"):
        old.notification()


def test_hello_must_come_in_time(start_hub):
    with RawClient(start_hub(settings="[limits]\nhello_seconds = 0.2")) as silent:
        assert last_words(silent) == ("limit", "no name was given within 0.2 seconds")


def test_a_full_hub_says_so_and_still_lets_the_host_in(start_hub):
    hub = start_hub(settings="[limits]\nconnections = 1")
    hub.client("ann")
    with RawClient(hub) as late:
        assert last_words(late) == ("limit", "the room is full; try again later")
    assert "Connected: 1" in hub.admin("status").stdout


def test_requests_past_the_rate_are_put_off_and_not_lost(start_hub):
    hub = start_hub(settings="[limits]\nrequests_per_second = 50")
    with RawClient(hub, "hasty") as hasty:
        hasty.socket.sendall(request("ping") * 60 + request("create", game="boomboom") * 500)
        assert [hasty.next_message()[2] for _ in range(61)] == [None] * 61
        assert 1 <= len(hub.client("calm").tables()) < 500


def test_a_player_who_stops_reading_is_dropped_and_play_goes_on(start_hub):
    hub = start_hub(settings="[limits]\nunread_bytes = 65536")
    ann, bob = hub.client("ann"), hub.client("bob")
    with RawClient(hub, "sleeper", push=True, scenes=True) as sleeper:
        sleeper.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        terms = {"game": "boomboom", "options": {"size": 19}, "seat": 1}
        for state in sleeper.call_each("create", [terms] * 30):
            ann.move(state["table"], ann.join(state["table"])["revision"], "a1")
        assert play_randomly([ann, bob], start_game(ann, bob), Random(1))["status"] == "over"
        eventually(lambda: "sleeper" not in [person["name"] for person in ann.who()])
    assert "dropped 127.0.0.1, which was not reading" in hub.output


def test_one_burst_of_states_is_no_reason_to_drop_a_client(start_hub):
    hub = start_hub(settings="[limits]\nunread_bytes = 65536")
    ann, bob = hub.client("ann"), hub.client("bob")
    for _ in range(30):
        start_game(ann, bob, options={"size": 19})
    ann = hub.client("ann", ann.welcome["secret"], push=True, scenes=True)
    for _ in range(3):
        bob.say("welcome back")
    assert sorted(ann.notification()[0] for _ in range(33)) == ["chat"] * 3 + ["state"] * 30
