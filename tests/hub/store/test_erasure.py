import datetime
import json
import shutil

import msgpack
import pytest

from kaboard import load_game
from kaboard.classroom.cards import cards_page
from kaboard.records.record import replay_record
from kaboard.store.backups import back_up_for_today, restore
from kaboard.store.folder import DataFolder
from tests.release.stored import OLDER, REGISTRY
from tests.support.hub_process import run_kaboard
from tests.support.local_hub import LocalHub
from tests.support.playing import SHORT_GAME, move, play_moves, refused, start_game

NOW = datetime.datetime(2027, 1, 15, 20)
NAMES = ("Katherine-Müller", "Kitty99")
"""Her name in the class list, and the one that the host then gave her."""


def files_with(folder, *names):
    """In any case, and also as JSON would escape them."""
    forms = {form(name) for name in names for form in (str, str.casefold)}
    forms |= {json.dumps(form).strip('"') for form in forms}
    files = (file for file in folder.path.rglob("*") if file.is_file())
    return [file for file in files if any(form.encode() in file.read_bytes() for form in forms)]


def member(hub, name):
    client = hub.client(name, kind="human")
    client.secret = client.register("a password")["secret"]
    return client


@pytest.fixture
def school(local_hub):
    """Kate has left her name wherever a pupil can. Returns the hub, Ann, and their first game."""
    hub, ann = local_hub, member(local_hub, "ann")
    ann.leave(ann.create("boomboom", opponents=[NAMES[0]])["table"])
    cards = hub.admin("roster", names=[NAMES[0], "Omar"])["cards"]
    (hub.folder.path / "cards.html").write_text(cards_page(cards), "utf-8")
    kate = hub.client(NAMES[0], cards["cards"][0]["password"])
    play_moves([ann, kate], table := start_game(ann, kate), SHORT_GAME)
    ann.start("review", table=table), hub.pass_time(0), hub.finish_searches()
    kate.say("hello"), kate.report("ann"), ann.report(NAMES[0]), ann.ignore(NAMES[0])
    number = kate.open_tournament("boomboom", "swiss", title=f"{NAMES[0]}'s cup")["tournament"]
    kate.enter(number), ann.enter(number), kate.start_tournament(number)
    hub.pass_time(1)
    back_up_for_today(hub.folder, NOW.date())
    hub.admin("rename", name=NAMES[0], to=NAMES[1])
    move(ann, start_game(ann, kate), "a1")
    ann.call("say", text="psst", to=NAMES[1])
    ann.create("boomboom", opponents=[NAMES[1]])
    hub.admin("mute", name=NAMES[1])
    back_up_for_today(hub.folder, NOW.date() + datetime.timedelta(7))
    assert len(files_with(hub.folder, *NAMES)) >= 4
    return hub, ann, table


def all_that_can_be_read(hub, ann):
    answers = [ann.history(), ann.top("boomboom"), ann.lobby(), ann.inbox(), ann.recent_chat()]
    answers += [ann.tournaments(), ann.tournament(1), ann.standings_csv(1), ann.ignore()]
    answers += [ann.call("recent_chat", private=True)]
    for table in range(1, hub.archive.last_table_number() + 1):
        answers += [state := ann.state(table)]
        if state["status"] == "over":
            asked = ann.start("review", table=table)
            hub.pass_time(0), hub.finish_searches()
            answers += [ann.record(table), ann.log(table), ann.replies[asked]]
    answers += [hub.admin(method) for method in ("status", "overhear", "members", "results_csv")]
    return msgpack.packb(answers).decode(errors="replace").casefold()


@pytest.mark.parametrize("typed", ["kitty99", "Katherine Müller"])
def test_an_erased_name_is_in_no_answer_and_no_file(school, typed):
    hub, ann, table = school
    rating, result = ann.top("boomboom")[0], ann.state(table)["result"]["winners"]
    assert "kitty99" in all_that_can_be_read(hub, ann)
    assert "3 copies" in hub.admin("erase", name=typed)
    for _ in "before a restart", "and after it":
        shown = all_that_can_be_read(hub, ann)
        assert not [name for name in NAMES if name.casefold() in shown]
        assert files_with(hub.folder, *NAMES) == []
        assert ann.top("boomboom") == [rating] and ann.state(table)["result"]["winners"] == result
        assert replay_record(ann.record(table), load_game).history.moves() == tuple(SHORT_GAME)
        hub.restart()
        ann, ann.secret = hub.client("ann", secret := ann.secret), secret
    assert "Omar" in (hub.folder.path / "cards.html").read_text("utf-8")


def test_nobody_waits_for_an_erased_person_and_their_name_is_free(school):
    hub, ann, _ = school
    hub.admin("erase", name=NAMES[1])
    (left,) = ann.tables()
    assert ann.claim(left["table"])["result"]["winners"] == [0]
    assert ann.tournament(1)["status"] == "over"
    newcomer = hub.client(NAMES[1])
    assert newcomer.history() == [] and newcomer.say("I am not muted") is None
    with refused("bad_request"):
        hub.client(ann.state(left["table"])["players"][1]["name"])


