"""People stay themselves: across visits, devices and restarts, and whatever others try."""

import string

import pytest
from confusable_homoglyphs.confusables import confusables_data

from kaboard.core.people import accounts
from kaboard.core.people.names import same_name, shown_name
from tests.support.playing import refused, start_game

HOUR, DAY = 3600, 86_400
CYRILLIC_ANN = "\u0430nn"


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    monkeypatch.setattr(accounts, "_SCRYPT_COST", (16, 8, 1))


def code_of(client):
    return client.welcome["secret"]


@pytest.fixture
def past_game(ann, bob):
    """A table that ann won before she went."""
    table = start_game(ann, bob)
    bob.resign(table)
    ann.close()
    return table


@pytest.mark.parametrize("restarts", [False, True])
def test_a_guest_comes_back_to_their_history(local_hub, ann, past_game, restarts):
    local_hub.restart(29 * DAY) if restarts else local_hub.pass_time(29 * DAY)
    again = local_hub.client("ANN", code_of(ann))
    assert again.welcome == ann.welcome
    assert again.state(past_game)["seat"] == 0
    assert [game["table"] for game in again.history()] == [past_game]


def test_a_guest_who_never_sat_down_outlasts_a_restart(local_hub, ann):
    local_hub.restart()
    assert local_hub.client("ann", code_of(ann)).welcome == ann.welcome


def test_a_code_lasts_thirty_days_from_the_end_of_the_last_visit(local_hub, ann, past_game):
    for _ in range(2):
        local_hub.pass_time(29 * DAY)
        again = local_hub.client("ann", code_of(ann))
        local_hub.pass_time(2 * DAY)
        assert again.history()
        again.close()
    local_hub.pass_time(30 * DAY + 1)
    newcomer = local_hub.client("ann", code_of(ann))
    assert code_of(newcomer) != code_of(ann) and newcomer.history() == []


def test_a_guest_whose_name_has_gone_goes_on_under_another(local_hub, ann, past_game):
    stranger = local_hub.client("ann")
    assert stranger.history() == []
    with refused("name_taken", "someone else has the name ann now"):
        local_hub.client("ann", code_of(ann))
    annie = local_hub.client("annie", code_of(ann))
    assert (annie.welcome["name"], code_of(annie)) == ("annie", code_of(ann))
    assert annie.state(past_game)["seat"] == 0
    assert not stranger.hung_up
    annie.close()
    with refused("name_taken"):
        local_hub.client("ann")
    local_hub.restart()
    assert local_hub.client("annie", code_of(ann)).history()


def test_they_take_none_of_the_blame_of_whoever_has_their_name_now(local_hub, ann, past_game):
    rude, cy = local_hub.client("ann"), local_hub.client("cy", push=True)
    rude.say("you stink"), cy.report("ann")
    cy.ignore("ann")
    local_hub.client("annie", code_of(ann))
    overheard = local_hub.admin("overhear")
    assert [it["name"] for it in (*overheard["chat"], *overheard["reports"])] == ["ann", "ann"]
    assert "ann" in cy.ignore() and not cy.heard("retract")


def test_a_rename_shows_at_the_table_and_frees_the_old_name(local_hub, ann, bob):
    table = start_game(ann, bob)
    assert local_hub.client("annie", code_of(ann)).welcome["tables"] == [table]
    assert bob.heard("state")[-1]["players"][0]["name"] == "annie"
    assert local_hub.client("ann").state(table)["seat"] is None
    local_hub.restart()
    assert local_hub.client("cy").state(table)["players"][0]["name"] == "annie"


def test_a_rename_that_cannot_be_stored_changes_nothing(local_hub, ann):
    local_hub.runtime.disk_is_full = True
    with refused("internal"):
        local_hub.client("annie", code_of(ann))
    assert local_hub.client("annie").welcome["name"] == "annie"
    with refused("name_taken"):
        local_hub.client("ann")


def test_a_new_name_sheds_no_sanction(local_hub, ann, bob):
    local_hub.admin("mute", name="ann")
    local_hub.admin("ban", name="bob", address=False)
    with refused("not_allowed", "muted"):
        local_hub.client("annie", code_of(ann)).say("hello")
    for name, code in (("bobby", code_of(bob)), ("b\u043eb", None)):
        with refused("not_allowed", "banned"):
            local_hub.client(name, code)


@pytest.mark.parametrize("crashes", [False, True])
def test_keep_holds_a_name_for_an_hour_after_they_go(local_hub, crashes):
    ann = local_hub.client("ann", keep=True)
    local_hub.pass_time(5 * HOUR)
    local_hub.restart() if crashes else ann.close()
    local_hub.pass_time(HOUR - 1)
    with refused("name_taken"):
        local_hub.client("ann")
    local_hub.pass_time(2)
    assert code_of(local_hub.client("ann")) != code_of(ann)


def test_a_guest_who_signs_out_lets_go_of_the_name(local_hub):
    ann = local_hub.client("ann", keep=True)
    ann.sign_out()
    ann.close()
    local_hub.client("ann").close()
    local_hub.restart()
    assert code_of(local_hub.client("ann")) != code_of(ann)


def test_each_device_keeps_its_way_back_until_it_signs_out(local_hub, ann):
    first = ann.register("sesame")["secret"]
    codes = [first, *(code_of(local_hub.client("ann", "sesame")) for _ in range(3))]
    local_hub.restart()
    for code in codes:
        local_hub.client("ann", code).sign_out()
        with refused("name_taken"):
            local_hub.client("ann", code)
        local_hub.pass_time(2)


