"""What a study says of cooperative games, counters, kinds of move and people's records."""

import json
import os
from pathlib import Path

import pytest

from kaboard.records.tally import PLAIN_MOVE, kinds_of
from tests.support.hub_process import run_kaboard
from tests.support.playing import SHORT_GAME

CLIMB = Path(__file__).parents[3] / "examples" / "climb.py"
CARELESS = """
Rope.search = lambda self, level, should_stop, rng: "climb"
Rope.counters = lambda self: {"days": self.day}
"""


def study(tmp_path, *words):
    done = run_kaboard("study", *map(os.fspath, words), "--out", str(tmp_path / "out"), "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout), done.stderr


def test_a_careless_cooperative_game_in_one_file(tmp_path):
    (file := tmp_path / "climb.py").write_text(CLIMB.read_text() + CARELESS)
    flags = "-o summit=30 --games 10 --level easy --skip starts --seed 1 -j 1"
    found, _ = study(tmp_path, file, *flags.split())
    (variant,) = found["variants"]
    assert (found["wins"], found["draws"]) == ([0, 0], 0)
    assert variant["counters"]["days"]["per_game"]["value"] == 8
    assert variant["move_kinds"]["rest"] == {"played": 0, "legal": 80, "share": 0}
    unplayed, growing = found["warnings"]
    assert "never played: rest" in unplayed and "'days'" in growing
    assert "mean score" in (tmp_path / "out" / "report.html").read_text()


def test_peoples_games_are_read_from_their_records(tmp_path):
    (folder := tmp_path / "games" / "monday").mkdir(parents=True)
    small = "game: boomboom\noptions: size=4\n"
    for name, text in {
        "won.txt": small + " ".join(SHORT_GAME),
        "resigned.txt": small + "result: resign winners=1 ann resigned.\nb3",
        "large.txt": "game: boomboom\nresult: time winners=0 bob ran out of time.\nd4",
        "unfinished.txt": small + "b3",
        "broken.txt": small + "b3 b3 z9",
        "other.txt": "game: detonator",
        "photo.jpg": "not a record",
    }.items():
        (folder / name).write_text(text)
    found, said = study(tmp_path, "boomboom", "--records", folder.parent)
    assert (found["games"], found["wins"], found["level"]) == (3, [2, 1], None)
    assert [(one["label"], one["games"]) for one in found["variants"]] == [
        ("size=4", 2),
        ("size=8", 1),
    ]
    assert found["variants"][0]["length"]["longest"] == len(SHORT_GAME)
    assert "broken.txt" in said and "1 unfinished" in said and "photo" not in said
    assert "ann" not in json.dumps(found["variants"][0]["endings"])
    assert study(tmp_path, "boomboom", "--records", folder, "-o", "size=8")[0]["games"] == 1


@pytest.mark.parametrize(
    ("move", "kinds"),
    [
        ("e+bomb:s+spike", "bomb e spike"),
        ("take3", "take"),
        ("hint:2:red", "hint"),
        *((move, PLAIN_MOVE) for move in ("d4", "17", "a1-b2", "Nbxd2+", "exd5")),
    ],
)
def test_kinds_of_move(move, kinds):
    assert " ".join(sorted(kinds_of(move))) == kinds
