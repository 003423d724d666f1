"""Lessons, puzzles, reviews and playing on, through the hub's methods."""

import pytest

from tests.support.playing import SHORT_GAME, play_moves, refused, start_game

MOVES = ["b2", "d4", "a1", "d4", "d1", "c3"]
"""ann throws away a win with the third of them."""


@pytest.fixture
def hub(local_hub):
    return local_hub


def finished_table(player, moves=MOVES):
    table = player.create("boomboom", {"size": 4}, opponents=["me"])["table"]
    for move in moves:
        player.move(table, player.state(table)["revision"], move)
    return table


def do_job(hub, *, in_time=True):
    job, result = hub.runtime.searches.pop(0)
    result.resolve(job.work(lambda: not in_time, *job.arguments))
    hub.runtime.settle()
    return job


def with_job(hub, client, method, **params):
    request = client.start(method, **params)
    hub.runtime.settle()
    do_job(hub)
    return client.outcome(request)


def solved(client, kind):
    return [task["number"] for task in client.course("boomboom")[kind] if task["solved"]]


def test_a_lesson_is_tried_and_then_kept_as_solved(hub):
    ann, bob = hub.client("ann"), hub.client("bob")
    (start,) = ann.lesson("boomboom", 3)["scenes"]
    assert "b2" in [choice["move"] for choice in start["choices"]]
    assert ann.lesson("boomboom", 3, ["a1"])["status"] == "failed"
    with refused("illegal_move", "touches o's piece"):
        ann.lesson("boomboom", 3, ["d4"])
    assert solved(ann, "lessons") == []
    for _ in range(2):
        done = ann.lesson("boomboom", 3, ["Boom B2"])
    assert (done["status"], done["moves"], done["legal"]) == ("solved", ["b2"], [])
    assert not done["scenes"][-1]["choices"]
    assert solved(bob, "lessons") == []
    hub.restart()
    assert solved(hub.client("ann", ann.welcome["secret"]), "lessons") == [3]


def test_a_puzzle_is_judged_in_another_process_and_shows_each_reply(hub):
    ann, which = hub.client("ann"), {"game": "boomboom", "number": 61}
    assert ann.puzzle(**which)["title"] == "Win in 2 turns"
    first = with_job(hub, ann, "puzzle", **which, hint=True)["hint"]
    half = with_job(hub, ann, "puzzle", **which, moves=[first], hint=True)
    assert [scene["story"].split()[0] for scene in half["scenes"]] == ["ann", "coach"]
    assert solved(ann, "puzzles") == []
    done = with_job(hub, ann, "puzzle", **which, moves=[first, half["hint"]])
    assert (done["status"], solved(ann, "puzzles")) == ("solved", [61])
    with refused("illegal_move", "off the board"):
        with_job(hub, ann, "puzzle", **which, moves=["z9"])


def test_puzzles_that_wait_to_be_judged_hold_up_nothing_and_are_limited(hub):
    ann, which = hub.client("ann"), {"game": "boomboom", "number": 61, "hint": True}
    requests = [ann.start("puzzle", **which) for _ in range(4)]
    ann.ping()  # by which the page knows that it is still connected
    with refused("limit"):
        ann.puzzle(**which)
    do_job(hub)
    assert ann.outcome(requests[0])["hint"]
    ann.start("puzzle", **which)
    hub.runtime.settle()
    assert len(hub.runtime.searches) == 4


def test_a_check_that_a_busy_hub_cuts_short_is_done_again_at_leisure(hub):
    ann = hub.client("ann")
    request = ann.start("puzzle", game="boomboom", number=61, hint=True)
    hub.runtime.settle()
    assert not do_job(hub, in_time=False).background
    assert do_job(hub).background
    assert ann.outcome(request)["hint"]


@pytest.mark.parametrize(
    ("game", "number", "cause"), [("boomboom", 0, "lessons 1 to 10"), ("duel", 1, "no lessons")]
)
def test_a_lesson_that_isnt_there(hub, game, number, cause):
    with refused("not_found", cause):
        hub.client("ann").lesson(game, number)


