"""The example bots and the page on bots, against a real hub."""

import dataclasses
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import kaboard_sdk
from kaboard import load_game
from kaboard_sdk.botfile import load_choose
from tests.benchmarks.searching_bots import MATCHES, match
from tests.support.hub_process import PATIENCE, run_kaboard

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "bots.md").read_text()
FIRST_BOT, UNIT_TEST, WITH_PLAY, WITH_CLIENT, WITH_STOCK_CLIENT = re.findall(
    "(?s)```python\n(.*?)```", PAGE
)
NODE_BOT = ROOT / "examples" / "node_bot"


def run_command_in(text, hub, folder):
    words = re.search("kaboard (bot .*--vs.*)", text)[1].split()
    done = run_kaboard(*words, "--server", hub.server, cwd=folder)
    assert (done.returncode, done.stderr) == (0, "")
    return sum(map(int, re.search(r"(\d+) won, (\d+) drawn, (\d+) lost.\n$", done.stdout).groups()))


def run_script(script, hub):
    script = script.replace('"localhost", 7701', f'"127.0.0.1", {hub.ports["rpc"]}')
    command = [sys.executable, "-c", script.replace("localhost", hub.server)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize("file", ["random_bot.py", "look_ahead_bot.py"])
def test_an_example_plays_with_the_command_at_its_top(shared_hub, file):
    assert run_command_in((ROOT / "examples" / file).read_text(), shared_hub, ROOT) == 1


def test_looking_ahead_beats_playing_at_random(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    bots = [load_choose(ROOT / "examples" / f"{name}_bot.py") for name in ("look_ahead", "random")]
    random.seed(0)
    wins = 0
    for number in range(20):
        position = load_game("boomboom").start(size=6)
        while (seat := position.to_move) is not None:
            facts = {"seat": seat, "view": position.view(seat), "legal": position.legal()}
            turn = kaboard_sdk.Turn(game="boomboom", options={"size": 6}, **facts)
            position = position.play(bots[(seat + number) % 2](turn))
        wins += position.result.winners == (number % 2,)
    assert wins >= 17


@pytest.mark.skipif(
    not (shutil.which("node") and (NODE_BOT / "node_modules").exists()),
    reason="needs Node, and npm install in examples/node_bot",
)
def test_the_bot_in_javascript_plays_a_game(shared_hub):
    rival, rng = shared_hub.client("rival"), random.Random(0)
    table = rival.create("boomboom")["table"]
    command = ["node", NODE_BOT / "bot.mjs", "boomboom", "127.0.0.1", str(shared_hub.ports["rpc"])]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as bot:
        try:
            while (state := rival.wait(table))["status"] == "playing":
                rival.move(table, state["revision"], rng.choice(state["legal"]))
            assert bot.communicate(timeout=PATIENCE)[0] == f"{state['result']['text']}\n"
        finally:
            bot.kill()
    assert (bot.returncode, state["result"]["reason"]) == (0, "rules")


@pytest.mark.parametrize("name", MATCHES)
def test_a_searching_bot_is_short_and_plays(name):
    source, game, _ = MATCHES[name]
    assert len(source.splitlines()) < 60
    result = match(source, game, "random", "--games", "1", "--move-time", "20ms")
    assert (result["forfeits"], result["wins"] + result["draws"] + result["losses"]) == (0, 1)


def test_the_pages_first_bot(shared_hub, tmp_path):
    (tmp_path / "greedy.py").write_text(FIRST_BOT)
    assert run_command_in(PAGE, shared_hub, tmp_path) == 2


def test_the_pages_unit_test_passes():
    names = {}
    exec(FIRST_BOT + UNIT_TEST.replace("from greedy import choose", ""), names)
    names["test_it_takes_a_win"]()


def test_the_pages_use_of_play(shared_hub):
    assert re.fullmatch("((won|lost)\n){2}", run_script(WITH_PLAY, shared_hub))


def test_the_pages_use_of_the_client(shared_hub):
    assert "result: rules winners=" in run_script(WITH_CLIENT, shared_hub)


def test_a_stock_msgpack_rpc_client_plays_a_game(shared_hub):
    assert "has no move left" in run_script(WITH_STOCK_CLIENT, shared_hub)


def test_the_page_has_every_public_name_and_argument():
    fields = [field.name for field in dataclasses.fields(kaboard_sdk.Turn)]
    assert [name for name in (*kaboard_sdk.__all__, *fields) if f"`{name}`" not in PAGE] == []
    arguments = set(re.findall(r"--[\w-]+", run_kaboard("bot", "--help").stdout))
    assert {argument for argument in arguments if argument not in PAGE} == {"--help", "--option"}
