import copy
import dataclasses
import json
import pickle
import shutil
import subprocess
from pathlib import Path
from random import Random

import msgpack
import pytest

import kaboard_web
from kaboard.api import Cell, Grid, Mark, Scene
from kaboard.protocol.scenes import packed_scene, scene_map
from kaboard.records.history import History
from kaboard.registry import installed
from tests.support.playing import move, start_game

LEAN = Path(kaboard_web.__file__).with_name("page") / "js/hub/lean.js"
FILL = """
import { readFileSync } from "node:fs";
console.log(JSON.stringify(JSON.parse(readFileSync(0)).map((scene) => fillScene({ scene }).scene)));
"""


def sent(scene, form):
    return msgpack.unpackb(bytes(packed_scene(scene, form, may_move=True)))


def scenes():
    rng = Random(1)
    for game in installed().games.values():
        history = History(game.start()).play_chance(rng)
        while history.to_move is not None and history.ply < 12:
            yield history.scene(history.to_move, ["ann", "bob"])
            history = history.play(rng.choice(history.position.legal())).play_chance(rng)


def test_the_full_form_has_every_field():
    for scene in scenes():
        assert sent(scene, "full") == json.loads(json.dumps(dataclasses.asdict(scene)))


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_page_fills_the_lean_form_out_to_the_full_one():
    odd_names = Scene(Grid(["a"], ["1"], [[Cell("start", marks=[Mark("*", "a star")])]]))
    every = [*scenes(), odd_names, Scene()]
    filled = subprocess.check_output(
        ["node", "--input-type=module", "-e", LEAN.read_text("utf-8") + FILL],
        input=json.dumps([sent(scene, "lean") for scene in every]).encode(),
    )
    assert json.loads(filled) == [*map(scene_map, every)]


def test_cells_are_made_once_and_are_still_plain_dataclasses():
    cell = Cell("a1", text="x")
    assert cell is Cell("a1", text="x")
    assert dataclasses.replace(cell, text="o") == Cell("a1", "o") != cell
    assert pickle.loads(pickle.dumps(cell)) == copy.deepcopy(cell) == cell


def test_a_cell_whose_marks_change_is_packed_afresh():
    scene = Scene(Grid(["a"], ["1"], [[Cell("a1", marks=(marks := []))]]))
    sent(scene, "full")
    marks.append(Mark("*", "a star"))
    assert sent(scene, "full") == scene_map(scene)


@pytest.mark.parametrize("form", ["full", "lean"])
def test_a_grid_that_is_changed_for_the_next_seat_is_packed_afresh(form):
    scene = Scene(Grid(columns := ["a"], ["1"], [row := [Cell("a1", "S")]]))
    first = sent(scene, form)
    row[0] = Cell("a1", "?")
    second = sent(scene, form)
    columns[0] = "b"
    assert first != second != sent(scene, form)


@pytest.mark.parametrize(("size", "most"), [(8, 1400), (19, 8400)])
def test_a_lean_state_is_small(local_hub, size, most):
    players = [local_hub.client(name, push=True, scenes="lean") for name in ("ann", "bob")]
    table, rng = start_game(*players, options={"size": size}), Random(1)
    while (state := players[0].heard("state")[-1])["status"] == "playing":
        mover = players[state["to_move"]]
        move(mover, table, rng.choice(mover.heard("state")[-1]["legal"]))
    sizes = [len(message) for message in players[0].received if message[0] == 0x93]
    assert sum(sizes) / len(sizes) < most
