import json
import shlex
import shutil

from tests.clients.kit.tools import ROOT, code_blocks, kaboard, need_extra, python

need_extra("pettingzoo", "pettingzoo")


def test_the_commands_in_the_docs_train_a_bot_that_beats_random(tmp_path):
    shutil.copytree(ROOT / "examples" / "learning", tmp_path / "examples" / "learning")
    (commands,) = code_blocks("learning.md", "sh")
    train, rank = (shlex.split(line)[1:] for line in commands.splitlines())
    assert python(*train, cwd=tmp_path).returncode == 0
    ranked = kaboard(*rank, "--move-time", "30s", "--json", cwd=tmp_path)
    best = json.loads(ranked.stdout)["standings"][0]
    assert (best["name"], best["wins"] >= 30) == ("bot", True)