def test_a_review_is_one_background_job_for_everyone(hub):
    ann, bob = hub.client("ann"), hub.client("bob")
    table = finished_table(ann)
    requests = [client.start("review", table=table) for client in (ann, bob)]
    ann.ping()  # it holds up nothing
    assert do_job(hub).background and not hub.runtime.searches
    assert ann.outcome(requests[0]) == bob.outcome(requests[1]) == bob.review(table)
    assert [verdict["move"] for verdict in bob.review(table)["moves"]] == MOVES


def test_an_unfinished_game_gets_no_help(hub):
    ann = hub.client("ann")
    table = finished_table(ann, MOVES[:2])
    with refused("not_allowed", "over"):
        ann.review(table)
    with refused("not_allowed", "over"):
        ann.play_on(table, 1)
    assert not hub.runtime.searches


def test_one_player_cant_fill_the_queue_of_reviews(hub):
    ann, bob = hub.client("ann"), hub.client("bob")
    *first, third = [finished_table(ann) for _ in range(3)]
    for table in first:
        ann.start("review", table=table)
    with refused("limit", "your other games"):
        ann.review(third)
    do_job(hub)
    ann.start("review", table=third), bob.start("review", table=finished_table(bob))
    hub.runtime.settle()
    second, _, last = (job.seconds for job, _ in hub.runtime.searches)
    assert last < second  # they get shorter as the queue grows


def test_requests_for_one_review_cant_pile_up(hub):
    table = finished_table(ann := hub.client("ann"))
    *waiting, last = [ann.start("review", table=table) for _ in range(11)]
    with refused("limit"):
        ann.outcome(last)
    do_job(hub)
    assert all(ann.outcome(request) == ann.review(table) for request in waiting)


def test_playing_on_starts_an_unrated_game_from_the_middle(hub):
    ann = hub.client("ann")
    ann.register("a password")
    old = finished_table(ann)
    with refused("not_allowed", "earlier move"):
        ann.play_on(old, 6)
    with refused("bad_request", "from 0 to 6"):
        ann.play_on(old, 7)
    with refused("bad_request", "no computer level"):
        ann.play_on(old, 2, "bob")
    state = ann.play_on(old, 2, "easy")
    table = state["table"]
    assert (state["ply"], state["seat"], state["players"][1]["name"]) == (2, 0, "easy")
    ann.move(table, state["revision"], "b2")
    assert ann.state(table)["result"]["winners"] == [0]
    assert "b2 d4 b2" in ann.record(table) and ann.top("boomboom") == []


def test_a_winner_plays_on_with_the_side_to_move_and_a_loser_with_their_own(hub):
    ann, bob = hub.client("ann"), hub.client("bob")
    old = start_game(ann, bob)
    play_moves((ann, bob), old, SHORT_GAME)
    assert [ann.play_on(old, ply)["seat"] for ply in (2, 3)] == [0, 1]
    assert [bob.play_on(old, ply)["seat"] for ply in (2, 3)] == [1, 1]


def test_an_undo_stops_where_playing_on_began(hub):
    ann = hub.client("ann")
    table = ann.play_on(finished_table(ann), 2, "easy")["table"]
    with refused("not_allowed", "no move to take back"):
        ann.undo(table)
    ann.move(table, ann.state(table)["revision"], "a1")
    before = ann.undo(table)
    hub.restart()
    after = hub.client("ann", ann.welcome["secret"]).state(table)
    assert (after["ply"], after["view"]) == (2, before["view"])


def test_an_undo_keeps_the_steps_from_which_playing_on_began(hub):
    ann = hub.client("ann")
    old = ann.create("detonator", opponents=["me"])["table"]
    state = ann.state(old)
    ply = ann.move(old, state["revision"], state["legal"][0])["ply"]
    ann.resign(old)
    state = ann.play_on(old, ply)
    ann.move(state["table"], state["revision"], state["legal"][0])
    assert ann.undo(state["table"])["ply"] == ply
