from tests.support.playing import SHORT_GAME, move, play_moves, refused, start_game


def test_a_move_is_shown_and_confirmed_only_once_committed(local_hub, ann, bob):
    table = start_game(ann, bob)
    before, heard = bob.state(table), len(bob.notifications)
    local_hub.runtime.holds_commits = True
    request = ann.start("move", table=table, revision=before["revision"], move="a1")
    behind = ann.start("state", table=table)
    assert bob.state(table) == before
    assert len(bob.notifications) == heard and request not in ann.replies
    local_hub.runtime.finish_commit()
    assert ann.outcome(request)["ply"] == ann.outcome(behind)["ply"] == 1
    assert bob.heard("state")[-1]["ply"] == 1


def test_pipelined_moves_share_a_commit(local_hub, ann):
    states = [ann.create("boomboom", opponents=["me"]) for _ in range(100)]
    local_hub.runtime.holds_commits = True
    requests = [
        ann.start("move", table=state["table"], revision=state["revision"], move="a1")
        for state in states
    ]
    local_hub.runtime.settle()
    local_hub.runtime.finish_commit()
    assert [ann.outcome(request)["ply"] for request in requests] == [1] * 100


def test_a_failed_commit_fails_what_was_built_on_it(local_hub, ann, bob):
    runtime = local_hub.runtime
    runtime.holds_commits = runtime.disk_is_full = True
    opening = ann.start("seek", game="boomboom")
    runtime.settle()
    joining = bob.start("seek", game="boomboom")
    runtime.finish_commit()
    for client, request in [(ann, opening), (bob, joining)]:
        with refused("internal", "disk is full"):
            client.outcome(request)
    runtime.holds_commits = runtime.disk_is_full = False
    assert ann.tables() == [] and ann.notifications == []
    assert [person["tables"] for person in ann.who()] == [[], []]
    assert ann.seek("boomboom")["table"] == bob.seek("boomboom")["table"]


def test_a_full_disk_changes_nothing_and_costs_no_time(local_hub, ann, bob):
    table = start_game(ann, bob, clock="1+5")
    local_hub.pass_time(10)
    before = ann.state(table)
    local_hub.runtime.disk_is_full = True
    with refused("internal", "nothing changed"):
        move(ann, table, "b3")
    for _ in range(10):
        local_hub.pass_time(60)
    assert ann.state(table) == before
    local_hub.runtime.disk_is_full = False
    play_moves([ann, bob], table, SHORT_GAME)
    assert ann.state(table)["result"]["reason"] == "rules"


def test_the_computer_moves_once_there_is_room_again(local_hub, ann):
    table = ann.create("boomboom", seat=1, opponents=["easy"])["table"]
    local_hub.runtime.disk_is_full = True
    local_hub.finish_searches()
    local_hub.runtime.disk_is_full = False
    local_hub.pass_time(5)
    local_hub.finish_searches()
    assert ann.state(table)["ply"] == 1
