"""`kaboard serve --reload`, with a plugin that is edited in the middle of a game."""

import pytest

from tests.support.examples import EditableHex
from tests.support.hub_process import eventually
from tests.support.playing import move, refused


@pytest.fixture
def plugin(tmp_path):
    return EditableHex(tmp_path / "site")


def test_edits_are_taken_up_under_a_running_game(start_hub, plugin):
    hub = start_hub("--reload", env=plugin.environment)
    ann = hub.client("ann", scenes=True)
    ann.create("hex", {"size": 4}, opponents=["easy"])
    move(ann, 1, "a1")
    ann.wait(1)

    plugin.edit("Type a cell", "Name a cell")
    eventually(lambda: ann.state(1)["scene"]["advice"].startswith("Name"))

    plugin.edit("def cell(self", "def cell self")
    eventually(lambda: "SyntaxError" in hub.output)
    assert ann.state(1)["ply"] == 2

    search = "def search(self, *_):\n        return self.legal()[-1]\n\n    def cell(self"
    plugin.edit("def cell self", search)
    eventually(lambda: hub.output.count("reloaded the plugin") == 2)
    legal = ann.state(1)["legal"]
    move(ann, 1, legal[0])
    assert ann.wait(1)["last"] == [legal[-1]]

    plugin.edit('STONES = "xo"', 'STONES = "xz"')
    eventually(lambda: hub.output.count("reloaded the plugin") == 3)
    with refused("not_found", "diverged"):
        ann.state(1)

    plugin.edit('STONES = "xz"', 'STONES = "xo"')
    eventually(lambda: hub.output.count("reloaded the plugin") == 4)
    move(ann, 1, legal[1])
    assert ann.wait(1)["ply"] == 6
    assert "Traceback" not in hub.output
