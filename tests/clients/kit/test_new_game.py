import shlex
import sys
import tomllib
from pathlib import Path

import pytest

from kaboard import KaboardError
from kaboard_kit.new_game import install_command, write_game
from tests.clients.kit.tools import install, python
from tests.support.hub_process import environment, run_kaboard


def test_a_new_game_installs_passes_its_tests_and_shows_its_authors_mistake(tmp_path):
    made = run_kaboard("new-game", "My-Game", cwd=tmp_path)
    assert (made.returncode, made.stderr) == (0, "")
    assert "kaboard play my_game" in made.stdout
    site = install(tmp_path / "my_game", tmp_path / "site")

    tested = python("-m", "pytest", "-q", "my_game", cwd=tmp_path, env=environment(site))
    assert "4 passed" in tested.stdout
    checked = run_kaboard("check", "my_game", "--games", "2", "-o", "Size=3", env=environment(site))
    assert checked.stdout.startswith("my_game keeps the contract. Games: 2.")

    source = site / "kaboard_my_game.py"
    source.write_text(source.read_text().replace("winners=(mover,)", "winners=(mover + 2,)"))
    failed = run_kaboard("check", "my_game", "-o", "line=3", env=environment(site))
    assert failed.returncode == 1
    sentence = "Winners must be a tuple of seats in order, like (0,), not (2,)."
    assert failed.stderr == f"kaboard: {sentence}\n"
    header, moves = failed.stdout.split("\n\n")
    assert header == "game: my_game\noptions: size=5 line=3"
    assert len(moves.split()) == 5


def test_a_new_game_asks_no_index_for_kaboard(tmp_path):
    text = (write_game("duel", tmp_path) / "pyproject.toml").read_text()
    project = tomllib.loads(text)["project"]
    assert project["dependencies"] == []
    assert project["optional-dependencies"] == {"test": ["pytest>=8.3"]}


@pytest.mark.parametrize("name", ["", " ", "9lives", "_x", "x_", "../x", "a.b", "жук", "x" * 33])
def test_a_bad_name_is_refused(name, tmp_path):
    with pytest.raises(KaboardError, match="can't name a game"):
        write_game(name, tmp_path)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["boomboom", "Boom-Boom", "sdk", "openspiel"])
def test_a_name_that_a_game_or_a_package_has_is_refused(name, tmp_path):
    with pytest.raises(KaboardError, match="is taken by"):
        write_game(name, tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_an_existing_folder_is_left_alone(tmp_path):
    (tmp_path / "duel").mkdir()
    with pytest.raises(KaboardError, match="already exists"):
        write_game("duel", tmp_path)
    assert list((tmp_path / "duel").iterdir()) == []


@pytest.mark.parametrize(
    ("pip", "installer"),
    [
        (object(), [sys.executable, "-m", "pip", "install"]),
        (None, ["uv", "pip", "install", "--python", sys.executable]),
    ],
)
def test_the_install_command_suits_the_python_that_runs_kaboard(pip, installer, monkeypatch):
    monkeypatch.setattr("kaboard_kit.new_game.find_spec", lambda name: pip)
    assert shlex.split(install_command(Path("duel"))) == [*installer, "-e", "./duel[test]"]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["nothing"], "there is no game called 'nothing'"),
        (["boomboom", "-o", "size=2"], "size must be"),
        (["boomboom", "--games", "0"], "a whole number above 0"),
    ],
)
def test_check_refuses_bad_arguments_in_one_line(words, reason):
    done = run_kaboard("check", *words)
    assert done.returncode != 0
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
    assert reason in done.stderr
