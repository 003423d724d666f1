"""The last release's clients, unchanged, play on today's hub."""

import subprocess
import sys

import pytest

from tests.support.hub_process import PATIENCE
from tests.support.last_release import environment_of_release

BOT = """
import kaboard, random, sys
assert sys.argv[0].startswith({folder!r}) and kaboard.__file__.startswith({folder!r})

def choose(turn):
    assert turn.position.legal() == turn.legal
    return random.choice(turn.legal)
"""


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    (folder / "old.py").write_text(BOT.format(folder=str(folder)))
    return folder, environment_of_release(folder)


def old_kaboard(released, *arguments, typed=""):
    folder, environment = released
    done = subprocess.run(
        [sys.executable, "-m", "kaboard_cli", *arguments],
        env=environment,
        cwd=folder,
        input=typed,
        capture_output=True,
        text=True,
        timeout=2 * PATIENCE,
    )
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    return done.stdout


@pytest.mark.parametrize("game", ["boomboom", "detonator"])
def test_an_old_bot_plays_a_whole_game(released, shared_hub, game):
    name = f"old-{game}"
    terms = ["--game", game, "--vs", "random", "--games", "1"]
    old_kaboard(released, "bot", "old.py", "--server", shared_hub.server, "--name", name, *terms)
    reader = shared_hub.client(f"reader-{game}")
    last = reader.create(game)["table"] - 1
    state = reader.state(last)
    assert state["result"]["reason"] == "rules"
    assert name in [player["name"] for player in state["players"]]


def test_the_old_terminal_client_plays_a_whole_game(released, shared_hub):
    lines = ["new boomboom size=4 vs me", "b3", "d2", "undo", "d2", "a3", "d4", "b1", "d4", "b1"]
    lines += [
        "say hello",
        "record",
        "rematch",
        "resign",
        "yes",
        "new detonator vs me",
        "end",
        "yes",
    ]
    arguments = ["play", "--server", shared_hub.server, "--name", "ann"]
    screen = old_kaboard(released, *arguments, typed="\n".join(lines) + "\n")
    assert "b3 d2 a3 d4 b1 d4 b1" in screen and "has no move left" in screen
    assert " resigned." in screen and "Detonator" in screen
    assert "went wrong" not in screen
