"""`kaboard serve --reload`, with a plugin that is edited in the middle of a game."""

import socket
from pathlib import Path

import pytest

from tests.support.examples import EditableHex
from tests.support.hub_process import PATIENCE, eventually, run_kaboard
from tests.support.playing import move, refused

CLIMB = Path(__file__).parents[2] / "examples" / "climb.py"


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


def test_a_game_is_one_file_whose_new_options_reach_an_open_terminal(start_hub, tmp_path):
    file = tmp_path / "my climb.py"
    file.write_text(source := CLIMB.read_text())
    hub = start_hub("--game", str(file), "--reload")
    ann = hub.client("ann")
    ann.create("climb", seat=1, opponents=["easy"])
    assert ann.wait(1)["ply"] > 0  # so the computer's process has the file too

    with socket.create_connection(("127.0.0.1", hub.ports["telnet"]), PATIENCE) as telnet:
        screen = telnet.makefile("rw", encoding="utf-8")

        def type_until(line, words):
            print(line, file=screen, flush=True)
            assert any(words in shown for shown in screen)

        type_until("bob\ngames climb", "summit=")
        file.write_text(source.replace('"summit"', '"peak"'))
        type_until("", "has been taken up")
        type_until("games climb", "peak=")
    with refused("not_found", "no option 'summit'"):
        ann.state(1)


def test_a_designer_who_plays_sees_their_own_line_of_a_failure(tmp_path):
    (file := tmp_path / "climb.py").write_text(CLIMB.read_text().replace("vars(self)", "self.rop"))
    done = run_kaboard("play", file, input="quit\n")
    shown = done.stdout + done.stderr
    assert "self.rop" in shown and "AttributeError" in shown
    assert shown.count('File "') == 1
