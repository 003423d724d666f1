import pytest

from kaboard.registry import installed
from kaboard_kit import check_game


def test_every_plugin_loads():
    assert installed().problems == {}


@pytest.mark.parametrize("name", installed().games)
def test_an_installed_game_keeps_the_contract(name):
    assert check_game(name, games=4).moves > 0
