import pytest

from tests.support.playing import move, refused, start_game


@pytest.fixture(autouse=True)
def registered(ann, bob):
    ann.register("secret")
    bob.register("secret")


def standings(client, game="boomboom"):
    return [(entry["name"], entry["games"]) for entry in client.top(game)]


def test_a_result_counts_once_and_for_its_own_game(local_hub, ann, bob):
    table = start_game(ann, bob)
    local_hub.runtime.disk_is_full = True
    with refused("internal"):
        ann.resign(table)
    local_hub.runtime.disk_is_full = False
    ann.resign(table)
    local_hub.restart()
    reader = local_hub.client("reader")
    reader.state(table)
    assert standings(reader) == [("bob", 1), ("ann", 1)]
    assert standings(reader, "detonator") == []


def test_partners_rise_and_fall_together(ann, bob):
    table = ann.create("detonator", {"players": 4}, opponents=["easy", "bob", "hard"])["table"]
    bob.join(table)
    bob.resign(table)
    ratings = {entry["name"]: entry["rating"] for entry in ann.top("detonator")}
    assert ratings["easy"] == ratings["hard"] > ratings["ann"] == ratings["bob"]


def test_games_that_prove_nothing_are_not_rated(local_hub, ann, bob, cy):
    hinted, undone = start_game(ann, bob), start_game(ann, bob)
    ann.start("hint", table=hinted)
    local_hub.finish_searches()
    move(ann, undone, "a1"), ann.undo(undone), bob.undo(undone)
    others = [ann.create("boomboom", opponents=[rival])["table"] for rival in ("me", "hard:1ms")]
    for table in (hinted, undone, start_game(ann, cy), *others):
        ann.resign(table)
    assert standings(ann) == []
