from random import Random

import pytest

from kaboard import load_game
from kaboard.records.record import replay_record
from tests.support.playing import SHORT_GAME, move, play_moves, play_randomly, refused, start_game
from tests.support.plugins.duel_game import CARDS


def test_a_whole_game_ends_with_a_result_and_a_record(ann, bob):
    table = start_game(ann, bob)
    play_moves([ann, bob], table, SHORT_GAME)
    state = bob.wait(table)
    assert (state["status"], state["to_move"], state["legal"]) == ("over", None, [])
    assert (state["result"]["winners"], state["result"]["reason"]) == ([0], "rules")
    replay = replay_record(bob.record(table), load_game)
    assert replay.history.position.view(1) == state["view"]
    assert replay.headers["players"] == "ann bob"
    assert ann.tables() == []


def test_refused_moves_say_why(ann, bob, cy):
    table = start_game(ann, bob)
    with refused("not_your_turn", "ann's turn"):
        move(bob, table, "a1")
    with refused("not_allowed", "no seat"):
        move(cy, table, "a1")
    move(ann, table, "a1")
    with refused("illegal_move", "b2 touches x's piece on a1"):
        move(bob, table, "b2")
    with refused("illegal_move", "not a move"):
        move(bob, table, "d4\nd3")
    with refused("bad_request"):
        move(bob, table, [])
    assert bob.state(table)["ply"] == 1


def test_a_move_sent_again_is_played_once(local_hub, ann, bob):
    table = start_game(ann, bob)
    revision = ann.state(table)["revision"]
    first = ann.move(table, revision, "b3")
    play_moves([ann, bob], table, SHORT_GAME[1:3])
    local_hub.restart()
    ann = local_hub.client("ann", ann.welcome["secret"])
    bob = local_hub.client("bob", bob.welcome["secret"])
    assert ann.move(table, revision, "b3") == ann.move(table, revision, ["b3"]) == first
    with refused("stale"):
        ann.move(table, revision, "a1")
    with refused("stale"):
        bob.move(table, revision, "b3")
    assert ann.state(table)["ply"] == 3


def test_the_last_move_of_a_game_can_be_sent_again(ann, bob):
    table = start_game(ann, bob)
    play_moves([ann, bob], table, SHORT_GAME[:-1])
    revision = ann.state(table)["revision"]
    assert ann.move(table, revision, "b1") == ann.move(table, revision, "b1")


def test_a_list_is_played_all_or_not_at_all(ann, bob):
    table = start_game(ann, bob, "detonator")
    before = ann.state(table)
    step = next(legal for legal in before["legal"] if legal != "end")
    for moves, words in [([step, "fly"], r"step 2 \(fly\)"), (["end", "roll:4,4"], "turn ends")]:
        with refused("illegal_move", words):
            move(ann, table, moves)
        assert ann.state(table) == before
    move(ann, table, [step, "end"])
    after = bob.state(table)
    assert (after["to_move"], after["ply"]) == (1, before["ply"] + 3)
    assert [played.partition(":")[0] for played in after["last"]] == ["end", "roll"]


def test_a_typed_line_is_read_but_not_played(ann, bob):
    table = start_game(ann, bob)
    assert ann.read(table, " Place  D4 ")["moves"] == ["d4"]
    with refused("illegal_move", "turn ends with d4"):
        ann.read(table, "d4 a1")
    assert ann.state(table)["ply"] == 0


def test_wait_holds_up_nothing_and_ends_on_the_callers_turn(local_hub, ann, bob, cy):
    table = start_game(ann, bob)
    turn, end = bob.start("wait", table=table), cy.start("wait", table=table)
    bob.ping()
    assert turn not in bob.replies
    move(ann, table, "a1")
    assert bob.outcome(turn)["legal"] and end not in cy.replies
    bob.resign(table)
    assert cy.outcome(end)["result"] == {
        "ratings": [None, None],
        "winners": [0],
        "reason": "resign",
        "text": "bob resigned.",
    }


