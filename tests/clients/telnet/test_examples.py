"""Presets, sealed bids and scores in a terminal."""

import pytest

from tests.clients.telnet.people import Person, at_one_table
from tests.support.examples import registry_with_examples
from tests.support.local_hub import LocalHub


@pytest.fixture
def hub(tmp_path):
    with LocalHub(tmp_path, registry=registry_with_examples()) as hub:
        yield hub


def test_a_preset_is_listed_and_typed_by_name(hub):
    ann = Person(hub, "ann")
    assert "new hex quick       size=6" in ann.type("games hex")
    assert "the presets are quick, tournament" in ann.type("new hex slow")
    ann.type("new tricks vs me me QUICK cards=2")
    assert hub.client("bob").state(1)["options"] == {"players": 3, "cards": 2}


def test_bids_are_typed_in_any_order_and_the_end_has_points(hub):
    ann, bob = at_one_table(hub, "auction duel")
    assert "Your bid: type a number from 0 to 100." in bob.type("board")
    assert "You chose 12. Waiting for ann to choose." in bob.type("12")
    assert ann.look() == ""
    assert "Bids: ann $7, bob $12." in ann.type("7")
    for _ in range(5):
        bob.type("1"), ann.look()
        ending = ann.type("0")
    assert "points: bob has 21, ann has 0" in ending


def test_a_draw_among_three_says_who_is_still_to_agree(hub):
    ann = Person(hub, "ann", "new tricks players=3")
    bob, cy = (Person(hub, name, "join 1") for name in ("bob", "cy"))
    assert "Still to agree to the draw: bob and cy." in ann.type("offer draw")
    assert "Still to agree to the draw: cy." in bob.type("accept")
    assert "Still to agree to the draw: cy." in ann.look()
    assert "It is a draw" in " ".join(cy.type("accept").split())
