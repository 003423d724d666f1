import re
import shutil
from pathlib import Path

import pytest

from tests.clients.lab.lab import TRUST_IF_NEEDED
from tests.support.playing import move, start_game

DOCS = Path(__file__).parents[3] / "docs"
COMMANDS = [
    command
    for page in ("arena.md", "study.md", "balance.md", "detonator-balance.md")
    for command in re.findall(r"^kaboard (.*)", (DOCS / page).read_text("utf-8"), re.MULTILINE)
]
EXPORT, STUDY_OF_RECORDS = ON_RECORDS = [
    command for command in COMMANDS if "admin export" in command or "--records" in command
]


@pytest.mark.parametrize("command", [one for one in COMMANDS if one not in ON_RECORDS])
def test_a_documented_command_runs(lab, command):
    """With few games and quick players, since only the spelling is in doubt."""
    lab.bot("mine")
    lab.bot("old")
    lab.bot("class/ann")
    lab.bot("class/bob")
    shutil.make_archive(lab.folder / "submissions", "zip", lab.folder / "class")
    quick = "--level random --skip skill --skip starts" if command.startswith("study") else ""
    assert lab.json(f"{command} --games 1 -j 1 {quick} {TRUST_IF_NEEDED}")["games"] >= 1


def test_a_hubs_games_are_studied_as_documented(lab, hub):
    ann, bob = hub.client("ann"), hub.client("bob")
    table = start_game(ann, bob, "detonator")
    move(ann, table, "end")
    move(bob, table, "end")
    ann.resign(table)
    lab.run(f"{EXPORT} --data {hub.data}")
    assert lab.json(STUDY_OF_RECORDS)["wins"] == [0, 1]