def test_pipelined_requests_take_effect_in_order(local_hub):
    ann = local_hub.client()
    ann.start("hello", protocol=1, name="ann")
    ann.start("create", game="boomboom", opponents=["me"])
    ann.start("resign", table=1)
    last = ann.start("state", table=1)
    local_hub.runtime.settle()
    assert list(ann.replies) == [1, 2, 3, 4]
    assert ann.outcome(last)["status"] == "over"


def test_resigning_loses_for_the_whole_team(ann, bob):
    table = ann.create("detonator", {"players": 4}, opponents=["easy", "bob", "easy"])["table"]
    bob.join(table)
    assert bob.resign(table)["result"]["winners"] == [1, 3]
    assert replay_record(ann.record(table), load_game).result.winners == (1, 3)


def test_a_finished_game_can_be_stepped_through(local_hub, ann, bob):
    table = start_game(ann, bob, "detonator")
    final = play_randomly([ann, bob], table, Random(1))
    assert [(game["table"], game["result"]) for game in bob.history()] == [(table, final["result"])]
    assert bob.history(before=table) == []
    local_hub.restart()
    reader = local_hub.client("reader")
    stops = [reader.scene(table, 0)]
    while stops[-1]["next"] is not None:
        stops.append(reader.scene(table, stops[-1]["next"]))
    assert stops[-1]["ply"] == final["ply"]
    assert [stop["previous"] for stop in stops] == [None, *(stop["ply"] for stop in stops[:-1])]
    assert all(stop["scene"]["grid"] and not stop["scene"]["choices"] for stop in stops)


def test_nobody_is_sent_anothers_cards(local_hub):
    ann, bob, cy = (local_hub.client(name, push=True, scenes=True) for name in ("a", "b", "c"))
    table = start_game(ann, bob, "duel")
    cy.watch(table)
    hand = ann.state(table)["view"]["hand"]
    move(ann, table, hand[0])
    again = local_hub.client("b", bob.welcome["secret"], push=True, scenes=True)
    for client in (again, cy):
        client.state(table), client.record(table), client.scene(table), client.scene(table, 0)
    ann.undo(table), again.undo(table)
    assert not any(card.encode() in b"".join(bob.received + again.received) for card in hand)
    assert not any(card.encode() in b"".join(cy.received) for card in CARDS)
    ann.resign(table)
    assert all(card in cy.record(table) for card in hand)


@pytest.mark.parametrize("fault", ["raise", "exit", "break-view", "unsendable-view"])
def test_a_failing_plugin_costs_one_request(ann, bob, fault, caplog):
    table = start_game(ann, bob, "fragile")
    before = ann.state(table)
    with refused("internal", "plugin of fragile"):
        move(ann, table, fault)
    assert "the plugin of fragile failed in move" in caplog.text
    assert ann.state(table) == before
    assert move(ann, table, "pass")["ply"] == 1


def test_a_failing_scene_gives_way_to_a_plain_one(local_hub, ann, caplog):
    bob = local_hub.client("bob", push=True, scenes=True)
    move(ann, start_game(ann, bob, "fragile"), "break-scene")
    assert bob.heard("state")[-1]["scene"]["choices"][0]["move"] == "pass"
    assert "fragile failed to make a scene" in caplog.text


def move_and_wait(client, table, played):
    revision = client.state(table)["revision"]
    return client.start("move", table=table, revision=revision, move=played, wait=True)


def test_a_move_that_waits_is_answered_at_the_next_turn_and_holds_up_nothing(local_hub, ann, bob):
    table = start_game(ann, bob)
    waiting = move_and_wait(ann, table, "b3")
    assert ann.state(table)["ply"] == 1 and waiting not in ann.replies
    move(bob, table, "d2")
    assert ann.outcome(waiting) == ann.state(table)
    waiting = move_and_wait(ann, table, "a3")
    ann.resign(table)
    assert ann.outcome(waiting)["status"] == "over"


def test_a_move_that_waits_is_refused_like_any_other(local_hub, ann, bob):
    table = start_game(ann, bob)
    for played, code in ("z9", "illegal_move"), ("b3", "internal"):
        local_hub.runtime.disk_is_full = code == "internal"
        waiting = move_and_wait(ann, table, played)
        local_hub.runtime.settle()
        with refused(code):
            ann.outcome(waiting)
