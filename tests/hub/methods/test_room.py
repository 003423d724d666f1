"""A room full of children, tried as a rude pupil would, and the host's console."""

import csv
import re

import pytest

from kaboard.hub import HOST_METHODS, METHODS
from kaboard.registry import Registry
from tests.support.examples import registry_with_examples
from tests.support.local_hub import LocalHub
from tests.support.playing import SHORT_GAME, play_moves, refused, start_game


def link_token(local_hub):
    return local_hub.admin("console_link").rpartition("/")[2]


def texts(client):
    return [line["text"] for line in client.heard("chat")]


@pytest.mark.parametrize("method", sorted(HOST_METHODS.keys() - METHODS.keys()))
def test_no_host_method_is_open_to_a_player_even_on_the_hosts_machine(local_hub, method):
    for name in (None, "host"):
        with refused("unknown_method"):
            local_hub.client(name, address="127.0.0.1").call(method)


def test_a_link_works_once_and_its_key_outlives_a_crash_but_not_the_day(local_hub, ann):
    token = link_token(local_hub)
    with refused("not_allowed", "connection of its own"):
        ann.console(token)
    console = local_hub.client()
    key = console.console(token)
    assert [person["name"] for person in console.call("status")["people"]] == ["ann"]
    for wrong in (token, "", key[:-1]):
        with refused("not_allowed", "kaboard admin console"):
            local_hub.client().console(wrong)
    local_hub.restart()
    assert local_hub.client().console(key) == key
    local_hub.pass_time(12 * 3600)
    with refused("not_allowed"):
        local_hub.client().console(key)


def test_chat_is_switched_while_the_hub_runs(local_hub, ann, bob):
    local_hub.admin("chat", mode="Phrases")
    ann.say("good LUCK")
    with refused("not_allowed", "only these phrases: Hello!"):
        ann.say("you smell")
    with refused("not_allowed", "leave the title out"):
        ann.open_tournament("boomboom", "swiss", title="you smell")
    assert texts(bob) == ["Good luck!"] and "Good luck!" in bob.about()["phrases"]
    local_hub.admin("chat", mode="off")
    local_hub.restart()
    with refused("not_allowed", "chat off"):
        local_hub.client("cy").say("Hello!")
    local_hub.admin("chat", mode="on")
    local_hub.client("di").say("anything")


def test_a_shut_door_stops_a_mute_or_a_ban_being_dodged(local_hub, ann):
    local_hub.admin("mute", name="ann")
    local_hub.admin("door", mode="shut")
    ann.close()
    for name, secret in (("Teacher", None), ("Teacher", ann.welcome["secret"]), ("ann", None)):
        with refused("not_allowed", "shut the door"):
            local_hub.client(name, secret)
    with refused("not_allowed", "muted"):
        local_hub.client("ann", ann.welcome["secret"]).say("hello")


def test_a_mute_covers_invitations_and_titles_and_follows_a_new_name(local_hub, ann, bob):
    local_hub.admin("mute", name="ann")
    ann.create("boomboom", opponents=["bob"])
    assert bob.heard("invited") == bob.inbox() == []
    with refused("not_allowed", "muted"):
        ann.open_tournament("boomboom", "swiss", title="rude")
    local_hub.admin("rename", name="ann", to="anna")
    with refused("not_allowed", "muted"):
        ann.say("hello")


def test_the_rate_of_chat_follows_the_player(local_hub, ann, bob):
    for _ in range(30):
        ann.say("spam")
    ann.close()
    for name in ("ann", "another"):
        again = local_hub.client(name, ann.welcome["secret"])
        with refused("limit"):
            again.say("spam")
        again.close()


def test_banning_an_address_reaches_all_of_it_though_the_offender_has_left(local_hub, ann):
    local_hub.client("rude", address="10.0.0.9").close()
    second = local_hub.client("Teacher", address="10.0.0.9")
    assert "10.0.0.9" in local_hub.admin("ban", name="rude", address=True)
    assert second.hung_up and not ann.hung_up
    with refused("not_allowed", "banned"):
        local_hub.client("third", address="10.0.0.9")


def test_the_evidence_follows_a_rename(local_hub, ann):
    rude = local_hub.client("rude", address="10.0.0.9")
    ann.call("say", text="stop it", to="rude"), rude.report("ann"), rude.close()
    local_hub.admin("rename", name="rude", to="Sam O'Neil")
    assert "rude" not in str(local_hub.admin("overhear"))
    assert "10.0.0.9" in local_hub.admin("ban", name="Sam O'Neil", address=True)


def test_a_renamed_or_banned_player_in_a_tournament(local_hub, ann, bob):
    number = local_hub.admin("open_tournament", game="boomboom", format="swiss")["tournament"]
    ann.enter(number), bob.enter(number)
    local_hub.admin("start_tournament", tournament=number)
    local_hub.admin("rename", name="ANN", to="anna")
    local_hub.admin("ban", name="bob", address=False)
    end = ann.tournament(number)
    assert [(row["name"], row["points"]) for row in end["standings"]] == [("anna", 1), ("bob", 0)]
    assert end["removed"] == ["bob"]


def test_a_banned_organiser_is_not_named(local_hub, ann, bob):
    ann.open_tournament("boomboom", "swiss")
    local_hub.admin("ban", name="ann")
    assert bob.tournament(1)["organiser"] is None


