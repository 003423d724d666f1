import pytest

from tests.hub.tournaments.club import Club


@pytest.fixture
def club(local_hub):
    return Club(local_hub)
