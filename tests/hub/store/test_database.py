import sqlite3
from contextlib import closing
from copy import copy
from importlib.metadata import entry_points

import pytest

from kaboard import KaboardError
from kaboard.api import Option
from kaboard.registry import Registry
from kaboard.store.database import bundled_migrations, migrate
from kaboard.store.folder import DataFolder
from tests.support.local_hub import REGISTRY
from tests.support.playing import SHORT_GAME, move, play_moves, refused, start_game


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return [*database.iterdump(), *database.execute("PRAGMA user_version")]


def upgrade(path, *extra):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        migrate(database, path, [*bundled_migrations(), *extra])


def open_and_close(path):
    with DataFolder(path).open_for_hub():
        pass


def test_a_migration_is_preceded_by_a_backup(tmp_path):
    open_and_close(tmp_path)
    path, version = tmp_path / "kaboard.db", len(bundled_migrations())
    before = dump(path)
    upgrade(path, "CREATE TABLE later (x);")
    assert dump(tmp_path / f"kaboard-format-{version}.backup") == before
    assert "CREATE TABLE later (x);" in dump(path)


def test_a_failed_migration_keeps_none_of_its_changes(tmp_path):
    open_and_close(tmp_path)
    before = dump(tmp_path / "kaboard.db")
    with pytest.raises(sqlite3.Error):
        upgrade(tmp_path / "kaboard.db", "DROP TABLE events; SELECT * FROM nowhere;")
    assert dump(tmp_path / "kaboard.db") == before


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: upgrade(path, "CREATE TABLE later (x);"), "newer than this kaboard"),
        (
            lambda path: sqlite3.connect(path).execute("CREATE TABLE x (y)"),
            "not a kaboard database",
        ),
        (lambda path: path.write_text("a shopping list " * 100), "is damaged"),
    ],
)
def test_a_database_that_is_not_ours_to_open_is_left_alone(tmp_path, spoil, words):
    spoil(tmp_path / "kaboard.db")
    before = (tmp_path / "kaboard.db").read_bytes()
    with pytest.raises(KaboardError, match=words):
        open_and_close(tmp_path)
    assert (tmp_path / "kaboard.db").read_bytes() == before


def test_one_hub_at_a_time_uses_a_folder(tmp_path):
    with DataFolder(tmp_path).open_for_hub(), pytest.raises(KaboardError, match="in use"):
        open_and_close(tmp_path)
    open_and_close(tmp_path)


def without_boomboom():
    return Registry([entry_points(group="kaboard")["detonator"]])


def with_other_rules():
    registry = Registry([])
    registry.games["boomboom"] = game = copy(REGISTRY.find("boomboom"))
    game.rules_version = 99
    return registry


@pytest.mark.parametrize(
    ("registry", "words"), [(without_boomboom, "not installed"), (with_other_rules, "version 1")]
)
def test_a_game_that_cannot_run_is_kept_and_reported(local_hub, registry, words, caplog):
    ann, bob = local_hub.client("ann"), local_hub.client("bob")
    running, finished = start_game(ann, bob), start_game(ann, bob)
    move(ann, running, "a1")
    play_moves([ann, bob], finished, SHORT_GAME)
    before, record = ann.state(running), ann.record(finished)

    local_hub.registry = registry()
    local_hub.restart()
    local_hub.pass_time(100 * 86_400)
    assert words in caplog.text and words in local_hub.admin("status")["problems"][0]
    ann = local_hub.client("ann", ann.welcome["secret"])
    with refused("not_found", words):
        ann.state(running)
    assert ann.record(finished) == record
    assert [game["table"] for game in ann.history()] == [finished]

    local_hub.registry = REGISTRY
    local_hub.restart()
    local_hub.client("bob", bob.welcome["secret"])
    assert local_hub.client("ann", ann.welcome["secret"]).state(running) == before


def test_a_game_goes_on_when_its_plugin_gains_an_option(local_hub):
    table = local_hub.client("ann").create("boomboom", {"size": 4})["table"]
    local_hub.registry = Registry([])
    local_hub.registry.games["boomboom"] = game = copy(REGISTRY.find("boomboom"))
    game.options = (*game.options, Option("wrap", "no", ("no", "yes")))
    local_hub.restart()
    assert local_hub.client("bob").join(table)["options"] == {
        "size": 4,
        "swap": "off",
        "wrap": "no",
    }
