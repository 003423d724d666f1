"""`kaboard solve`, `review` and `puzzles`."""

import json
import re
from pathlib import Path

import pytest

import kaboard
from tests.clients.kit.tools import need_extra
from tests.support.hub_process import run_kaboard

RECORD = "game: boomboom\noptions: size=4\nplayers: ann bob\nb2 d4"


def output(command, record=None):
    done = run_kaboard(*command.split(), input=record)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout) if "--json" in command else done.stdout


def wins(position, seat, turns):
    if position.result:
        return seat in position.result.winners
    after = map(position.play, position.legal())
    if position.to_move == seat:
        return turns > 0 and any(wins(child, seat, turns - 1) for child in after)
    return all(wins(child, seat, turns) for child in after)


def test_solve_lists_every_winning_move():
    position = kaboard.load_game("boomboom").start(size=4).play("b2").play("d4")
    moves = [move for move in position.legal() if wins(position.play(move), 0, 8)]
    assert output("solve - --json", RECORD) == {"winner": 0, "moves": moves, "unproved": []}
    assert "Proved: bob can force a win." in output("solve -", f"{RECORD} a1")
    assert output("solve - --json", f"{RECORD} a1 d4 d1 c3")["winner"] == 1


def test_solve_says_what_is_unproved():
    assert "Who wins is unproved" in output("solve - --time 50ms", "game: boomboom")


def test_review_finds_the_turning_point():
    found = output("review - --json --time 10m", f"{RECORD} a1 d4 d1 c3")
    assert found["turning_point"] == 3
    expected = {"ply": 3, "seat": 0, "move": "a1", "best": "b2", "before": 1, "after": 0}
    expected |= {"proven": True, "line": ["b2"], "is_mistake": True, "number": 3}
    assert found["moves"][2].items() >= expected.items()
    unfinished = output("review - --time 10m", f"{RECORD} a1")
    assert "turned at move 3" in unfinished and "Better was to explode b2" in unfinished


@pytest.mark.parametrize("game", ["boomboom -o size=5", "connect_four"])
def test_puzzles_have_exactly_their_solutions(game):
    if game == "connect_four":
        need_extra("openspiel", "pyspiel")
    command = f"puzzles {game} --count 4 --turns 2 --seed 3 --json"
    puzzles = output(command)
    assert [puzzle["turns"] for puzzle in puzzles] == [1, 2, 1, 2]
    for puzzle in puzzles:
        position = kaboard.load_game(game.split()[0]).start(**puzzle["options"])
        for move in puzzle["moves"]:
            position = position.play(move)
        seat, left = position.to_move, puzzle["turns"] - 1
        solutions = [move for move in position.legal() if wins(position.play(move), seat, left)]
        assert puzzle["solutions"] == solutions and not wins(position, seat, left)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("solve - --time soon", "a time such as"),
        ("solve - --memory 99999999", "at most 65536 MB"),
        ("review missing.txt", "missing.txt"),
        ("puzzles boomboom --turns 99", "at most 8"),
    ],
)
def test_a_refusal_names_its_cause(command, cause):
    done = run_kaboard(*command.split(), input=RECORD)
    assert done.returncode and cause in done.stderr and "Traceback" not in done.stderr


def test_the_manuals_review():
    page = (Path(__file__).parents[3] / "docs" / "coach.md").read_text("utf-8")
    record, shown = re.search(r"printf '(.*?)'.*?review game.txt\n(.*?)```", page, re.S).groups()
    assert output("review - --time 10m", record.replace("\\n", "\n")) == shown
