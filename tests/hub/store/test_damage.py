import csv
import sqlite3
from contextlib import closing

import pytest

from kaboard import KaboardError
from tests.support.hub_process import run_kaboard
from tests.support.local_hub import LocalHub
from tests.support.playing import refused, start_game


def change(folder, statement, *values):
    with closing(sqlite3.connect(folder.database)) as database, database:
        return database.execute(statement, values).fetchall()


def test_whichever_byte_of_a_table_changes_the_other_is_served(folder):
    suspended = 0
    for position, fields in change(
        folder, "SELECT position, fields FROM events WHERE table_number = 1"
    ):
        rewrite = f"UPDATE events SET fields = ? WHERE table_number = 1 AND position = {position}"
        for index in range(len(fields)):
            change(
                folder,
                rewrite,
                fields[:index] + bytes([fields[index] ^ 0x44]) + fields[index + 1 :],
            )
            with LocalHub(folder.path) as hub:
                assert hub.hub.core.tables.at_hand(2).committed.ply == 1
                suspended += 1 in hub.hub.core.tables.suspended
        change(folder, rewrite, fields)
    assert suspended > 10


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE events SET kind = 'Mved' WHERE table_number = 1 AND kind = 'Moved'",
        "UPDATE tables SET options = '{\"size' WHERE number = 1",
        "DELETE FROM events WHERE table_number = 1",
    ],
)
def test_a_damaged_table_is_suspended_and_left_out_of_an_export(folder, tmp_path, damage):
    change(folder, damage)
    with LocalHub(folder.path) as hub, refused("not_found", "damaged"):
        hub.client("reader").state(1)
    exported = run_kaboard("admin", "--data", folder.path, "export", tmp_path / "records")
    assert "Wrote 1 record" in exported.stdout and "left out: 1" in exported.stdout


@pytest.mark.parametrize(
    "damage", ["UPDATE tournament_events SET kind = 'Entred'", "UPDATE tournaments SET spec = '{'"]
)
def test_a_damaged_tournament_gets_one_line_that_says_what_to_restore(folder, damage):
    with LocalHub(folder.path) as hub:
        cy = hub.client("cy")
        cy.enter(cy.open_tournament("boomboom", "swiss")["tournament"])
    change(folder, damage)
    (line,) = run_kaboard("serve", "--rpc-port=0", "--data", folder.path).stderr.splitlines()
    assert "tournament 1" in line and "kaboard admin restore" in line


def test_a_damaged_game_hides_no_other_from_the_results_or_a_history(tmp_path):
    with LocalHub(tmp_path) as hub:
        ann, bob = hub.client("ann"), hub.client("bob")
        for _ in range(2):
            ann.resign(start_game(ann, bob))
        change(hub.folder, "UPDATE events SET kind = 'Endd' WHERE table_number = 1")
        assert [game["table"] for game in ann.history()] == [2]
        damaged, sound = csv.DictReader(hub.admin("results_csv").splitlines())
        assert "damaged" in damaged["result"] and sound["winner"] == "bob"


def test_an_emptied_or_zeroed_database_gets_one_line_and_no_backup(folder, tmp_path):
    whole = folder.database.read_bytes()
    folder.database.write_bytes(whole[:4096] + bytes(len(whole) - 4096))
    for command in (["serve", "--rpc-port=0"], ["admin", "backup", tmp_path / "copy.db"]):
        (line,) = run_kaboard(*command, "--data", folder.path).stderr.splitlines()
        assert "is damaged" in line and "kaboard admin restore" in line
    assert not (tmp_path / "copy.db").exists()
    folder.database.write_bytes(b"")
    with pytest.raises(KaboardError, match="is empty"):
        LocalHub(folder.path)
