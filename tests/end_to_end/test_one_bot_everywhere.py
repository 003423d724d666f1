"""Every form of a bot is told the same things, by `kaboard bot` and by the arena."""

import json
import re
import shlex
import shutil
import sys
import textwrap

import pytest

import kaboard
from tests.support.hub_process import run_kaboard

DIARIST = """
    import asyncio, json
    def note(*words):
        with open("diary", "a") as diary:
            print(json.dumps(words), file=diary)

    class Bot:
        def start(self, turn):
            self.calls = 0
            note("start", turn.memory)
        async def choose(self, turn):
            await asyncio.sleep(0)
            assert turn.memory.setdefault("calls", 0) == self.calls
            turn.memory["calls"] = self.calls = self.calls + 1
            keys = "game options seat view legal moves ply names clocks think_seconds"
            note("turn", {key: getattr(turn, key) for key in keys.split()})
            turn.moves.clear()
            return turn.legal[-1]
        def end(self, result):
            note("end", result.winners == result["winners"], result.reason)
"""
DIARIST_PROGRAM = """
    import json, sys
    with open("diary", "a") as diary:
        print('["start", {}]', file=diary)
        for turn in map(json.loads, sys.stdin):
            print(json.dumps(["turn", turn]), file=diary, flush=True)
            print(turn["legal"][-1], flush=True)
        print('["end", true, "rules"]', file=diary)
"""
ARENA_FLAGS = ["--out=out", "-j1", "--opening=0", "--seed=1", "--fresh", "--trust"]


@pytest.fixture(params=["hub", "arena"])
def play(request, shared_hub, tmp_path):
    """Plays two games against `random`, and gives what was printed."""

    def run(bot, files, *terms):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(textwrap.dedent(text))
        words = {
            "hub": ["bot", bot, "--vs", "random", "--server", shared_hub.server],
            "arena": ["arena", bot, "random", *ARENA_FLAGS],
        }[request.param]
        terms = terms or ("--game", "boomboom", "-o", "size=4", "--move-time", "5s")
        done = run_kaboard(*words, "--games", 2, *terms, cwd=tmp_path)
        assert done.returncode == 0 and "forfeits" not in done.stderr, done.stderr
        return done.stdout

    return run


@pytest.mark.parametrize("bot", ["me2=mine.py", f"me2=run:{shlex.quote(sys.executable)} prog.py"])
def test_a_turn_tells_the_game_so_far(play, tmp_path, bot):
    play(bot, {"mine.py": DIARIST, "prog.py": DIARIST_PROGRAM}, "--game=detonator", "--clock=5+2")
    diary = [json.loads(line) for line in (tmp_path / "diary").read_text().splitlines()]
    games = [at for at, entry in enumerate(diary) if entry == ["start", {}]][-2:]  # after a trial
    assert [diary[games[1] - 1], diary[-1]] == [["end", True, "rules"]] * 2
    turns = [entry[1] for entry in diary[games[0] :] if entry[0] == "turn"]
    assert {turn["seat"] for turn in turns} == {0, 1}
    for turn in turns:
        position = kaboard.load_game("detonator").start(**turn["options"])
        for move in turn["moves"]:
            position = position.play(move)
        seat = turn["seat"]
        assert (position.view(seat), position.legal()) == (turn["view"], turn["legal"])
        assert turn["ply"] == len(turn["moves"])
        assert (turn["names"][seat], turn["names"][1 - seat]) == ("me2", "random")
        assert 1 < turn["think_seconds"] < turn["clocks"][seat] / 10 < 100


def test_the_moves_keep_the_other_seats_secrets(play, tmp_path):
    play("mine.py", {"mine.py": DIARIST}, "--game=duel", "--move-time=5s")
    diary = map(json.loads, (tmp_path / "diary").read_text().splitlines())
    turns = [entry[1] for entry in diary if entry[0] == "turn"]
    assert {(turn["think_seconds"], turn["clocks"]) for turn in turns} == {(5, None)}
    assert all("?" in turn["moves"][0] for turn in turns)


def test_a_students_habits_work(play, tmp_path):
    source = """
        import json, multiprocessing, os, pathlib
        assert os.path.exists("weights.json") and json.load(open("weights.json")) == [1]
        assert pathlib.Path(__file__).with_name("weights.json").exists()

        def weigh(move):
            return json.load(open("weights.json"))

        async def choose(turn):
            if not os.path.exists("pooled"):
                os.mkdir("pooled")
                with multiprocessing.get_context("spawn").Pool(1) as pool:
                    assert pool.map(weigh, ["a1"]) == [[1]]
            return turn.legal[0]
    """
    files = {"ann/प्रिया.py": source, "ann/weights.json": "[1]"}
    assert re.search("^प्रिया[: ]", play("ann/प्रिया.py", files), re.MULTILINE)
    assert (tmp_path / "ann" / "pooled").is_dir()


@pytest.mark.parametrize("play", ["hub"], indirect=True)
def test_a_files_choose_wins_over_its_class(play):
    source = "class Bot:\n  def choose(s, t): 1 / 0\ndef choose(turn): return turn.legal[0]"
    assert "mine" in play("mine", {"mine/bot.py": source})


@pytest.mark.parametrize(
    ("play", "suffix", "tool"),
    [("hub", "py", "sh"), ("arena", "c", "cc"), ("hub", "js", "node")],
    indirect=["play"],
)
def test_a_new_bot_plays(play, tmp_path, suffix, tool):
    if not shutil.which(tool):
        pytest.skip(f"needs {tool}")
    made = run_kaboard("new-bot", "fresh", "--language", suffix.upper(), cwd=tmp_path)
    assert f"kaboard arena fresh.{suffix} random" in made.stdout
    assert "fresh" in play(f"fresh.{suffix}", {})


@pytest.mark.parametrize(
    ("name", "cause"),
    [("mine.py", "already exists"), ("random", "would hide"), ("a.rs", "not .rs"), ("..", "can't")],
)
def test_new_bot_overwrites_nothing_and_says_why(tmp_path, name, cause):
    (tmp_path / "mine.py").write_text("a week's work")
    assert cause in run_kaboard("new-bot", name, cwd=tmp_path).stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["a week's work"]
