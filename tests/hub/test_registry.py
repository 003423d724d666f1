from importlib.metadata import EntryPoint

import pytest

import kaboard
from kaboard.registry import Registry

GOOD = EntryPoint("duel", "tests.support.plugins.duel_game", "kaboard")
PLUGIN = """
from kaboard.api import hookimpl
from tests.support.plugins.duel_game import Duel
class Other(Duel):
    name = "other"
    {}
@hookimpl
def kaboard_games():
    return [Other()]
"""


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("import no_such_library", "No module named 'no_such_library'"),
        ("raise SystemExit(1)", "SystemExit"),
        ("\nprint(xo)", r"name 'xo' is not defined \(\w+\.py, line 2\)"),
        ("def kaboard_games(): return []", "marked with @hookimpl"),
        (PLUGIN.format("name = 'duel'"), "already called duel"),
        (PLUGIN.format("name = 'Two Words'"), "a-z"),
        (PLUGIN.format("pass").replace("Other()", "Other"), "instances of Game"),
    ],
)
def test_a_broken_plugin_is_reported_by_name(tmp_path, monkeypatch, source, words):
    (tmp_path / f"{tmp_path.name}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    registry = Registry([GOOD, EntryPoint("wonky", tmp_path.name, "kaboard")])
    assert list(registry.games) == ["duel"]
    with pytest.raises(kaboard.KaboardError, match=f"the plugin wonky .*{words}"):
        registry.find("wonky")


def test_the_bundled_games_are_found_by_entry_point():
    assert kaboard.load_game(" Boom-Boom ").name == "boomboom"
    assert len(kaboard.load_game("boomboom").start(size=12).legal()) == 144


@pytest.mark.parametrize("size", [3, 20, "8", 8.0, True, None])
def test_an_option_takes_only_its_own_values(size):
    with pytest.raises(kaboard.BadOption, match="size must be a whole number from 4 to 19"):
        kaboard.load_game("boomboom").start(size=size)
