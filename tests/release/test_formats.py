"""What each release stored still opens, whole. The files in the `format-N` folders never change."""

import json
import shutil

import pytest

from kaboard.registry import installed
from kaboard.store.schema import bundled_migrations
from tests.release.stored import FORMATS, check_database, holds
from tests.support.hub_process import run_kaboard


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
    check_database(tmp_path, expected)


def test_records_replay_to_the_same_end(release):
    folder, expected = release
    for name, summary in expected["records"].items():
        replayed = run_kaboard("replay", "--json", folder / "records" / name)
        assert holds(json.loads(replayed.stdout), summary), name
