import datetime
import shutil
import stat
import subprocess
import sys

import pytest

from kaboard import KaboardError
from kaboard.store.backups import KEPT_DAYS, back_up_for_today, restore
from kaboard.store.folder import DataFolder
from tests.support.local_hub import LocalHub
from tests.support.playing import move, start_game

NOW = datetime.datetime(2027, 1, 15, 20)
WEEKS = [NOW.date() + datetime.timedelta(weeks=week) for week in range(KEPT_DAYS + 2)]
READ_AND_CLOSE = """
import sqlite3, sys
database = sqlite3.connect(sys.argv[1])
database.execute("SELECT * FROM tables").fetchall()
database.close()
"""


def back_up_on(folder, days):
    for day in days:
        back_up_for_today(folder, day)
    return {file.name: file.read_bytes() for file in folder.daily_backups()}


def names(days):
    return [f"kaboard-{day}.db" for day in days]


def warnings_at_start(folder):
    with folder.open_for_hub() as (archive, _):
        return list(folder.warnings(archive))


def test_a_backup_leaves_the_hub_its_locks(folder):
    """Without them, a reader in another process deletes the log as it closes."""
    with LocalHub(folder.path) as hub:
        cy, di = hub.client("cy"), hub.client("di")
        table, files = start_game(cy, di), folder.file_identities()
        back_up_for_today(folder, NOW.date())
        subprocess.run([sys.executable, "-c", READ_AND_CLOSE, folder.database], check=True)
        assert folder.file_identities() == files and move(cy, table, "b3")["ply"] == 1


def test_the_latest_days_of_backups_are_kept(folder):
    assert [*back_up_on(folder, [*WEEKS, WEEKS[-1]])] == names(WEEKS[2:])
    folder.database.unlink()
    restore(folder, [*folder.daily_backups()][-1], NOW)
    with LocalHub(folder.path) as hub:
        assert hub.client("reader").state(2)["ply"] == 1


def test_with_the_date_set_back_the_latest_made_are_kept(folder):
    long_ago = [day.replace(year=2001) for day in WEEKS[:3]]
    assert [*back_up_on(folder, WEEKS + long_ago)] == names(WEEKS[5:] + long_ago)


def start_blank(folder):
    for file in folder.path.glob("kaboard.db*"):
        file.unlink()


def restore_the_oldest(folder):
    restore(folder, next(iter(folder.daily_backups())), NOW)


def copy_the_oldest_by_hand(folder):
    shutil.copy(next(iter(folder.daily_backups())), folder.database)


@pytest.mark.parametrize("replace", [start_blank, restore_the_oldest, copy_the_oldest_by_hand])
def test_a_backup_never_replaces_or_pushes_out_one_of_another_database(folder, replace):
    before = back_up_on(folder, WEEKS)
    replace(folder)
    with LocalHub(folder.path) as hub:
        hub.client("newcomer")
    after = back_up_on(folder, WEEKS)
    assert before.items() <= after.items() and len(after) == 2 * KEPT_DAYS


def test_a_hub_with_backups_and_no_database_says_what_to_restore(folder):
    back_up_on(folder, WEEKS[:2])
    assert warnings_at_start(folder) == []
    start_blank(folder)
    for day in WEEKS[1:3]:
        (warning,) = warnings_at_start(folder)
        assert f"kaboard admin restore {folder.backups / names(WEEKS)[1]}" in warning
        back_up_for_today(folder, day)


def test_a_new_hub_that_nobody_has_joined_is_not_told_to_restore(tmp_path):
    folder = DataFolder(tmp_path)
    assert warnings_at_start(folder) == []
    back_up_for_today(folder, NOW.date())
    assert warnings_at_start(folder) == []


def test_a_rescued_copy_is_pointed_out_until_it_is_restored(folder):
    rescued = shutil.copy(folder.database, folder.place_for_a_rescue())
    assert folder.place_for_a_rescue() != rescued
    (warning,) = warnings_at_start(folder)
    assert f"kaboard admin restore {rescued}" in warning
    restore(folder, rescued, NOW)
    assert warnings_at_start(folder) == []


def test_a_bad_backup_replaces_nothing(folder, tmp_path):
    before = folder.database.read_bytes()
    for content in (b"", b"not a database, though it is long enough to be one" * 9, before[:5000]):
        (bad := tmp_path / "bad.db").write_bytes(content)
        with pytest.raises(KaboardError, match=r"bad\.db"):
            restore(folder, bad, NOW)
    assert folder.database.read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
@pytest.mark.parametrize(("made", "left"), [(0o755, 0o700), (0o1777, 0o1777)])
def test_a_hub_closes_its_folder_to_other_users_unless_it_is_a_shared_one(tmp_path, made, left):
    tmp_path.chmod(made)
    warnings_at_start(DataFolder(tmp_path))
    assert stat.S_IMODE(tmp_path.stat().st_mode) == left
