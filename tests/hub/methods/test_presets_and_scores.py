import pytest

from kaboard.core.tables.ratings import Rating, rate
from tests.support.examples import registry_with_examples
from tests.support.local_hub import LocalHub
from tests.support.playing import refused


@pytest.fixture
def hub(tmp_path):
    with LocalHub(tmp_path, registry=registry_with_examples("duel")) as hub:
        yield hub


def test_presets_are_listed_and_taken(hub):
    ann, bob = hub.client("ann"), hub.client("bob")
    presets = {game["name"]: game["presets"] for game in ann.games()}
    assert (presets["duel"], presets["hex"]["quick"]) == ({}, {"size": 6})
    state = ann.create("tricks", {"cards": 2}, preset="Quick")
    assert state["options"] == {"players": 3, "cards": 2}
    assert ann.seek("hex", preset="quick")["table"] == bob.seek("hex", {"size": 6})["table"]
    with refused("bad_request", "no preset 'slow'; this game has quick, tournament"):
        ann.seek("hex", preset="slow")


def test_second_place_is_rated_above_third():
    before = [Rating("tricks", name, "human") for name in ("ann", "bob", "cy")]
    third, first, second = rate(before, [[0], [1], [2]], places=(3, 1, 2))
    assert first.mu > second.mu > third.mu
