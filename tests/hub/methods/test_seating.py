import pytest

from kaboard.settings import Limits, Settings
from tests.support.local_hub import LocalHub
from tests.support.playing import SHORT_GAME, move, play_moves, refused, start_game


def test_play_starts_when_no_seat_is_free(ann, bob, cy):
    opened = ann.create("boomboom", seat=1)
    assert (opened["status"], opened["seat"], opened["options"]["size"]) == ("open", 1, 8)
    assert (opened["view"], opened["to_move"], opened["legal"]) == (None, None, [])
    assert [table["players"][0] for table in cy.tables()] == [None]
    joined = bob.join(opened["table"])
    assert (joined["status"], joined["seat"], len(joined["legal"])) == ("playing", 0, 64)
    assert ann.heard("state")[-1] == joined | {"seat": 1, "legal": []}
    with refused("not_allowed", "full"):
        cy.join(opened["table"])


def test_a_kept_seat_is_for_that_name_alone(ann, bob, cy):
    table = ann.create("boomboom", opponents=["BOB"])["table"]
    assert [(it["name"], it["table"]) for it in bob.heard("invited")] == [("ann", table)]
    with refused("not_allowed", "kept"):
        cy.join(table)
    assert cy.seek("boomboom")["table"] != table
    assert bob.seek("boomboom")["table"] == table


def test_seek_takes_the_oldest_table_with_the_same_terms(ann, bob, cy):
    ann.create("boomboom", {"size": 5})
    ann.create("boomboom", clock="5+3")
    oldest = ann.seek("boomboom")["table"]
    assert ann.seek("boomboom", {"size": 8})["table"] == oldest
    bob.create("boomboom")
    assert cy.seek("boomboom")["table"] == oldest


def test_seeks_in_the_same_instant_meet(local_hub, ann, bob):
    requests = [client.start("seek", game="boomboom") for client in (ann, bob)]
    local_hub.runtime.settle()
    assert ann.outcome(requests[0])["table"] == bob.outcome(requests[1])["table"]


def test_leaving_frees_a_seat_only_at_an_open_table(ann, bob):
    table = ann.create("detonator", {"players": 4}, opponents=["easy"])["table"]
    bob.join(table)
    assert ann.leave(table)["players"][0] is None
    assert bob.leave(table)["status"] == "aborted"
    running = start_game(ann, bob)
    assert ann.leave(running)["seat"] == 0


def test_one_keyboard_plays_every_seat(ann):
    table = ann.create("boomboom", opponents=["me"])["table"]
    move(ann, table, "a1")
    assert ann.wait(table)["seat"] == 1
    assert ann.resign(table)["result"]["winners"] == [0]


def test_watchers_hear_of_moves_until_they_leave(ann, bob, cy):
    table = start_game(ann, bob)
    assert cy.watch(table)["seat"] is None
    move(ann, table, "a1")
    cy.leave(table)
    move(bob, table, "d4")
    assert [(state["last"], state["legal"]) for state in cy.heard("state")] == [(["a1"], [])]


def test_only_those_who_asked_get_notifications(local_hub, ann):
    bot = local_hub.client("bot")
    table = start_game(ann, bot)
    move(ann, table, "a1")
    ann.say("hello")
    assert bot.notifications == []


def test_the_table_is_told_who_is_connected(local_hub, ann, bob):
    start_game(ann, bob)
    bob.close()
    local_hub.client("bob", bob.welcome["secret"])
    assert [state["players"][1]["connected"] for state in ann.heard("state")[-2:]] == [False, True]


def test_a_rematch_swaps_the_seats(ann, bob, cy):
    table = start_game(ann, bob, clock="5+3")
    with refused("not_allowed", "after the game"):
        ann.rematch(table)
    play_moves([ann, bob], table, SHORT_GAME)
    with refused("not_allowed", "did not play"):
        cy.rematch(table)
    offered = ann.rematch(table)
    assert ann.rematch(table)["table"] == offered["table"] == bob.heard("invited")[0]["table"]
    started = bob.rematch(table)
    assert [player["name"] for player in started["players"]] == ["bob", "ann"]
    assert (started["status"], started["clock"]) == ("playing", "5+3")


