import pytest

from tests.support.local_hub import LocalHub
from tests.support.playing import move, start_game


@pytest.fixture
def folder(tmp_path):
    """With two running games, and no hub on it."""
    with LocalHub(tmp_path / "data") as hub:
        ann, bob = hub.client("ann"), hub.client("bob")
        for _ in range(2):
            move(ann, start_game(ann, bob, clock="5+0"), "b3")
    return hub.folder
