from tests.support.playing import move, refused, start_game


def test_the_computer_is_asked_with_its_own_view_alone(local_hub, ann):
    state = ann.create("duel", opponents=["Hard:50ms"])
    assert state["players"][1] == {"name": "hard:50ms", "kind": "computer", "connected": True}
    move(ann, state["table"], state["legal"][0])
    ((job, _),) = local_hub.runtime.searches
    *_, seat, level = job.arguments
    assert (seat, level, job.seconds) == (1, "hard", 0.05)
    assert not any(card in str(job.arguments) for card in state["legal"])


def test_the_computer_keeps_to_its_clock_and_the_hosts_limit(local_hub, ann):
    ann.create("boomboom", seat=1, opponents=["hard:10s"], clock="0.1+0")
    assert local_hub.runtime.searches[0][0].seconds < 1
    with refused("limit", "at most 10s"):
        ann.create("boomboom", opponents=["hard:11s"])


def test_a_search_stops_when_its_table_ends(local_hub, ann):
    ann.resign(ann.create("boomboom", seat=1, opponents=["hard"])["table"])
    assert local_hub.runtime.searches[0][1].done


def test_a_search_resumes_after_a_restart(local_hub, ann):
    table = ann.create("boomboom", seat=1, opponents=["easy"])["table"]
    local_hub.restart()
    local_hub.finish_searches()
    assert local_hub.client("reader").state(table)["ply"] == 1


def test_a_failed_search_does_not_stall_the_game(local_hub, ann, caplog):
    table = ann.create("boomboom", seat=1, opponents=["hard"])["table"]
    local_hub.runtime.searches.pop()[1].reject(RuntimeError("no luck"))
    local_hub.pass_time(5)
    assert ann.state(table)["ply"] == 1
    assert "the plugin of boomboom failed" in caplog.text


def test_a_hint_is_a_legal_move_for_the_seat_to_move(local_hub, ann, bob):
    table = start_game(ann, bob)
    with refused("not_your_turn"):
        bob.hint(table)
    request = ann.start("hint", table=table)
    local_hub.finish_searches()
    assert ann.outcome(request)["move"] in ann.state(table)["legal"]