def test_a_rematch_with_the_computer_starts_at_once(ann):
    table = ann.create("boomboom", opponents=["random"])["table"]
    ann.resign(table)
    state = ann.state(ann.rematch(table)["table"])
    assert (state["players"][0]["kind"], state["ply"]) == ("computer", 1)


def test_tables_are_limited(tmp_path):
    limits = Limits(tables=3, tables_per_player=2, pending_waits=1)
    with LocalHub(tmp_path, Settings(limits=limits)) as hub:
        ann, bob = hub.client("ann"), hub.client("bob")
        tables = [client.create("boomboom")["table"] for client in (ann, ann)]
        with refused("limit", "2 tables"):
            ann.create("boomboom")
        tables.append(bob.create("boomboom")["table"])
        with refused("limit"):
            bob.create("boomboom")
        bob.watch(tables[0]), bob.watch(tables[1])
        with refused("limit", "watch at most 2"):
            bob.watch(tables[2])
        ann.start("wait", table=tables[0])
        with refused("limit", "1 waits"):
            ann.wait(tables[1])


def test_seek_passes_over_the_callers_table_that_is_kept_for_someone(ann, bob, cy):
    ann.create("boomboom", opponents=["bob"])
    waiting = cy.seek("boomboom")["table"]
    assert ann.seek("boomboom")["table"] == waiting


def test_a_name_takes_all_the_seats_kept_for_it(ann, bob):
    table = ann.create("detonator", {"players": 4}, opponents=["bob", "me", "bob"])["table"]
    assert bob.join(table)["status"] == "playing"
    bob.resign(table)
    bob.rematch(table)
    assert [player["name"] for player in ann.rematch(table)["players"]] == ["bob", "ann"] * 2


@pytest.mark.parametrize("board", ["any", "ncnnncnnnnnnnnnnnnnnrrrrb"], ids=["rated", "unrated"])
def test_the_offer_of_a_rematch_outlasts_a_restart(local_hub, ann, bob, board):
    bob.register("bob's own")
    table = start_game(ann, bob, "detonator", {"board": board})
    ann.resign(table)
    offered = ann.rematch(table)["table"]
    local_hub.restart()
    accepted = local_hub.client("bob", "bob's own").rematch(table)
    assert (accepted["table"], accepted["status"]) == (offered, "playing")


@pytest.mark.parametrize(
    ("wishes", "seats"),
    [
        ({"opponents": ["easy", "", "hard"]}, ["ann", "easy", None, "hard"]),
        ({"partners": ["bob"], "fill": "hard"}, ["ann", "hard", "bob", "hard"]),
        ({"seat": 1, "partners": [""], "opponents": ["cy", "me"]}, ["cy", "ann", "ann", None]),
    ],
)
def test_any_mix_of_seats_can_be_set_up(ann, wishes, seats):
    state = ann.create("detonator", {"players": 4}, **wishes)
    pairs = zip(state["players"], state["reserved"], strict=True)
    assert [player["name"] if player else kept for player, kept in pairs] == seats


def test_a_partner_needs_a_game_with_teams(ann):
    with refused("bad_request", "no seat for a partner"):
        ann.create("boomboom", partners=["bob"])


def test_whoever_waits_is_offered_on_any_terms(local_hub, ann, bob, cy):
    offered = ann.create("boomboom", {"size": 5}, clock="5+3")["table"]
    ann.create("boomboom", opponents=["dan"]), ann.create("detonator"), cy.create("boomboom")
    bob.create("boomboom")
    bob.close()
    assert [listing["table"] for listing in cy.waiting("boomboom")] == [offered]
