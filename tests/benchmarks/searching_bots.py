"""The manual's two searching bots in the arena: python -m tests.benchmarks.searching_bots"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.timing import heading, row

PAGE = Path(__file__).parents[2] / "docs" / "searching.md"
ALPHA_BETA, EXPECTIMAX = re.findall("(?s)```python\n(.*?)```", PAGE.read_text("utf-8"))
MATCHES = {
    "Alpha-beta": (ALPHA_BETA, "boomboom", "medium"),
    "Expectimax": (EXPECTIMAX, "detonator", "easy"),
}
GAMES = 60


def match(source, game, level, *terms):
    """The bot's row of the standings."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "bot.py").write_text(source)
        command = [sys.executable, "-m", "kaboard_cli", "arena", "bot.py", level, "--game", game]
        command += ["--seed", "1", "-j", "1", "--out", "out", "--json", *terms]
        done = subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return next(one for one in json.loads(done.stdout)["standings"] if one["name"] == "bot")


if __name__ == "__main__":
    heading("Bot", "Against", "Won", "Drawn", "Lost")
    for name, (source, game, level) in MATCHES.items():
        result = match(source, game, level, "--games", str(GAMES))
        row(name, f"`{level}`", *(str(result[key]) for key in ("wins", "draws", "losses")))
