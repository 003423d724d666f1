import re
import shutil
from pathlib import Path

import pytest

from tests.clients.lab.lab import TRUST_IF_NEEDED

DOCS = Path(__file__).parents[3] / "docs"
COMMANDS = [
    command
    for page in ("arena.md", "study.md", "balance.md", "detonator-balance.md")
    for command in re.findall(r"^kaboard (.*)", (DOCS / page).read_text("utf-8"), re.MULTILINE)
]


@pytest.mark.parametrize("command", COMMANDS)
def test_a_documented_command_runs(lab, command):
    """With few games and quick players, since only the spelling is in doubt."""
    lab.bot("mine")
    lab.bot("old")
    lab.bot("class/ann")
    lab.bot("class/bob")
    shutil.make_archive(lab.folder / "submissions", "zip", lab.folder / "class")
    quick = "--level random --skip skill --skip starts" if command.startswith("study") else ""
    assert lab.json(f"{command} --games 1 -j 1 {quick} {TRUST_IF_NEEDED}")["games"] >= 1
