"""Passwords, signing out, private lines and remembered choices, as a terminal has them."""

import re

import pytest

from kaboard.core.people import accounts
from kaboard_sdk import HubError
from tests.clients.telnet.people import Person
from tests.clients.telnet.screens import AtScreen
from tests.support.window import UP


@pytest.fixture(autouse=True)
def quick_hashes(monkeypatch):
    monkeypatch.setattr(accounts, "_SCRYPT_COST", (2**4, 8, 1))


def opens(local_hub, name, secret):
    try:
        client = local_hub.client(name, secret, existing=True)
    except HubError:
        return False
    client.close()
    return True


def test_a_password_may_follow_the_name_and_a_mistyped_name_makes_no_guest(local_hub):
    Person(local_hub, "bob", "register sword fish", "quit").drop()
    bob = Person(local_hub, "bbo sword fish")
    assert "nobody has the name bbo" in bob.greeting and not local_hub.hub.core.roster.here
    assert "Hello, bob!" in bob.type("bob sword fish")


def test_a_listed_name_may_be_typed_with_its_space(local_hub):
    (card,) = local_hub.admin("roster", names=["Ben Ng"])["cards"]["cards"]
    for lines in (["Ben Ng", card["password"]], [f"ben ng {card['password']}"]):
        assert "Hello, Ben-Ng!" in Person(local_hub, *lines, is_overheard=True).greeting


@pytest.mark.parametrize("slip", ["", "cancel", "register hunter22", "help me", "WHO"])
def test_a_slip_after_register_does_not_become_the_password(local_hub, slip):
    ann = Person(local_hub, "ann", "register", slip)
    assert "Sorry" in ann.greeting
    assert not local_hub.hub.core.roster.account_named("ann").is_member


@pytest.mark.parametrize("lines", [["register", "xyzzy"], ["register xyzzy"]])
def test_a_hidden_password_is_typed_twice_and_left_nowhere(local_hub, lines):
    ann = AtScreen(local_hub, "ann")
    for line in [*lines, "xyzzx", *lines, "xyzzy"]:
        for key in f"{line}\r":
            ann.press(key)
    assert "not the same" in ann.window.text and "is yours now" in ann.window.text
    ann.press(UP * 9)
    assert "zz" not in ann.window.output and opens(local_hub, "ann", "xyzzy")


def test_changing_a_password_asks_for_the_old_one(local_hub):
    ann = Person(local_hub, "ann", "register otter")
    assert "not your old password" in ann.type("register", "wrong", "beaver")
    assert "is changed" in ann.type("register", "otter", "beaver")
    assert opens(local_hub, "ann", "beaver") and not opens(local_hub, "ann", "otter")


def test_a_guest_is_warned_before_signing_out(local_hub):
    ann = Person(local_hub, "ann", "new boomboom vs me")
    assert "games and progress go" in " ".join(ann.type("signout").split())
    ann.type("no")
    assert not ann.ending
    ann.type("signout", "yes")
    ann.drop()
    assert ann.ending == [None] and not opens(local_hub, "ann", ann.resume_code)


def test_telnet_from_another_machine_gets_a_made_up_password(local_hub):
    ann = Person(local_hub, "ann", "register otter", is_overheard=True)
    assert not local_hub.hub.core.roster.account_named("ann").is_member
    passphrase = re.search(r"password:\s(\S+)", ann.type("register"))[1]
    ann.drop()
    assert "Hello, ann!" in Person(local_hub, "ann", passphrase, is_overheard=True).greeting


@pytest.mark.parametrize("line", ["ann", "ann otter"])
def test_telnet_from_another_machine_never_takes_a_chosen_password(local_hub, line):
    local_hub.hub.addresses["ssh"] = [("10.0.0.9", 7722)]
    Person(local_hub, "ann", "register otter").drop()
    said = Person(local_hub, line, is_overheard=True).greeting
    assert "ssh -p 7722 NAME@10.0.0.9" in said and said.endswith("What is your name?\n> ")


def test_choices_are_remembered_after_a_restart(local_hub):
    Person(local_hub, "ann", "register otter", "colour on", "screen off")
    local_hub.restart()
    assert "\x1b[" in Person(local_hub, "ann otter", "new boomboom vs me").greeting
    assert not AtScreen(local_hub, "ann otter").terminal.shows_screen
    assert AtScreen(local_hub, "bob").terminal.shows_screen


def test_one_person_is_told_and_can_read_it_again(local_hub):
    ann, bob, cy = (Person(local_hub, name) for name in ("ann", "bob", "cy"))
    assert "<ann to bob alone> psst" in ann.type("tell BOB psst")
    assert "<ann to you alone> psst" in bob.look() and "psst" in bob.type("chat")
    assert "psst" not in cy.type("chat")


def test_a_muted_persons_lines_leave_the_screen(local_hub):
    ann, _ = AtScreen(local_hub, "ann"), Person(local_hub, "rude", "yell boo!")
    assert "boo!" in ann.look()
    local_hub.admin("mute", name="rude")
    assert "boo!" not in ann.look()


def test_who_shows_ratings(local_hub):
    ann = Person(local_hub, "ann", "register otter", "new boomboom size=4")
    bob = Person(local_hub, "bob", "register otter", "join 1")
    for person, line in ((ann, "a1"), (bob, "d4"), (ann, "resign")):
        person.type(line)
    assert re.search(r"bob +a person.* boomboom \d{3,4}\n", bob.type("who"))


def test_a_guest_who_is_asked_for_the_code_may_type_the_name_before_it(local_hub):
    ann = Person(local_hub, "ann", "new boomboom vs me")
    ann.drop()
    assert "Your turn" in Person(local_hub, "ann", f"ann {ann.resume_code}").greeting
