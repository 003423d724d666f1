import re
from pathlib import Path

import pytest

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
    quick = "--level random --skip skill --skip starts" if command.startswith("study") else ""
    assert lab.json(f"{command} --games 1 -j 1 {quick}")["games"] >= 1
