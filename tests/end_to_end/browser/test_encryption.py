"""What crosses the network between a hub and a browser on another machine."""

import re
import shlex

import pytest

from tests.end_to_end.browser.conftest import CHROMIUM_FLAGS, chromium_program
from tests.support.capture import capturing
from tests.support.hub_process import TEST_PLUGINS, declare_plugins, environment
from tests.support.network import two_machines
from tests.support.plugins.duel_game import CARDS

PASSWORD, CHAT = "my-own-password", "meet me by the bikes"


@pytest.fixture
def machines():
    with two_machines() as both:
        yield both


def test_a_listener_learns_no_password_chat_or_card(browser, start_hub, machines, tmp_path):
    from tests.end_to_end.browser.person import Person

    host, guest = machines
    declare_plugins(tmp_path, {"painted": "painted_game"})
    env = environment(TEST_PLUGINS, tmp_path)
    hub = start_hub("--lan", settings="mdns = false", prefix=host.prefix, env=env)
    (launcher := tmp_path / "chromium").touch(mode=0o700)
    launcher.write_text(f'#!/bin/sh\nexec {shlex.join([*guest.prefix, chromium_program()])} "$@"')
    flags = [flag for flag in CHROMIUM_FLAGS if "resolver" not in flag]

    with (
        capturing(host, tmp_path / "capture") as streams,
        browser.browser_type.launch(executable_path=launcher, args=flags) as far_browser,
    ):
        ann = Person(far_browser.new_page(), f"http://10.77.0.1:{hub.ports['web']}/")
        ann.go()
        ann.sign_in("ann")
        ann.press("Play the computer", "painted")
        hand = ann.page.locator(".table img.picture")
        hand.first.wait_for()
        ann.page.get_by_role("textbox", name="Message").fill(CHAT)
        ann.page.keyboard.press("Enter")
        ann.sees(CHAT)
        ann.press("Your name: ann")
        ann.fill("New password", PASSWORD)
        ann.page.keyboard.press("Enter")
        ann.sees_no("New password")

    heard = b"".join(streams)
    assert b"<title>kaboard</title>" in heard and not ann.errors
    on_the_socket = b"".join(it for it in streams if it.startswith((b"GET /ws", b"HTTP/1.1 101")))
    assert len(on_the_socket) > 5000
    assert not [secret for secret in (PASSWORD, CHAT) if secret.encode() in heard]
    assert not [card for card in CARDS if card.encode() in on_the_socket]
    asked_for = re.findall(rb"GET /games/painted/pictures/(\w+)", heard)
    assert len(asked_for) == len(set(asked_for)) == len(CARDS), "the pictures show the hand"
