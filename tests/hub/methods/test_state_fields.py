"""The fields by which a client knows what to offer, so that it needs no copy of the rules."""

import pytest

from tests.support.playing import SHORT_GAME, move, start_game


def test_only_an_absent_players_opponents_can_claim(local_hub, ann, bob, cy):
    opponents = ["bob", "cy", "easy"]
    table = ann.create("detonator", {"players": 4}, opponents=opponents)["table"]
    bob.join(table)
    cy.join(table)
    assert not bob.state(table).get("can_claim")
    cy.close()
    onlookers = ann, bob, local_hub.client("watcher")
    assert [it.state(table).get("can_claim") for it in onlookers] == [False, True, False]


@pytest.mark.parametrize(
    ("level", "expected"), [("random", "easy"), ("easy", "medium"), ("hard:1s", None)]
)
def test_a_win_against_the_computer_names_its_next_level(ann, level, expected):
    one_move_from_a_win = SHORT_GAME[:-1]
    state = ann.create("boomboom", {"size": 4}, fill=level, moves=one_move_from_a_win)
    move(ann, state["table"], SHORT_GAME[-1])
    ended = ann.state(state["table"])
    assert (ended["outcome"], ended.get("next_level")) == ("won", expected)


def test_a_loss_or_a_win_against_a_person_names_no_level(ann, bob):
    lost, won = ann.create("boomboom", fill="easy")["table"], start_game(ann, bob)
    ann.resign(lost)
    bob.resign(won)
    assert [ann.state(table).get("next_level") for table in (lost, won)] == [None, None]


def test_an_inviter_who_could_pass_for_the_host_is_marked(local_hub, ann):
    local_hub.client("Host").create("boomboom", opponents=["ann"])
    (invitation,), (item,) = ann.heard("invited"), ann.inbox()
    assert invitation["shown_name"] == item["shown_name"] == "Host (player)"
