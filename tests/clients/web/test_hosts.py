import pytest

from kaboard_web.hosts import Hosts, same_origin


@pytest.fixture
def hosts(monkeypatch):
    monkeypatch.setattr("socket.gethostname", lambda: "Club-PC.school.example")
    return Hosts(["", " https://Games.Example:8443/ ", "spiele.münchen.example"])


@pytest.mark.parametrize(
    "host",
    [
        *("localhost", "LOCALHOST:7780", "127.0.0.1", "192.168.1.20:7780", "[::1]:7780"),
        *("club-pc", "club-pc.local.:7780", "club-pc.lan", "club-pc.school.example"),
        *("games.example", "spiele.xn--mnchen-3ya.example"),
    ],
)
def test_addresses_and_known_names_are_expected(hosts, host):
    assert hosts.expects(host)


@pytest.mark.parametrize(
    "host",
    ["", "other.example", "localhost.other.example", "127.0.0.1.other.example", "club-pc.example",
     "www.games.example", "[::1", "a..b", "x" * 300],
)  # fmt: skip
def test_other_names_are_not(hosts, host):
    assert not hosts.expects(host)


@pytest.mark.parametrize(
    ("origin", "host", "same"),
    [
        ("http://hub:7780", "HUB:7780", True),
        ("http://[::1]:7780", "[::1]:7780", True),
        ("https://hub", "hub", True),
        ("https://hub", "hub:443", True),
        ("http://hub:8000", "hub:7780", False),
        ("http://hub", "hub:7780", False),
        ("http://other:7780", "hub:7780", False),
        ("http://hub:port", "hub:7780", False),
        ("file://hub:7780", "hub:7780", False),
        ("null", "hub:7780", False),
        ("", "hub:7780", False),
    ],
)
def test_an_origin_must_be_the_hubs_own(origin, host, same):
    assert same_origin(origin, host) is same
