"""What the last release's manual showed is still there."""

from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

import kaboard
from kaboard.hub import METHODS
from kaboard_sdk import Client
from tests.release.surface import PACKAGES, everything_else, python_names

LISTED = set((Path(__file__).parent / "surface.txt").read_text().splitlines())


@pytest.mark.parametrize("package", PACKAGES)
def test_python_names(package):
    pytest.importorskip(package, exc_type=ModuleNotFoundError)
    inner = tuple(f"python {other}." for other in PACKAGES if other.startswith(f"{package}."))
    listed = {f for f in LISTED if f.startswith(f"python {package}.") and not f.startswith(inner)}
    assert listed - set(python_names(package)) == set()


def test_commands_methods_settings_and_options():
    listed = {fact for fact in LISTED if not fact.startswith("python ")}
    today = set(everything_else())
    today |= {fact.removesuffix("?") for fact in today}  # a parameter may become optional
    assert listed - today == set()


def test_the_sdk_has_every_method():
    assert [name for name in METHODS if not hasattr(Client, name)] == []


def test_routes(hub):
    picture = next(iter(kaboard.load_game("detonator").pictures))
    fetch = build_opener(ProxyHandler({})).open
    for route, media_type in {
        "/": "text/html",
        f"/games/detonator/pictures/{picture}.svg": "image/svg+xml",
        "/games/detonator/teams?players=4": "application/json",
        "/qr.svg?url=http://localhost/": "image/svg+xml",
    }.items():
        with fetch(f"http://127.0.0.1:{hub.ports['web']}{route}") as response:
            assert response.headers.get_content_type() == media_type
