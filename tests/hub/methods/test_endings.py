"""Nothing ends untold or unfairly, and what is stored of an ending names nobody."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.examples import registry_with_examples
from tests.support.local_hub import LocalHub
from tests.support.playing import SHORT_GAME, move, play_moves, refused, start_game


@pytest.fixture
def three(tmp_path):
    """A hub, and three people at an auction with a clock."""
    with LocalHub(tmp_path, registry=registry_with_examples()) as hub:
        players = [hub.client(name, kind="human", push=True) for name in ("ann", "bob", "cy")]
        table = players[0].create("auction", clock="1+0")["table"]
        for player in players[1:]:
            player.join(table)
        yield hub, table, players


def come_back(hub, client):
    return hub.client(client.welcome["name"], client.welcome["secret"], kind="human")


def test_a_rename_reaches_finished_games_since_no_event_holds_a_name(local_hub, ann, bob):
    won, resigned = start_game(ann, bob), start_game(ann, bob)
    play_moves([ann, bob], won, SHORT_GAME)
    bob.resign(resigned)
    bob.decline(declined := ann.create("boomboom", opponents=["bob"])["table"])
    local_hub.admin("rename", name="bob", to="rob")
    for _ in range(2):
        assert [game["result"]["text"] for game in ann.history()] == [
            "rob resigned.",
            "rob has no move left.",
        ]
        assert ann.state(declined)["closed"] == "rob declined the invitation"
        assert "bob" not in ann.record(won)
        local_hub.restart()
        ann = come_back(local_hub, ann)
    with closing(sqlite3.connect(local_hub.folder.database)) as database:
        stored = repr(
            [database.execute(f"SELECT * FROM {it}").fetchall() for it in ("events", "tables")]
        )
    assert not any(name in stored for name in ("ann", "bob", "rob"))


def test_each_player_is_told_their_own_outcome(ann, bob, cy):
    table = start_game(ann, bob)
    cy.watch(table)
    bob.resign(table)
    outcomes = [player.heard("state")[-1].get("outcome") for player in (ann, bob, cy)]
    assert outcomes == ["won", "lost", None]
    assert [player.history()[0]["outcome"] for player in (ann, bob)] == ["won", "lost"]
    alone = ann.create("boomboom", opponents=["me"])
    assert alone["own_seats"] == [0, 1] and "outcome" not in ann.resign(alone["table"])


def test_the_hub_says_who_may_join(ann, bob, cy):
    for_bob = ann.create("boomboom", opponents=["bob"])["table"]
    for_anyone = ann.create("boomboom")["table"]
    for player, tables in (ann, []), (bob, [for_bob, for_anyone]), (cy, [for_anyone]):
        assert player.lobby()["joinable"] == tables
        assert [it["table"] for it in player.tables() if it.get("can_join")] == tables
        assert [it for it in (for_bob, for_anyone) if player.state(it).get("can_join")] == tables


def test_seeking_starts_no_game_against_someone_who_has_gone(ann, bob):
    table = ann.seek("boomboom")["table"]
    ann.close()
    assert bob.waiting("boomboom") == []
    assert (state := bob.seek("boomboom"))["status"] == "open" and state["table"] != table


def test_no_clock_runs_until_an_absent_inviter_is_back(local_hub, ann, bob):
    table = ann.create("boomboom", seat=1, opponents=["bob"], clock="1+0")["table"]
    ann.close()
    assert bob.join(table)["expected"] == [1]
    move(bob, table, "a1")
    local_hub.pass_time(100)
    local_hub.restart()
    bob = come_back(local_hub, bob)
    local_hub.pass_time(100)
    assert bob.state(table)["clocks"] == [60_000, 60_000]
    come_back(local_hub, ann)
    local_hub.pass_time(10)
    assert (state := bob.state(table))["clocks"] == [60_000, 50_000] and "expected" not in state


def test_nobody_loses_a_game_that_started_without_them(local_hub, ann, bob):
    table = ann.create("boomboom", opponents=["bob"])["table"]
    ann.close()
    bob.join(table)
    local_hub.pass_time(local_hub.settings.limits.claim_seconds)
    state = bob.claim(table)
    assert (state["result"], state["closed_reason"]) == (None, "cannot_come")


def test_whoever_tires_of_waiting_for_the_inviter_is_waited_for_in_turn(local_hub, ann, bob):
    table = ann.create("boomboom", seat=1, opponents=["bob"], clock="1+0")["table"]
    ann.close()
    bob.join(table)
    bob.close()
    ann = come_back(local_hub, ann)
    local_hub.pass_time(local_hub.settings.limits.claim_seconds + 60)
    state = ann.state(table)
    assert (state["expected"], state["clocks"]) == ([0], [60_000, 60_000])
    assert ann.claim(table)["closed_reason"] == "cannot_come"


def test_among_three_nobody_loses_a_game_that_started_without_them(three):
    hub, _, (ann, bob, cy) = three
    table = ann.create("auction")["table"]
    ann.close()
    bob.join(table), cy.join(table)
    hub.pass_time(hub.settings.limits.claim_seconds)
    state = bob.claim(table)
    assert state["closed_reason"] == "cannot_come" and "gave_up" not in state


def test_a_guest_who_returns_under_a_new_name_keeps_their_win(local_hub, ann, bob):
    table = start_game(ann, bob)
    bob.resign(table)
    ann.close()
    local_hub.client("ann")
    anna = local_hub.client("anna", ann.welcome["secret"])
    assert [(game["players"], game["outcome"]) for game in anna.history()] == [
        (["anna", "bob"], "won")
    ]


def test_an_invitation_shows_its_terms(ann, bob):
    ann.create("boomboom", {"size": 12}, opponents=["bob"], clock="5+3")
    for invitation in (*bob.heard("invited"), *bob.inbox()):
        assert (invitation["options"]["size"], invitation["clock"]) == (12, "5+3")
    assert len(bob.heard("invited")) == len(bob.inbox()) == 1


def test_an_inviter_hears_that_a_friend_is_away_and_that_the_invitation_expired(
    local_hub, ann, bob
):
    table = ann.create("boomboom", opponents=["bob"])["table"]
    bob.close()
    assert ann.heard("state")[-1]["away_names"] == ["bob"]
    ann.close()
    local_hub.pass_time(local_hub.settings.limits.open_table_seconds)
    ann = come_back(local_hub, ann)
    assert [(item["table"], item["needs"]) for item in ann.inbox()] == [(table, "result")]
    assert ann.state(table)["closed_reason"] == "expired"


def test_an_invitations_token_seats_anyone_once(local_hub, ann, bob, cy):
    state = ann.create("detonator", {"players": 4}, opponents=["dee"])
    table, token = state["table"], state["tokens"][1]
    assert "tokens" not in bob.state(table)
    local_hub.restart()
    bob, cy = local_hub.client("bob"), local_hub.client("cy")
    with refused("not_allowed"):
        bob.join(table, token="a guess")
    assert bob.join(table, token=token)["seat"] == bob.join(table, token=token)["seat"] == 1
    bob.leave(table)
    with refused("not_allowed"):
        cy.join(table, token=token)


def test_offers_outlast_a_restart_and_an_undo_still_holds_the_clock(local_hub, ann, bob):
    table = start_game(ann, bob, clock="1+0")
    move(ann, table, "b3")
    ann.undo(table), ann.draw(table)
    local_hub.restart()
    bob = come_back(local_hub, bob)
    local_hub.pass_time(100)
    state = bob.state(table)
    assert (state["undo"], state["draw"], state["clocks"]) == (0, 0, [60_000, 60_000])
    assert bob.undo(table, accept=True)["ply"] == 0


def test_a_draw_among_three_says_who_is_still_to_agree(three):
    _, table, (ann, bob, cy) = three
    assert ann.draw(table)["to_agree"] == {"draw": [1, 2]}
    assert cy.draw(table)["to_agree"] == {"draw": [1]}
    assert bob.draw(table)["outcome"] == "drawn"


def test_among_three_a_flag_gives_the_seat_to_the_computer(three):
    hub, table, (ann, bob, cy) = three
    move(ann, table, "1"), move(cy, table, "1")
    hub.pass_time(60)
    state = ann.state(table)
    assert (state["status"], state["players"][1]["kind"]) == ("playing", "computer")
    assert state["clocks"][1] == 60_000
    assert bob.heard("state")[-1]["gave_up"] == [{"seat": 1, "name": "bob", "reason": "time"}]
    ann.resign(table)
    assert bob.heard("state")[-1]["outcome"] == bob.history()[0]["outcome"] == "lost"
    assert bob.history()[0]["result"]["text"] == "ann resigned. bob had given up."


def test_among_three_a_claim_gives_the_seat_to_the_computer(three):
    hub, _, (ann, bob, cy) = three
    table = ann.create("auction")["table"]
    bob.join(table), cy.join(table)
    cy.close()
    hub.pass_time(hub.settings.limits.claim_seconds)
    assert ann.claim(table)["gave_up"] == [{"seat": 2, "name": "cy", "reason": "abandoned"}]
    ann.resign(table)
    cy = come_back(hub, cy)
    assert (table, "result") in [(item["table"], item["needs"]) for item in cy.inbox()]
    assert cy.state(table)["outcome"] == "lost"
    assert table not in [item["table"] for item in cy.inbox()]


def test_a_game_won_with_a_hint_says_why_no_rating_changed(local_hub, ann, bob):
    ann.register("secret"), bob.register("secret")
    table = start_game(ann, bob)
    ann.start("hint", table=table)
    local_hub.finish_searches()
    play_moves([ann, bob], table, SHORT_GAME)
    result = ann.state(table)["result"]
    assert result["ratings"] == [None, None] and "hint" in result["ratings_note"]
    assert "hint" in ann.history()[0]["result"]["ratings_note"]