def test_a_name_can_be_taken_off_the_lists(local_hub, ann, bob):
    ann.register("secret"), bob.register("secret")
    play_moves([ann, bob], start_game(ann, bob), SHORT_GAME)
    local_hub.admin("unlist", name="Ann")
    assert [row["name"] for row in bob.top("boomboom")] == ["bob"]
    local_hub.admin("relist", name="ann")
    assert [row["name"] for row in bob.top("boomboom")] == ["ann", "bob"]
    local_hub.admin("ban", name="ann")
    assert [row["name"] for row in bob.top("boomboom")] == ["bob"]


def test_ignoring_stops_chat_and_invitations_for_one_person_and_lasts(local_hub, ann, bob, cy):
    assert bob.ignore("ANN") == ["ann"]
    ann.say("hello")
    ann.create("boomboom", opponents=["bob"])
    assert (texts(bob), bob.heard("invited"), bob.recent_chat()) == ([], [], [])
    assert texts(cy) == ["hello"]
    local_hub.restart()
    bob = local_hub.client("bob", bob.welcome["secret"])
    assert (bob.ignore(), bob.ignore("ann", ignored=False)) == (["ann"], [])


def test_the_host_sees_recent_chat_for_a_time_and_reports_until_dealt_with(local_hub, ann, bob):
    ann.say("something rude", start_game(ann, bob))
    bob.report("Ann", "she is mean")
    assert [line["text"] for line in local_hub.admin("overhear")["chat"]] == ["something rude"]
    local_hub.pass_time(3601)
    heard = local_hub.admin("overhear")
    (report,) = heard["reports"]
    assert heard["chat"] == []
    assert (report["by"], report["name"], report["lines"]) == ("bob", "ann", ["something rude"])
    local_hub.admin("dismiss", name="ann")
    assert local_hub.admin("overhear")["reports"] == []


def test_results_have_names_and_times_and_no_formulas(local_hub, ann):
    minus = local_hub.client("-2")
    play_moves([minus, ann], start_game(minus, ann), SHORT_GAME)
    local_hub.admin("close", table=start_game(minus, ann))
    (row,) = csv.DictReader(local_hub.admin("results_csv").splitlines())
    assert (row["first player"], row["second player"], row["winner"]) == ("'-2", "ann", "'-2")
    assert re.fullmatch(r"2027-01-1\d \d\d:\d\d:00", row["ended"])


def test_a_name_that_the_host_changed_does_not_come_back_with_its_code(local_hub, ann):
    local_hub.admin("rename", name="ann", to="anna")
    local_hub.admin("rename", name="anna", to="annie")
    local_hub.restart()
    assert local_hub.client("ann", ann.welcome["secret"]).welcome["name"] == "annie"


def test_a_members_old_name_and_password_lead_to_the_name_that_the_host_gave(local_hub, ann):
    ann.register("secret")
    local_hub.admin("rename", name="ann", to="anna")
    assert local_hub.client("ann", "secret").welcome["name"] == "anna"


@pytest.mark.parametrize("anna_leaves", [False, True])
def test_whoever_takes_a_name_after_the_host_changed_it_can_come_back(local_hub, ann, anna_leaves):
    local_hub.admin("rename", name="ann", to="anna")
    if anna_leaves:
        ann.close()
    newcomer = local_hub.client("ann", "a code from another hub")
    newcomer.close()
    again = local_hub.client("ann", newcomer.welcome["secret"])
    assert newcomer.welcome["name"] == again.welcome["name"] == "ann"


def test_a_new_name_reaches_a_game_that_waits_for_its_plugin(local_hub, ann, bob):
    table, installed = start_game(ann, bob, clock="5+0"), local_hub.registry
    local_hub.registry = Registry([])
    local_hub.restart()
    local_hub.admin("rename", name="ann", to="anna")
    local_hub.registry = installed
    local_hub.restart()
    assert local_hub.client("cy").state(table)["players"][0]["name"] == "anna"


def test_a_name_with_a_lookalike_letter_is_dealt_with_as_it_looks(local_hub, bob):
    disguise = "\N{CYRILLIC SMALL LETTER A}nn"
    rude = local_hub.client(disguise, keep=True)
    bob.ignore("ann")
    rude.say("something rude")
    bob.report("ann")
    assert texts(bob) == bob.ignore("ann", ignored=False) == []
    assert local_hub.admin("overhear")["reports"][0]["lines"] == ["something rude"]
    local_hub.admin("mute", name="ann")
    with refused("not_allowed", "muted"):
        rude.say("more")
    local_hub.admin("unmute", name="ann")
    rude.say("sorry")
    local_hub.admin("ban", name="ann", address=False)
    with refused("not_allowed", "banned"):
        local_hub.client(disguise, rude.welcome["secret"])


def test_results_give_no_win_to_someone_who_left_their_seat_to_the_computer(tmp_path):
    with LocalHub(tmp_path, registry=registry_with_examples()) as local:
        ann, bob, cy = map(local.client, ("ann", "bob", "cy"))
        table = ann.create("tricks", {"players": 3})["table"]
        bob.join(table), cy.join(table)
        ann.resign(table, hand_over=True), bob.resign(table)
        (row,) = csv.DictReader(local.admin("results_csv").splitlines())
        assert (row["first player"], row["winner"]) == ("ann", "the computer, cy")


def test_the_host_lifts_no_ban_by_changing_the_name(local_hub):
    local_hub.client("rude").register("secret")
    local_hub.admin("ban", name="rude", address=False)
    local_hub.admin("rename", name="rude", to="polite")
    for name in ("rude", "polite"):
        with refused("not_allowed", "banned"):
            local_hub.client(name, "secret")
    local_hub.admin("unban", name="polite")
    assert local_hub.client("polite", "secret").welcome["registered"]
