import pytest

from kaboard import load_game
from kaboard.records.record import replay_record
from tests.support.examples import registry_with_examples
from tests.support.local_hub import LocalHub
from tests.support.playing import move, play_moves, refused, start_game


def test_an_agreed_draw_has_no_winners_and_is_kept(local_hub, ann, bob):
    table = start_game(ann, bob)
    play_moves([ann, bob], table, ["a1", "d4"])
    assert ann.draw(table)["draw"] == ann.draw(table)["draw"] == bob.heard("state")[-1]["draw"] == 0
    ended = bob.draw(table, accept=True)
    assert (ended["result"]["winners"], ended["result"]["reason"]) == ([], "agreed")
    assert (ended["status"], ended["draw"]) == ("over", None)
    assert replay_record(ann.record(table), load_game).result.winners == ()
    local_hub.restart()
    assert local_hub.client("cy").state(table)["result"] == ended["result"]


def test_an_offer_stands_until_the_other_side_moves(ann, bob):
    table = start_game(ann, bob)
    ann.draw(table)
    move(ann, table, "a1")
    assert bob.state(table)["draw"] == 0
    move(bob, table, "d4")
    told = ann.heard("state")[-1]
    assert (told["draw"], told["declined"]) == (
        None,
        {"what": "draw", "seat": 1, "how": "played_on"},
    )
    move(ann, table, "a2")
    assert "declined" not in ann.state(table)


@pytest.mark.parametrize("what", ["undo", "draw"])
def test_a_refusal_and_a_withdrawal_are_told(ann, bob, what):
    table = start_game(ann, bob)
    play_moves([ann, bob], table, ["a1", "d4"])
    ann.call(what, table=table)
    bob.decline(table)
    assert ann.heard("state")[-1]["declined"] == {"what": what, "seat": 1, "how": "refused"}
    with refused("not_allowed", "already"):
        ann.call(what, table=table)
    assert "declined" not in bob.call(what, table=table)
    bob.decline(table, what)
    assert ann.heard("state")[-1]["declined"] == {"what": what, "seat": 1, "how": "withdrawn"}


@pytest.mark.parametrize("what", ["undo", "draw"])
def test_messages_that_cross_keep_their_meaning(ann, bob, what):
    table = start_game(ann, bob)
    play_moves([ann, bob], table, ["a1", "d4"])
    ann.call(what, table=table)
    with refused("stale", "answer that first"):
        bob.call(what, table=table, accept=False)
    with refused("stale"):
        ann.call(what, table=table, accept=True)
    ann.decline(table)
    with refused("stale"):
        bob.call(what, table=table, accept=True)
    state = ann.state(table)
    assert (state[what], state["ply"], state["status"]) == (None, 2, "playing")


def test_an_undo_is_declined_before_a_draw(ann, bob):
    table = start_game(ann, bob)
    move(ann, table, "a1")
    ann.draw(table), ann.undo(table)
    assert [bob.decline(table)[what] for what in ("draw", "draw")] == [0, None]
    with refused("bad_request", "undo, draw or invitation"):
        bob.decline(table, "tea")


def test_each_side_needs_a_person_to_agree(ann, bob, cy):
    with refused("not_allowed", "computer"):
        ann.draw(ann.create("boomboom", opponents=["easy"])["table"])
    assert ann.draw(ann.create("boomboom", opponents=["me"])["table"])["status"] == "over"
    table = ann.create("detonator", {"players": 4}, opponents=["bob", "cy", "easy"])["table"]
    bob.join(table), cy.join(table), ann.draw(table)
    assert cy.draw(table)["status"] == "playing"
    assert bob.draw(table)["result"]["reason"] == "agreed"


def test_an_offer_goes_with_whoever_leaves_their_seat_to_the_computer(tmp_path):
    with LocalHub(tmp_path / "tricks", registry=registry_with_examples()) as hub:
        ann, bob, cy = (hub.client(name, push=True) for name in ("ann", "bob", "cy"))
        table = ann.create("tricks", {"players": 3})["table"]
        bob.join(table), cy.join(table), cy.draw(table)
        assert "draw" in [item["needs"] for item in bob.inbox(follow=True)]
        bob.resign(table, hand_over=True)
        assert bob.heard("inbox")[-1] == {"items": []}
        with refused("not_allowed", "computer"):
            ann.draw(table, accept=True)
        assert cy.resign(table, hand_over=True)["draw"] is None
        assert "draw" not in [item["needs"] for item in ann.inbox()]
