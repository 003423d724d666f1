import json
import shlex
import shutil

from tests.clients.kit.tools import ROOT, code_blocks, need_extra, python
from tests.support.hub_process import run_kaboard

need_extra("pettingzoo", "pettingzoo")


def test_the_commands_in_the_docs_train_a_bot_that_beats_random(tmp_path, hub):
    shutil.copytree(ROOT / "examples" / "learning", tmp_path / "examples" / "learning")
    (commands,) = code_blocks("learning.md", "sh")
    train, rank = (shlex.split(line)[1:] for line in commands.splitlines())
    assert python(*train, cwd=tmp_path).returncode == 0
    ranked = run_kaboard(*rank, "--move-time", "30s", "--json", cwd=tmp_path)
    best = json.loads(ranked.stdout)["standings"][0]
    assert (best["name"], best["wins"] >= 30) == ("bot", True)

    seat = ["--game", "boomboom", "-o", "size=5", "--vs", "random", "--server", hub.server]
    played = run_kaboard("bot", "examples/learning/bot.py", *seat, "--games", 1, cwd=tmp_path)
    assert played.returncode == 0, played.stderr
    assert hub.client("ann").state(1)["result"]["reason"] == "rules"
