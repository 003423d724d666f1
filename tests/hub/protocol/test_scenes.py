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
    return msgpack.unpackb(bytes(packed_scene(scene, form).for_mover))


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


def test_cells_work_as_dataclasses_do():
    cell = Cell("a1", text="x")
    assert dataclasses.replace(cell, text="o") == Cell("a1", "o") != cell
    assert pickle.loads(pickle.dumps(cell)) == copy.deepcopy(cell) == cell


@pytest.mark.parametrize("form", [True, "lean"])
def test_a_shared_scene_offers_moves_to_the_mover_alone(local_hub, form):
    ann, bob, cy = (local_hub.client(name, push=True, scenes=form) for name in ("ann", "bob", "cy"))
    table = start_game(ann, bob)
    cy.watch(table)
    move(ann, table, "b2")
    waiting, moving, watching = (it.heard("state")[-1]["scene"] for it in (ann, bob, cy))
    assert waiting == watching and not waiting.get("choices") and not waiting.get("advice")
    assert moving["grid"] == waiting["grid"]
    assert len(moving["choices"]) == len(bob.state(table)["legal"])


@pytest.mark.parametrize(("size", "most"), [(8, 1400), (19, 8400)])
def test_a_lean_state_is_small(local_hub, size, most):
    players = [local_hub.client(name, push=True, scenes="lean") for name in ("ann", "bob")]
    table, rng = start_game(*players, options={"size": size}), Random(1)
    while (state := players[0].heard("state")[-1])["status"] == "playing":
        mover = players[state["to_move"]]
        move(mover, table, rng.choice(mover.heard("state")[-1]["legal"]))
    sizes = [len(message) for message in players[0].received if message[0] == 0x93]
    assert sum(sizes) / len(sizes) < most
