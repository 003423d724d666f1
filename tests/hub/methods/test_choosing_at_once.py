"""Sealed bids: everyone chooses at once, on their own clock."""

import pytest

from kaboard.records.record import replay_record
from tests.support.examples import EXAMPLES, registry_with_examples
from tests.support.local_hub import LocalHub
from tests.support.playing import move, refused


@pytest.fixture
def hub(tmp_path):
    with LocalHub(tmp_path, registry=registry_with_examples()) as hub:
        yield hub


def sit_down(hub, **terms):
    players = [hub.client(name, push=True, scenes=True) for name in ("ann", "bob", "cy")]
    table = players[0].create("auction", **terms)["table"]
    for player in players[1:]:
        player.join(table)
    return table, players


def test_all_have_their_turn_and_nobodys_choice_makes_anothers_stale(hub):
    table, players = sit_down(hub)
    states = [player.wait(table) for player in players]
    for seat, state in enumerate(states):
        assert (state["to_move"], state["choosing"]) == (seat, [0, 1, 2])
        assert len(state["legal"]) == len(state["scene"]["choices"]) == 101
    for seat, bid in ((2, "30"), (0, "10"), (1, "20")):
        players[seat].move(table, states[seat]["revision"], bid)
    assert players[0].state(table)["view"]["coins"] == [100, 100, 70]
    assert " 10 ? 30 lot:" in players[0].record(table)
    assert (
        players[1]
        .log(table, since=3)[0]["text"]
        .startswith("Bids: ann $10, bob $20, cy $30. cy took the")
    )


def test_a_choice_is_told_to_nobody_else(hub):
    table, (ann, bob, cy) = sit_down(hub)
    watcher = hub.client("dee", push=True, scenes=True)
    before = [other.watch(table) for other in (ann, cy, watcher)]
    move(bob, table, "77")
    for other, earlier in zip((ann, cy, watcher), before, strict=True):
        assert other.heard("state")[-1] == earlier | {"choosing": [0, 2]}
        assert "77" not in other.record(table).partition("\n\n")[2]
    state = bob.state(table)
    assert (state["choice"], state["legal"], state["scene"]["choices"]) == ("77", [], [])
    with refused("not_your_turn", "still choosing"):
        move(bob, table, "78")


def test_a_choice_that_is_sent_again_is_made_once(hub):
    table, players = sit_down(hub)
    revision = players[0].state(table)["revision"]
    receipts = [player.move(table, revision, "5") for player in players]
    assert [player.move(table, revision, "5") for player in players] == receipts
    assert receipts[-1]["revision"] == players[0].state(table)["revision"]
    assert players[0].state(table)["choosing"] == [0, 1, 2]
    with refused("stale"):
        players[0].move(table, revision, "6")


def test_seats_that_share_a_keyboard_choose_in_turn(hub):
    ann = hub.client("ann")
    state = ann.create("auction", opponents=["me", "me"])
    ann.move(1, state["revision"], "5")
    ann.move(1, state["revision"], "5")
    assert (ann.state(1)["seat"], ann.state(1)["choosing"]) == (1, [1, 2])


def test_each_clock_runs_until_its_own_choice(hub):
    table, (ann, bob, cy) = sit_down(hub, clock="1+2")
    hub.pass_time(10)
    move(ann, table, "1")
    hub.pass_time(5)
    move(cy, table, "1")
    hub.pass_time(5)
    assert ann.state(table)["clocks"] == [52_000, 40_000, 47_000]
    hub.pass_time(41)
    assert bob.state(table)["gave_up"] == [{"seat": 1, "name": "bob", "reason": "time"}]


def test_a_later_seat_can_run_out_of_time_first(hub):
    table, (ann, bob, cy) = sit_down(hub, clock="1+0")
    move(ann, table, "1"), move(bob, table, "1")
    hub.pass_time(50)
    move(cy, table, "1")
    hub.pass_time(11)
    assert ann.state(table)["gave_up"] == [{"seat": 2, "name": "cy", "reason": "time"}]


def test_choices_survive_a_crash(hub):
    table, players = sit_down(hub)
    move(players[0], table, "40")
    hub.restart()
    ann, bob, cy = (hub.client(p.welcome["name"], p.welcome["secret"]) for p in players)
    assert (ann.state(table)["choice"], ann.state(table)["to_move"]) == ("40", 1)
    move(cy, table, "3"), move(bob, table, "2")
    hub.restart()
    assert hub.client("dee").state(table)["view"]["coins"] == [60, 100, 100]


def test_the_computer_chooses_meanwhile_and_a_result_has_scores(hub):
    ann = hub.client("ann")
    table = ann.create("auction", opponents=["easy", "easy"])["table"]
    for _ in range(6):
        hub.finish_searches()
        assert ann.state(table)["choosing"] == [0]
        move(ann, table, ann.read(table, "0")["moves"])
    state = ann.state(table)
    assert state["result"]["scores"] == state["view"]["points"]
    assert state["result"]["places"][0] > 1
    assert "easy 2" in ann.log(table)[-1]["text"]
    assert "\nscores: 0 " in ann.record(table)
    assert (
        list(replay_record(ann.record(table), EXAMPLES.get).result.scores)
        == state["view"]["points"]
    )
