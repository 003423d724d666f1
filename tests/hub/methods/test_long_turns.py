"""Turns of several moves: taking a step back, hints, and rules that follow the options."""

import pytest

from kaboard import load_game
from kaboard.core.tables.terms import Terms
from tests.support.playing import move, refused, start_game

MEADOW = {"board": "meadow", "start_bombs": 1}


def take_back(client, table):
    return client.take_back(table, client.state(table)["revision"])


def open_for(local_hub, *names, opening, options=None, **terms):
    core = local_hub.hub.core
    stated = Terms.of(load_game("detonator"), options, preset="original").options
    seats = {seat: core.roster.account_named(name).id for seat, name in enumerate(names)}
    table = core.seating.open(Terms("detonator", stated, opening=opening, **terms), seats)
    local_hub.runtime.settle()
    return table.spec.number


def test_a_step_is_taken_back_unasked_and_the_game_stays_rated(local_hub, ann, bob):
    for player in (ann, bob):
        player.register("a password")
    table = start_game(ann, bob, "detonator", MEADOW)
    start = ann.state(table)
    move(ann, table, ["s+bomb:e", "e"])
    assert ann.state(table)["can_take_back"] and "can_take_back" not in bob.state(table)
    assert take_back(ann, table)["view"]["bombs"] == {"a1": "e"}
    assert take_back(ann, table) | {"revision": start["revision"]} == start
    assert bob.heard("state")[-1]["view"] == start["view"]
    for player in (ann, bob):
        move(player, table, "end")
    ann.resign(table)
    assert [entry["name"] for entry in ann.top("detonator")] == ["bob", "ann"]


def test_it_outlasts_a_restart_and_leaves_no_trace_in_the_record(local_hub, ann, bob):
    table = start_game(ann, bob, "detonator", MEADOW)
    move(ann, table, ["s", "e"])
    view = take_back(ann, table)["view"]
    local_hub.restart()
    reader = local_hub.client("reader")
    assert reader.state(table)["view"] == view
    assert reader.record(table).split()[-1] == "s"


def test_it_takes_only_ones_own_step_of_this_turn_and_only_once(ann, bob):
    table = start_game(ann, bob, "detonator", MEADOW)
    with refused("not_allowed", "no step"):
        take_back(ann, table)
    revision = move(ann, table, ["s", "e"])["revision"]
    with refused("not_your_turn"):
        take_back(bob, table)
    ann.take_back(table, revision)
    with refused("stale"):
        ann.take_back(table, revision)
    move(ann, table, "end")
    for player, code in ((ann, "not_your_turn"), (bob, "not_allowed")):
        with refused(code):
            take_back(player, table)


def test_it_mints_no_time(local_hub, ann, bob):
    table = start_game(ann, bob, "detonator", MEADOW, clock="1+30")
    move(ann, table, "s")
    local_hub.pass_time(10)
    take_back(ann, table)
    local_hub.pass_time(5)
    assert ann.state(table)["clocks"] == [45_000, 60_000]


def test_it_needs_no_help_to_be_allowed_but_stops_at_the_tables_opening(local_hub, ann, bob):
    opening = ("deal:" + "n" * 18 + "r" * 7, "roll:4,4", "e")
    table = open_for(local_hub, "ann", "bob", opening=opening, allows_help=False)
    move(ann, table, "e")
    assert take_back(ann, table)["ply"] == 3
    with refused("not_allowed", "no step"):
        take_back(ann, table)


def test_a_game_with_secrets_is_not_trusted_with_it(local_hub, ann, bob, monkeypatch):
    table = start_game(ann, bob, "detonator", MEADOW)
    monkeypatch.setattr(type(local_hub.hub.registry.find("detonator")), "has_secrets", True)
    move(ann, table, "s")
    with refused("not_allowed"):
        take_back(ann, table)


def test_a_hint_is_the_whole_turn(local_hub, ann, bob):
    opening = ("deal:nnc" + "n" * 16 + "r" * 6, "roll:1,2")
    options = {"blasts": 1, "detonator": 1}
    table = open_for(local_hub, "ann", "bob", opening=opening, options=options)
    request = ann.start("hint", table=table)
    local_hub.finish_searches()
    assert ann.outcome(request) == {
        "move": "e",
        "text": "Hint: walk to c1, take the coin and end the turn.",
        "moves": ["e", "e", "end"],
        "taps": [["b1"], ["c1"], ["End turn"]],
    }


@pytest.mark.parametrize("method", ["rules", "guide"])
def test_the_rules_follow_the_options(ann, method):
    assert "five blasts" in str(ann.call(method, game="detonator"))
    assert "two blasts" in str(ann.call(method, game="detonator", options={"blasts": 2}))
    with refused("bad_request", "25 cards"):
        ann.call(method, game="detonator", options={"normal_cards": 0, "rough_cards": 0})
