"""What each release stored still opens, whole. The files in the `format-N` folders never change."""

import json
import shutil
import sqlite3
from contextlib import closing
from typing import get_args

import msgpack
import pytest

from kaboard.core.tables.endings import closing_text, ending_text
from kaboard.core.tables.events import Event
from kaboard.core.tables.replay import bare_state
from kaboard.core.tournaments.events import TournamentEvent
from kaboard.registry import installed
from kaboard.store.database import bundled_migrations
from kaboard.store.folder import DataFolder
from kaboard_cli.main import main
from tests.release.stored import FORMATS, NEWEST, OLDER, check_database, holds


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name)
def release(request):
    expected = json.loads((request.param / "expected.json").read_text("utf-8"))
    if not {summary["game"] for summary in expected["records"].values()} <= set(installed().games):
        pytest.skip("needs the openspiel extra")
    return request.param, expected


def ask(folder, query):
    with closing(sqlite3.connect(folder / "kaboard.db")) as database:
        return database.execute(query).fetchall()


def test_every_format_has_its_fixtures():
    kept = {int(folder.name.split("-")[1]) for folder in FORMATS}
    assert kept == set(range(1, len(bundled_migrations()) + 1))


def test_the_newest_fixtures_have_all_that_can_be_stored(tmp_path):
    shutil.copy(NEWEST / "kaboard.db", tmp_path)
    for (table,) in ask(tmp_path, "SELECT name FROM sqlite_schema WHERE type = 'table'"):
        assert ask(tmp_path, f"SELECT * FROM {table}"), table
    for table, events in ("events", Event), ("tournament_events", TournamentEvent):
        stored = {kind for (kind,) in ask(tmp_path, f"SELECT kind FROM {table}")}
        assert stored == {event.__name__ for event in get_args(events)}


@pytest.mark.parametrize("older", OLDER, ids=lambda folder: folder.name)
def test_an_upgraded_database_is_laid_out_like_a_fresh_one_and_loses_no_row(older, tmp_path):
    fresh, kept, upgraded = tmp_path / "fresh", tmp_path / "kept", tmp_path / "upgraded"
    shutil.copytree(older, kept), shutil.copytree(older, upgraded)
    for folder in fresh, upgraded:
        with DataFolder(folder).open_for_hub():
            pass
    for query in "SELECT name, sql FROM sqlite_schema ORDER BY name", "PRAGMA user_version":
        assert ask(upgraded, query) == ask(fresh, query)
    for (table,) in ask(kept, "SELECT name FROM sqlite_schema WHERE type = 'table'"):
        if table == "stamp":  # format 2's mark on its log, which was nobody's data
            continue
        if table == "new_names":  # now `former_names`, by player
            assert ask(upgraded, "SELECT name_key FROM former_names") == ask(
                kept, "SELECT old_key FROM new_names"
            )
            continue
        names = [row[1] for row in ask(kept, f"PRAGMA table_info({table})")]
        # These are rewritten without people's names. The next test reads back all that they say.
        rewritten = {"events": "fields", "tables": "reserved"}.get(table)
        columns = ", ".join(name for name in names if name != rewritten)
        query = f"SELECT {columns} FROM {table} ORDER BY {columns}"
        assert ask(upgraded, query) == ask(kept, query)


@pytest.mark.parametrize("older", OLDER, ids=lambda folder: folder.name)
def test_upgraded_endings_read_as_they_did_though_no_name_is_left_in_them(older, tmp_path):
    shutil.copy(older / "kaboard.db", tmp_path)
    query = "SELECT table_number, kind, fields FROM events WHERE kind IN ('Ended', 'Closed')"
    before = {
        number: msgpack.unpackb(fields)[2 if kind == "Ended" else 0]
        for number, kind, fields in ask(tmp_path, query)
    }
    after = {}
    with DataFolder(tmp_path).open_for_hub() as (archive, _):
        for stored in archive.finished_tables():
            spec, state = stored.spec, bare_state(stored)
            text = state.ending and ending_text(spec, state, state.ending)
            after[spec.number] = text or closing_text(spec, state)
    assert after == before
    events = b"".join(fields for (fields,) in ask(tmp_path, "SELECT fields FROM events"))
    assert not [it for (it,) in ask(tmp_path, "SELECT name FROM players") if it.encode() in events]


def test_a_database_opens_whole_and_its_games_go_on(release, tmp_path):
    folder, expected = release
    shutil.copy(folder / "kaboard.db", tmp_path)
    check_database(tmp_path, expected)


def test_records_replay_to_the_same_end(release, capsys):
    folder, expected = release
    for name, summary in expected["records"].items():
        assert main(["replay", "--json", str(folder / "records" / name)]) == 0
        assert holds(json.loads(capsys.readouterr().out), summary), name
