"""A hub on the reactor that Twisted picks on macOS, which can watch no file past the 1,024th."""

from contextlib import ExitStack

from kaboard.server.ports import make_room_for
from tests.support.hub_process import environment
from tests.support.playing import start_game
from tests.support.raw_client import RawClient

AS_ON_MACOS = "from twisted.internet import selectreactor; selectreactor.install()"


def test_a_crowd_is_told_that_it_is_full_and_the_host_and_computer_go_on(start_hub, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(AS_ON_MACOS)
    hub = start_hub(env=environment(tmp_path), settings="[limits]\nhello_seconds = 600")
    assert "924 can connect" in hub.output
    ann, bob = hub.client("ann"), hub.client("bob")
    make_room_for(1200)
    with ExitStack() as stack:
        crowd = [stack.enter_context(RawClient(hub)) for _ in range(1100)]
        for late in crowd[922:]:
            assert late.next_message()[2][0]["message"] == "the room is full; try again later"
        crowd[921].call_each("ping", [{}])
        assert "Connected: 2" in hub.admin("status").stdout
        table = start_game(ann, bob)
        assert ann.hint(table)["move"] in ann.state(table)["legal"]
