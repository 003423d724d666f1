"""What each release stored still opens, whole. The files in the `format-N` folders never change."""

import json
import shutil
from pathlib import Path

import pytest

from kaboard.registry import installed
from kaboard.store.schema import bundled_migrations
from tests.support.hub_process import run_kaboard
from tests.support.local_hub import LocalHub
from tests.support.playing import move, refused

FORMATS = sorted(Path(__file__).parent.glob("format-*"))


def holds(now, then):
    """Whether all that was said then is still said. A later release may say more."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(k in now and holds(now[k], v) for k, v in then.items())
    if isinstance(then, list):
        return isinstance(now, list) and len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name)
def release(request):
    expected = json.loads((request.param / "expected.json").read_text("utf-8"))
    if not {summary["game"] for summary in expected["records"].values()} <= set(installed().games):
        pytest.skip("needs the openspiel extra")
    return request.param, expected


def test_every_format_that_can_be_upgraded_has_its_fixtures():
    kept = {int(folder.name.split("-")[1]) for folder in FORMATS}
    assert kept >= set(range(1, len(bundled_migrations())))


def test_a_database_opens_whole_and_its_games_go_on(release, tmp_path):
    folder, expected = release
    shutil.copy(folder / "kaboard.db", tmp_path)
    with LocalHub(tmp_path, registry=installed()) as hub:
        people = {name: hub.client(name, secret) for name, secret in expected["secrets"].items()}
        for name, method, params, answer in expected["answers"]:
            assert holds(people[name].call(method, **params), answer), (name, method, params)
        with refused("not_allowed", "muted"):
            people[expected["muted"]].say("hello")
        with refused("not_allowed", "banned"):
            hub.client(expected["banned"])
        if address := expected.get("banned_address"):
            with refused("not_allowed", "banned"):
                hub.client("newcomer", address=address)
        for name, table in expected["to_move"]:
            state = people[name].state(table)
            assert move(people[name], table, state["legal"][0])["ply"] > state["ply"]


def test_records_replay_to_the_same_end(release):
    folder, expected = release
    for name, summary in expected["records"].items():
        replayed = run_kaboard("replay", "--json", folder / "records" / name)
        assert holds(json.loads(replayed.stdout), summary), name
