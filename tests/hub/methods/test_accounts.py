"""Nobody can take an account, or the host's console."""

import shutil
from pathlib import Path

import pytest

from kaboard.core.people import accounts
from kaboard.settings import Settings
from tests.support.local_hub import LocalHub
from tests.support.playing import refused, start_game

DAY = 86_400


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    monkeypatch.setattr(accounts, "_SCRYPT_COST", (16, 8, 1))


def stored_names(local_hub):
    with local_hub.folder.open_for_reading() as database:
        return {name for (name,) in database.execute("SELECT name FROM players")}


def open_console(local_hub, key=None):
    console = local_hub.client()
    console.key = console.console(key or local_hub.admin("console_link").rpartition("/")[2])
    return console


def test_a_password_ends_the_code_that_a_guest_was_shown(local_hub, ann):
    code = ann.register("sesame")["secret"]
    local_hub.restart()
    with refused("name_taken"):
        local_hub.client("ann", ann.welcome["secret"])
    assert local_hub.client("ann", code).welcome["registered"]


def test_changing_a_password_needs_the_old_one_and_ends_every_code(local_hub, ann):
    first_code = ann.register("the first")["secret"]
    for wrong in (None, "", "a guess", first_code):
        with refused("not_allowed"):
            ann.register("the second", wrong)
    code = ann.register("the second", "the first")["secret"]
    for outdated in (first_code, "the first"):
        local_hub.pass_time(2)
        with refused("name_taken"):
            local_hub.client("ann", outdated)
    assert local_hub.client("ann", code).welcome["registered"]


def test_a_guests_code_that_an_earlier_release_kept_ends_when_the_password_is_given(local_hub, ann):
    ann.register("sesame")
    account = local_hub.archive.registered_account("ann")
    local_hub.hub.core.journal.save(account._replace(code_hash=accounts.hash_code("k3vx9pqm")))
    local_hub.runtime.settle()
    local_hub.restart()
    local_hub.client("ann", "k3vx9pqm")
    local_hub.client("ann", "sesame")
    with refused("name_taken"):
        local_hub.client("ann", "k3vx9pqm")


@pytest.mark.parametrize("name", ["ann", "another"])
def test_a_guests_code_ends_when_they_sign_out(local_hub, ann, bob, name):
    bob.resign(start_game(ann, bob))
    ann.sign_out()
    ann.close()
    with refused("not_found"):
        local_hub.client(name, ann.welcome["secret"], existing=True)
    assert local_hub.client(name, ann.welcome["secret"]).history() == []
    assert bob.history()[0]["players"] == ["ann", "bob"]


def test_a_mistyped_name_makes_no_guest_of_someone_who_means_to_come_back(local_hub, ann, bob):
    ann.register("sesame")
    with refused("not_found", "nobody has the name anne"):
        local_hub.client("anne", "sesame", existing=True)
    assert local_hub.client("ANN", "sesame", existing=True).welcome["registered"]
    bob.close()
    assert local_hub.client("bob", bob.welcome["secret"], existing=True).welcome == bob.welcome


def test_locking_a_console_ends_its_key_and_all_who_hold_it(tmp_path):
    with LocalHub(tmp_path, Settings(members_only=True)) as local_hub:
        console, other = open_console(local_hub), open_console(local_hub)
        second_tab, projector = open_console(local_hub, console.key), local_hub.client()
        projector.look_on(key=console.key)
        console.sign_out()
        assert (second_tab.hung_up, projector.hung_up, other.hung_up) == (True, True, False)
        with refused("unknown_method"):
            console.call("status")
        local_hub.restart()
        with refused("not_allowed"):
            open_console(local_hub, console.key)
        assert open_console(local_hub, other.key).call("status")


def test_the_admin_command_locks_every_console_and_unused_link(local_hub):
    console, link = open_console(local_hub), local_hub.admin("console_link")
    local_hub.admin("lock")
    assert console.hung_up
    for key in (console.key, link.rpartition("/")[2]):
        with refused("not_allowed"):
            open_console(local_hub, key)


def test_an_open_console_lasts_no_longer_than_its_key(local_hub):
    console = open_console(local_hub)
    local_hub.pass_time(12 * 3600 - 5)
    assert console.call("status")
    local_hub.pass_time(7)
    assert console.hung_up


@pytest.mark.parametrize("restarts", [False, True])
def test_guests_with_nothing_to_keep_go_when_their_codes_expire(local_hub, ann, bob, restarts):
    ann.register("sesame")
    passer_by, entrant, sitter = map(local_hub.client, ("passer-by", "entrant", "sitter"))
    bob.resign(start_game(ann, bob))
    passer_by.ignore("bob")
    entrant.enter(local_hub.admin("open_tournament", game="boomboom", format="swiss")["tournament"])
    sitter.leave(table := sitter.create("boomboom")["table"])
    for client in (ann, bob, passer_by, entrant, sitter):
        client.close()
    local_hub.pass_time(29 * DAY)
    assert "passer-by" in stored_names(local_hub)
    local_hub.restart(2 * DAY) if restarts else local_hub.pass_time(2 * DAY)
    assert stored_names(local_hub) == {"ann", "bob", "entrant", "sitter"}
    assert local_hub.client("cy").state(table)["status"] == "aborted"


def test_a_guest_who_stays_connected_is_not_removed(local_hub, ann):
    local_hub.pass_time(40 * DAY)
    assert stored_names(local_hub) == {"ann"}


@pytest.mark.parametrize("release", ["format-1", "format-2", "format-2-every-preset"])
def test_an_upgrade_keeps_every_guest_that_a_table_refers_to(tmp_path, release):
    shutil.copy(Path(__file__).parents[2] / "release" / release / "kaboard.db", tmp_path)
    with LocalHub(tmp_path) as local_hub:
        local_hub.restart(4000 * DAY)
        assert all([*table.events] for table in local_hub.archive.every_table())
        assert "pest" not in stored_names(local_hub)
