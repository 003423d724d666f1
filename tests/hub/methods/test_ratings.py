import pytest

from tests.support.examples import registry_with_examples
from tests.support.local_hub import LocalHub
from tests.support.playing import SHORT_GAME, move, play_moves, refused, start_game


@pytest.fixture(autouse=True)
def registered(ann, bob):
    ann.register("secret")
    bob.register("secret")


def standings(client, game="boomboom"):
    return [(entry["name"], entry["games"]) for entry in client.top(game)]


def opened(first, second, **terms):
    """A game in which each has moved once."""
    table = start_game(first, second, **terms)
    play_moves([first, second], table, SHORT_GAME[:2])
    return table


def hint(local_hub, client, table):
    client.start("hint", table=table)
    local_hub.finish_searches()


def test_a_result_counts_once_and_for_its_own_game(local_hub, ann, bob):
    table = opened(ann, bob)
    assert bob.state(table)["rated"] and "unrated" not in bob.state(table)
    local_hub.runtime.disk_is_full = True
    with refused("internal"):
        ann.resign(table)
    local_hub.runtime.disk_is_full = False
    ann.resign(table)
    local_hub.restart()
    reader = local_hub.client("reader")
    ratings = {entry["name"]: entry["rating"] - 1000 for entry in reader.top("boomboom")}
    assert reader.state(table)["result"]["ratings"] == [ratings["ann"], ratings["bob"]]
    assert standings(reader) == [("bob", 1), ("ann", 1)]
    assert standings(reader, "detonator") == []


def test_an_agreed_draw_favours_neither_seat(ann, bob):
    table = opened(ann, bob)
    ann.draw(table)
    first, second = bob.draw(table)["result"]["ratings"]
    assert first == second


def test_partners_rise_and_fall_together(local_hub, ann, bob):
    table = ann.create("detonator", {"players": 4}, opponents=["easy", "bob", "hard"])["table"]
    assert bob.join(table)["teams"] == [[0, 2], [1, 3]]
    move(ann, table, "end")
    local_hub.finish_searches()
    bob.resign(table)
    ratings = {entry["name"]: entry["rating"] for entry in ann.top("detonator")}
    assert ratings["easy"] == ratings["hard"] > ratings["ann"] == ratings["bob"]


def test_games_that_prove_nothing_are_not_rated_and_say_why(local_hub, ann, bob, cy):
    undone = opened(ann, bob)
    bob.undo(undone), ann.undo(undone)
    games = {
        "undone": undone,
        "guest": opened(ann, cy),
        "too short": opened(ann, bob, clock="0.2+0"),
        "several seats": ann.create("boomboom", opponents=["me"])["table"],
        "computer's time": ann.create("boomboom", opponents=["hard:1ms"])["table"],
    }
    for why, table in games.items():
        assert not ann.state(table)["rated"] and why in ann.state(table)["unrated"]
    move(ann, unanswered := start_game(ann, bob), "a1")
    for why, table in (games | {"never moved": unanswered}).items():
        state = ann.resign(table)
        assert not state["rated"] and why in state["unrated"]
        assert state["result"]["ratings"] == [None, None]
    assert standings(ann) == []


def test_the_computer_cannot_be_beaten_by_a_clock_alone(local_hub, ann):
    table = ann.create("boomboom", seat=1, opponents=["hard"], clock="0.00002+0")["table"]
    local_hub.pass_time(1)
    assert ann.state(table)["result"]["winners"] == [1] and standings(ann) == []


def test_registering_in_mid_game_does_not_make_it_count(local_hub, ann, cy):
    table = opened(ann, cy)
    cy.register("secret")
    assert not ann.state(table)["rated"]
    local_hub.restart()
    assert not local_hub.client("cy", "secret").resign(table)["rated"]


def test_who_had_a_hint_can_lose_but_not_gain(local_hub, ann, bob):
    lost, won = opened(ann, bob), opened(ann, bob)
    for table in (lost, won):
        hint(local_hub, ann, table)
        assert bob.heard("state")[-1]["hinted"] == [0]
    assert bob.resign(won)["result"]["ratings"] == [None, None]
    loss, gain = ann.resign(lost)["result"]["ratings"]
    assert loss < 0 < gain and standings(ann) == [("bob", 1), ("ann", 1)]


def test_seats_with_one_name_are_told_apart(ann):
    table = ann.create("boomboom", {"size": 4}, opponents=["me"])["table"]
    play_moves([ann, ann], table, SHORT_GAME)
    assert ann.state(table)["result"]["text"] == "ann 2 has no move left."


def test_with_three_sides_the_computer_takes_a_seat_that_is_given_up(tmp_path):
    with LocalHub(tmp_path / "tricks", registry=registry_with_examples()) as hub:
        ann, bob, cy = people = [hub.client(name, kind="human") for name in ("ann", "bob", "cy")]
        for person in people:
            person.register("secret")
        table = ann.create("tricks", {"players": 3})["table"]
        bob.join(table), cy.join(table)
        state = ann.resign(table, hand_over=True)
        assert (state["status"], state["seat"]) == ("playing", None)
        assert state["players"][0]["kind"] == "computer"
        hub.restart()
        ann, bob, cy = people = [hub.client(name, "secret") for name in ("ann", "bob", "cy")]
        while (state := bob.state(table))["status"] == "playing":
            if seat := state["to_move"]:
                move(people[seat], table, people[seat].state(table)["legal"][0])
            hub.finish_searches()
        assert state["result"]["gave_up"] == [0] and "ann had given up" in state["result"]["text"]
        assert state["result"]["ratings"][0] < 0
        assert [name for name, _ in standings(bob, "tricks")][2:] == ["ann"]
        (past,) = ann.history()
        assert (past["players"][0], past["result"]["gave_up"]) == ("ann", [0])


def test_a_partner_who_is_out_cannot_lose_the_game_and_is_not_waited_for(tmp_path):
    with LocalHub(tmp_path / "relay", registry=registry_with_examples("relay")) as hub:
        ann, bob, cy, di = (hub.client(name) for name in ("ann", "bob", "cy", "di"))
        table = ann.create("relay")["table"]
        for other in (bob, cy, di):
            other.join(table)
        move(ann, table, "drop")
        for harm in (ann.resign, ann.draw):
            with refused("not_allowed", "you are out"):
                harm(table)
        ann.close()
        hub.pass_time(600)
        with refused("not_allowed", "once an opponent is gone"):
            bob.claim(table)
        assert cy.state(table)["status"] == "playing"
