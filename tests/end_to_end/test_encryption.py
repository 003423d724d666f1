"""What crosses the network, between two machines that the test makes of namespaces."""

import re
import sys

import pytest

from tests.support.capture import capturing
from tests.support.hub_process import KABOARD, HubProcess, environment
from tests.support.network import two_machines
from tests.support.plugins.duel_game import CARDS

PASSWORD, CHAT = "my-own-password", "meet me by the bikes"
SDK = f"""
import sys
from kaboard_sdk import Client
with Client(sys.argv[1]) as hub:
    hub.hello(sys.argv[2])
    hub.register({PASSWORD!r})
    hub.say({CHAT!r})
    print(hub.create("duel", opponents=["me"])["view"], hub.recent_chat())
    assert len(hub.lesson("boomboom", 1)["scenes"]) and hub.rules("duel")
"""
ASYNC_SDK = f"""
import asyncio, sys
from kaboard_sdk import AsyncClient
async def main():
    async with AsyncClient(sys.argv[1]) as hub:
        await hub.hello(sys.argv[2])
        await hub.register({PASSWORD!r})
        await hub.say({CHAT!r})
        print((await hub.create("duel", opponents=["me"]))["view"], await hub.recent_chat())
asyncio.run(main())
"""
STOCK_CLIENT = f"""
import msgpack, socket, sys
link = socket.create_connection(sys.argv[1].split(":"))
for call in [
    ["hello", [dict(protocol=1, name=sys.argv[2])]],
    ["register", [dict(password={PASSWORD!r})]],
    ["say", [dict(text={CHAT!r})]],
    ["create", [dict(game="duel", opponents=["me"])]],
    ["recent_chat", [dict()]],
]:
    link.sendall(msgpack.packb([0, 1, *call]))
    print(msgpack.unpackb(link.recv(65536)))
"""


@pytest.fixture(scope="module")
def machines():
    with two_machines() as both:
        yield both


@pytest.fixture(scope="module")
def hub(machines, tmp_path_factory):
    folder, prefix = tmp_path_factory.mktemp("hub"), machines[0].prefix
    with HubProcess(folder, "--lan", settings="mdns = false", prefix=prefix) as hub:
        yield hub
        assert "Traceback" not in hub.output


@pytest.fixture
def as_guest(machines, hub, tmp_path):
    """Runs a script, or else `kaboard play`, on the other machine and with a home of its own."""

    def run(name, script=None, typed="", port="rpc"):
        server = f"10.77.0.1:{hub.ports[port]}"
        play = [*KABOARD, "play", "--server", server, "--name", name]
        command = [sys.executable, "-c", script, server, name] if script else play
        home = environment() | {"XDG_CONFIG_HOME": str(tmp_path)}
        return machines[1].run(*command, input=typed, env=home)

    return run


@pytest.mark.parametrize(
    ("name", "script", "is_readable"),
    [
        ("sdk", SDK, False),
        ("async", ASYNC_SDK, False),
        ("typist", None, False),
        ("stock", STOCK_CLIENT, True),
    ],
    ids=["sdk", "async sdk", "kaboard play", "a stock client, which shows that the capture works"],
)
def test_a_listener_learns_no_password_chat_or_card(
    machines, as_guest, tmp_path, name, script, is_readable
):
    typed = f"register\n{PASSWORD}\n{PASSWORD}\nsay {CHAT}\nnew duel vs me\nquit\n"
    with capturing(machines[0], tmp_path / "capture") as streams:
        done = as_guest(name, script, typed)
    assert done.returncode == 0, done.stderr
    cards = [card for card in CARDS if card in done.stdout]
    assert len(cards) == 3 and CHAT in done.stdout
    heard = b"".join(streams)
    assert len(heard) > 500
    assert {secret.encode() in heard for secret in (PASSWORD, CHAT, *cards)} == {is_readable}
    sign_in = "import sys, kaboard_sdk as k; print(k.Client(sys.argv[1]).hello(sys.argv[2], {!r}))"
    assert "'registered': True" in as_guest(name, sign_in.format(PASSWORD)).stdout


def test_the_certificate_is_remembered_and_a_change_is_explained(hub, as_guest, tmp_path):
    def fingerprint():
        return re.search(r"\b[0-9a-f]{64}\b", hub.output)[0]

    assert as_guest("first").returncode == 0
    (pin,) = tmp_path.glob("kaboard/known-hubs/*")
    assert pin.read_text().strip() == fingerprint()
    hub.restart()
    assert as_guest("second").returncode == 0

    (hub.data / "certificate.pem").unlink()
    hub.restart()
    for refused in as_guest("third"), as_guest("third", SDK):
        assert refused.returncode and fingerprint() in refused.stderr and str(pin) in refused.stderr
    assert "third" not in hub.output
    pin.unlink()
    assert as_guest("third").returncode == 0


@pytest.mark.parametrize("port", ["telnet", "web"])
def test_the_sdk_never_falls_back_to_plain(as_guest, port):
    assert "is not a hub's RPC port" in as_guest("lost", SDK, port=port).stderr
