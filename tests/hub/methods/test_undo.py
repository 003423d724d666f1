import pytest

from tests.support.playing import move, play_moves, refused, start_game


def test_an_undo_needs_the_other_side(ann, bob):
    table = start_game(ann, bob)
    start = ann.state(table)
    play_moves([ann, bob], table, ["a1", "d4"])
    assert ann.undo(table)["ply"] == ann.undo(table)["ply"] == 2
    assert bob.heard("state")[-1]["undo"] == 0
    bob.undo(table)
    undone = ann.state(table)
    assert undone["revision"] != start["revision"]
    assert undone | {"revision": start["revision"]} == start
    with refused("stale"):
        ann.move(table, start["revision"], "a1")


def test_a_request_ends_when_declined_or_when_play_goes_on(ann, bob):
    table = start_game(ann, bob)
    with refused("not_allowed", "no move"):
        ann.undo(table)
    move(ann, table, "a1")
    ann.undo(table)
    assert bob.decline(table)["undo"] is None
    with refused("not_allowed", "already asked"):
        ann.undo(table)
    move(bob, table, "d4")
    ann.undo(table)
    move(ann, table, "a2")
    assert bob.state(table)["undo"] is None


def test_the_computer_agrees_and_stops_thinking(local_hub, ann):
    table = ann.create("boomboom", opponents=["hard"])["table"]
    move(ann, table, "a1")
    ((_, search),) = local_hub.runtime.searches
    assert ann.undo(table)["ply"] == 0
    assert search.done


def test_an_undo_never_gives_a_second_roll(ann):
    start = ann.create("detonator", opponents=["easy"])
    table = start["table"]
    move(ann, table, next(legal for legal in start["legal"] if legal != "end"))
    assert ann.undo(table)["view"] == start["view"]
    move(ann, table, "end")
    with refused("not_allowed", "past dice"):
        ann.undo(table)


def test_an_undo_outlasts_a_restart(local_hub, ann):
    table = ann.create("boomboom", opponents=["me"])["table"]
    play_moves([ann, ann], table, ["a1", "d4"])
    ann.undo(table)
    move(ann, table, "h8")
    before = ann.state(table)
    local_hub.restart()
    ann = local_hub.client("ann", ann.welcome["secret"])
    assert ann.state(table) == before
    assert ann.record(table).endswith("\na1 h8\n")


def test_an_undo_mints_no_time(local_hub, ann, bob):
    table = start_game(ann, bob, clock="1+30")
    for _ in range(3):
        local_hub.pass_time(2)
        move(ann, table, "a1")
        local_hub.pass_time(1)
        move(bob, table, "d4")
        ann.undo(table), bob.undo(table)
    assert ann.state(table)["clocks"] == [54_000, 57_000]


def test_an_undo_leaves_a_moment_to_whoever_has_spent_the_increment(local_hub, ann, bob):
    table = start_game(ann, bob, clock="1+30")
    play_moves([ann, bob], table, ["a1", "d4"])
    local_hub.pass_time(80)
    ann.undo(table)
    assert bob.undo(table)["clocks"] == [5_000, 60_000]


@pytest.mark.parametrize("answer", ["undo", "decline"])
def test_deciding_on_an_undo_costs_no_time(local_hub, ann, bob, answer):
    table = start_game(ann, bob, clock="1+0")
    move(ann, table, "a1")
    local_hub.pass_time(10)
    assert ann.undo(table)["paused"]
    local_hub.pass_time(200)
    answered = bob.call(answer, table=table)
    assert (answered["clocks"], "paused" in answered) == ([60_000, 50_000], False)
    local_hub.pass_time(60)
    assert ann.heard("state")[-1]["result"]["reason"] == "time"


@pytest.mark.parametrize(("answer", "left"), [("undo", 60_000), ("decline", 40_000)])
def test_asking_for_an_undo_buys_no_time_to_think(local_hub, ann, bob, answer, left):
    table = start_game(ann, bob, clock="1+0")
    play_moves([ann, bob], table, ["a1", "d4"])
    ann.undo(table)
    local_hub.pass_time(20)
    assert bob.call(answer, table=table)["clocks"] == [left, 60_000]