def test_the_title_of_a_tournament_that_has_just_ended_goes_too(local_hub):
    kate, ann = member(local_hub, "Kitty99"), local_hub.client("ann")
    kate.end_tournament(kate.open_tournament("boomboom", "swiss", title="Kitty99's")["tournament"])
    local_hub.admin("erase", name="Kitty99")
    assert "Kitty99" not in str(ann.tournaments())


@pytest.mark.parametrize("typed", ["Wilhelmina", "Billie"])
def test_a_renamed_members_games_as_a_guest_go_too(local_hub, typed):
    ann, guest = local_hub.client("ann"), local_hub.client("Wilhelmina")
    ann.resign(start_game(ann, guest)), guest.close()
    local_hub.admin("roster", names=["Wilhelmina"])
    local_hub.admin("rename", name="Wilhelmina", to="Billie")
    local_hub.admin("erase", name=typed)
    assert files_with(local_hub.folder, "Wilhelmina", "Billie") == []


def test_a_cleaned_backup_restores_the_opponents_games(school, tmp_path):
    hub, ann, table = school
    hub.admin("erase", name=NAMES[1])
    restore(elsewhere := DataFolder(tmp_path / "new"), min(hub.folder.daily_backups()), NOW)
    with LocalHub(elsewhere.path) as restored:
        assert table in [game["table"] for game in restored.client("ann", ann.secret).history()]


def test_whoever_has_an_old_name_now_is_left_alone(local_hub):
    hub, day = local_hub, NOW.date()
    first = member(hub, "sam")
    back_up_for_today(hub.folder, day)
    hub.admin("rename", name="sam", to="samuel")
    second = member(hub, "other")
    hub.admin("rename", name="other", to="sam")
    play_moves([first, second], start_game(first, second), SHORT_GAME)
    hub.admin("erase", name="samuel")
    assert [row["name"] for row in second.top("boomboom")] == ["sam"] and not second.hung_up


def test_a_namesake_keeps_their_account_in_the_backups(local_hub, tmp_path_factory):
    first = member(local_hub, "sam")
    back_up_for_today(local_hub.folder, NOW.date())
    local_hub.admin("rename", name="sam", to="samuel")
    member(local_hub, "other")
    local_hub.admin("rename", name="other", to="sam")
    local_hub.admin("erase", name="sam")
    elsewhere = DataFolder(tmp_path_factory.mktemp("restored"))
    restore(elsewhere, *local_hub.folder.daily_backups(), NOW)
    with LocalHub(elsewhere.path) as restored:
        assert restored.client("sam", first.secret).welcome["registered"]


def test_each_visit_of_a_guest_goes_and_a_typo_is_refused(local_hub):
    ann = local_hub.client("ann")
    for _ in range(2):
        ann.resign(start_game(ann, guest := local_hub.client("Wilhelmina")))
        guest.close()
    local_hub.client("Wilhelmina")
    with refused("not_found", "did you mean Wilhelmina"):
        local_hub.admin("erase", name="Wilhelmine")
    local_hub.admin("erase", name="Wilhelmina")
    assert files_with(local_hub.folder, "Wilhelmina") == [] and len(ann.history()) == 2


def test_a_copy_that_cannot_be_cleaned_is_named_and_the_rest_are(school):
    hub, _, _ = school
    first, _ = hub.folder.daily_backups()
    first.write_bytes((whole := first.read_bytes())[:9000])
    with refused("internal", first.name):
        hub.admin("erase", name=NAMES[1])
    assert set(files_with(hub.folder, *NAMES)) <= {first}
    first.write_bytes(whole)
    hub.admin("erase", name=NAMES[0])
    assert files_with(hub.folder, *NAMES) == []


def test_a_log_that_was_set_aside_without_its_database_is_named(school):
    hub, _, _ = school
    (kept := hub.folder.path / "before-restore-2027").mkdir()
    (log := kept / "kaboard.db-wal").write_text(NAMES[0])
    with refused("internal", log.name):
        hub.admin("erase", name=NAMES[1])
    assert files_with(hub.folder, *NAMES) == [log]


@pytest.mark.parametrize("release", OLDER, ids=lambda folder: folder.name)
def test_a_stopped_hub_erases_from_what_older_releases_stored(release, tmp_path):
    folder = DataFolder(tmp_path)
    folder.backups.mkdir()
    for target in folder.database, folder.backups / "kaboard-2026-01-01.db":
        shutil.copy(release / "kaboard.db", target)
    with LocalHub(tmp_path, registry=REGISTRY) as hub:
        names = json.loads((release / "expected.json").read_text("utf-8"))["secrets"]
        name = max(names, key=lambda name: len(name.encode()))
        games = len(hub.admin("results_csv").splitlines())
    restore(folder, folder.database, NOW)
    erase = ("admin", "--data", tmp_path, "erase", name)
    assert "--yes" in run_kaboard(*erase, input="").stderr and files_with(folder, name)
    done = run_kaboard(*erase, "--yes")
    assert done.returncode == 0 and files_with(folder, name) == [], done.stderr
    with LocalHub(tmp_path, registry=REGISTRY) as hub:
        assert len(hub.admin("results_csv").splitlines()) >= games
