"""`Client`, and addresses."""

import inspect
import pickle
import types
import typing

import pytest

from kaboard import KaboardError
from kaboard.core.promise import Promise
from kaboard.hub import METHODS
from kaboard_sdk import Client, Disconnected, HubError
from kaboard_sdk.address import parse_address
from tests.support.hub_process import PATIENCE
from tests.support.playing import refused


@pytest.mark.parametrize("method", METHODS)
def test_the_client_offers_every_method_with_every_parameter(method):
    _, *parameters = inspect.signature(getattr(Client, method)).parameters
    assert set(parameters) == set(METHODS[method].types)
    calls = []

    class Spy(Client):
        def __init__(self):
            self.call = lambda called, **params: calls.append((called, params))

    getattr(Spy(), method)(**{name: name for name in parameters})
    assert calls == [(method, {name: name for name in parameters})]


def test_a_refusal_has_its_code_and_leaves_the_connection_open(shared_hub):
    client = shared_hub.client()
    with pytest.raises(HubError) as caught:
        client.tables()
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.code, copy.message, str(copy)) == ("not_logged_in", *["say hello first"] * 2)
    assert client.ping() is None


def test_notifications_are_kept_in_order_while_calls_go_on(shared_hub, name):
    client = shared_hub.client(name, push=True)
    assert client.notification(timeout=0) is None
    client.say("one")
    shared_hub.client(f"{name}-b").say("two")
    for text in ("one", "two"):
        method, params = client.notification(PATIENCE)
        assert (method, params["text"]) == ("chat", text)


def test_the_hubs_reason_for_closing_is_raised_and_then_it_is_gone(shared_hub, name):
    client = shared_hub.client(name)
    with refused("limit", "at most 65536 bytes"):
        client.say("x" * 70_000)
    for request in (client.ping, client.notification):
        with pytest.raises(Disconnected, match="lost the connection"):
            request()


def test_a_timeout_ends_a_call_that_is_not_answered(shared_hub, name):
    owner = shared_hub.client(name)
    table = owner.create("duel")["table"]
    with Client(shared_hub.server, timeout=0.5) as client, pytest.raises(Disconnected):
        client.hello(f"{name}-b")
        client.wait(table)


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("lab-pc", ("lab-pc", 7701)),
        (" 10.0.0.5:80 ", ("10.0.0.5", 80)),
        ("10.0.0.5 80", ("10.0.0.5", 80)),
        (":80", ("localhost", 80)),
        ("::1", ("::1", 7701)),
        ("[::1]:80", ("::1", 80)),
    ],
)
def test_an_address_is_read_as_people_write_it(text, address):
    assert parse_address(text) == address


@pytest.mark.parametrize("text", ["http://lab-pc:7780/", "lab-pc:0", "lab-pc:65536", "a:b"])
def test_a_wrong_address_says_how_to_write_one(text):
    with pytest.raises(KaboardError, match="HOST or HOST:PORT"):
        parse_address(text)


def test_a_result_has_the_type_that_the_hub_gives_it():
    def result_type(function):
        return alternatives(typing.get_type_hints(function)["return"])

    def alternatives(annotation):
        if typing.get_origin(annotation) in (Promise, typing.Union, types.UnionType):
            return set().union(*map(alternatives, typing.get_args(annotation)))
        return {annotation}

    for name, method in METHODS.items():
        assert result_type(getattr(Client, name)) == result_type(method.handler), name


def test_threads_share_a_connection_and_closing_wakes_them_all(shared_hub, name, in_background):
    client = shared_hub.client(name)
    table = client.create("duel")["table"]
    waits = [in_background(client.wait, table) for _ in range(3)]
    asked = {game: in_background(client.rules, game) for game in ("boomboom", "detonator", "duel")}
    assert all(rules.result(PATIENCE) == client.rules(game) for game, rules in asked.items())
    client.close()
    assert all(isinstance(wait.exception(PATIENCE), Disconnected) for wait in waits)