def test_a_new_password_ends_every_other_code(local_hub, ann):
    ann.register("sesame")
    phone = local_hub.client("ann", "sesame")
    local_hub.client("ann", "sesame").register("barley", "sesame")
    with refused("name_taken", "the host can reset it"):
        local_hub.client("ann", code_of(phone))


def test_the_right_password_works_with_a_full_disk(local_hub, ann):
    ann.register("sesame")
    local_hub.runtime.disk_is_full = True
    assert local_hub.client("ann", "sesame").welcome["registered"]


def test_a_reset_ends_the_session_and_any_change_that_it_had_begun(local_hub, ann):
    ann.register("sesame")
    local_hub.runtime.holds_commits = True
    host = type(ann)(local_hub, "127.0.0.1", as_host=True)
    reset = host.start("reset", name="ann")
    with refused("limit", "changed"):
        ann.register("still mine", "sesame")
    local_hub.runtime.holds_commits = False
    local_hub.runtime.finish_commit()
    assert ann.hung_up and "reset your password" in ann.heard("error")[0]["message"]
    password = host.outcome(reset).split(" is now ")[1].split()[0]
    assert local_hub.client("ann", password).welcome["registered"]


@pytest.mark.parametrize(("address", "longest_wait"), [("10.0.0.1", 0.25), ("10.0.0.2", 0)])
def test_wrong_guesses_do_not_keep_the_owner_out(local_hub, ann, address, longest_wait):
    code = ann.register("sesame")["secret"]
    guessers = [local_hub.client() for _ in range(25)]
    for guesser in guessers:
        guesser.start("hello", protocol=1, name="ann", secret="wrong")
    assert local_hub.client("ann", code).welcome["registered"]
    owner = local_hub.client(address=address)
    request = owner.start("hello", protocol=1, name="ann", secret="sesame")
    local_hub.pass_time(longest_wait)
    assert owner.outcome(request)["registered"]


def test_guesses_are_spaced_out_and_do_not_queue_for_ever(local_hub, ann):
    ann.register("sesame")
    guessers = [local_hub.client() for _ in range(40)]
    for guesser in guessers:
        guesser.start("hello", protocol=1, name="ann", secret="wrong")
    for _ in range(4 * 33):
        local_hub.pass_time(0.25)
    answers = [guesser.replies[1][0][0] for guesser in guessers]
    assert (answers.count("name_taken"), answers.count("limit")) == (20, 20)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("ann", CYRILLIC_ANN),
        ("ann", "\u0391NN"),
        ("hal", "\u041dal"),
        ("bill", "bi\u0406\u0406"),
        ("Ian", "\u0406an"),
        ("Mia", "m\u0456a"),
        ("cop", "\u0441\u043e\u0440"),
        ("\u0639\u0644\u06cc", "\u0639\u0644\u0649"),
        ("علی\u200cرضا", "علیرضا"),
    ],
)
@pytest.mark.parametrize("swapped", [False, True])
def test_names_that_look_the_same_are_one_name(local_hub, one, other, swapped):
    one, other = (other, one) if swapped else (one, other)
    first = local_hub.client(one)
    with refused("name_taken"):
        local_hub.client(other)
    first.register("sesame")
    local_hub.restart()
    assert local_hub.client(other, "sesame").welcome["name"] == one


def test_names_that_can_be_told_apart_still_differ(local_hub):
    names = ["kim", "kirn", "Ian", "lan", "1an", "bob", "b0b", "zoe", "zoë", "вера", "bepa"]
    assert [local_hub.client(name).welcome["name"] for name in names] == names


def test_ascii_names_are_read_as_the_data_has_them():
    for letter in string.ascii_letters + string.digits:
        for twin in (entry["c"] for entry in confusables_data.get(letter, ())):
            if twin.isalpha() and not twin.isascii():
                assert same_name(f"é{letter}", f"é{twin}"), twin


def test_lookalikes_that_are_stored_already_both_keep_working(local_hub, ann, monkeypatch):
    ann.register("sesame")
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr("kaboard.core.people.names.same_name", lambda *_: False)
        local_hub.client(CYRILLIC_ANN).register("barley")
    local_hub.restart()
    assert local_hub.client("ann", "sesame").welcome["name"] == "ann"
    assert local_hub.client(CYRILLIC_ANN, "barley").welcome["name"] == CYRILLIC_ANN


@pytest.mark.parametrize("name", ["علی\u200cرضا", "ශ්\u200dරී", "ප්\u200dරියන්ත"])
def test_joiners_are_accepted_where_they_are_spelling(local_hub, name):
    assert local_hub.client(name).welcome["name"] == name


@pytest.mark.parametrize("name", ["\u200cعلی", "علی\u200c\u200cرضا", "h\u043est-2", "\u0435asy"])
def test_disguises_are_refused(local_hub, name):
    with refused("bad_request"):
        local_hub.client(name)


def test_a_name_that_could_pass_for_the_hub_is_marked():
    assert [*map(shown_name, ["HOST", "Computer-hard", "hostess"])] == [
        "HOST (player)",
        "Computer-hard (player)",
        "hostess",
    ]


def test_an_onlooker_watches_without_being_anyone(local_hub, ann, bob):
    table = start_game(ann, bob)
    screens = [local_hub.client(), local_hub.client()]
    for screen in screens:
        screen.look_on(push=True)
        assert screen.lobby()["mine"] == []
        assert screen.watch(table)["seat"] is None
    ann.resign(table)
    local_hub.admin("announce", text="Goodnight")
    for screen in screens:
        assert screen.heard("state")[-1]["status"] == "over" and screen.heard("notice")
        with refused("not_logged_in"):
            screen.create("boomboom")
    assert [person["name"] for person in bob.who()] == ["ann", "bob"]
