import pytest

from kaboard.server.runtime import AwakeTime
from tests.support.playing import move, refused, start_game

DAY = 86_400


def test_a_clock_runs_for_the_seat_to_move(local_hub, ann, bob):
    table = ann.create("boomboom", clock="1+3")["table"]
    local_hub.pass_time(100)
    bob.join(table)
    local_hub.pass_time(10)
    assert ann.state(table)["clocks"] == [50_000, 60_000]
    move(ann, table, "a1")
    local_hub.pass_time(60)
    state = ann.heard("state")[-1]
    assert (state["clocks"], state["result"]["reason"]) == ([53_000, 0], "time")


@pytest.mark.parametrize(
    ("typed", "shown"), [(" 5 + 3", "5+3"), ("0,5+0", "0.5+0"), ("10+.5", None)]
)
def test_clocks_are_read_as_people_type_them(ann, typed, shown):
    if shown:
        assert ann.create("boomboom", clock=typed)["clock"] == shown
    else:
        with refused("bad_request"):
            ann.create("boomboom", clock=typed)


def test_the_increment_is_per_turn_and_not_per_step(ann, bob):
    table = start_game(ann, bob, "detonator", clock="1+3")
    move(ann, table, next(legal for legal in ann.state(table)["legal"] if legal != "end"))
    assert ann.state(table)["clocks"] == [60_000, 60_000]
    move(ann, table, "end")
    assert ann.state(table)["clocks"] == [63_000, 60_000]


@pytest.mark.parametrize(
    "late", [lambda ann, bob: move(ann, 1, "a1"), lambda ann, bob: bob.resign(1)]
)
def test_once_time_is_up_nothing_else_can_happen(local_hub, ann, bob, late):
    table = start_game(ann, bob, clock="1+0")
    local_hub.runtime.time += 60  # and the timer has not fired
    with pytest.raises(Exception, match="ann ran out of time"):
        late(ann, bob)
    local_hub.pass_time(1)
    ends = [state for state in bob.heard("state") if state["result"]]
    assert [(state["ply"], state["result"]["winners"]) for state in ends] == [(0, [1])]
    assert bob.state(table) == ends[0]


def test_downtime_is_charged_to_nobody(local_hub, ann, bob):
    table = start_game(ann, bob, clock="1+0")
    local_hub.pass_time(40)
    local_hub.hub.core.timekeeper.save_clocks()
    local_hub.runtime.settle()
    local_hub.restart(after_seconds=DAY)
    local_hub.pass_time(600)
    ann = local_hub.client("ann", ann.welcome["secret"])
    local_hub.pass_time(0)
    local_hub.pass_time(5)
    assert ann.state(table)["clocks"] == [15_000, 60_000]


def test_a_sleeping_laptop_is_charged_to_nobody():
    now = AwakeTime(iter([100, 101, 5000, 5002]).__next__).now
    assert [now(), now(), now()] == [101, 101, 103]


def test_a_game_can_be_claimed_after_the_wait(local_hub, ann, bob):
    table = start_game(ann, bob)
    with refused("not_allowed", "gone for 300s"):
        ann.claim(table)
    bob.close()
    local_hub.pass_time(290)
    with refused("not_allowed", "claim in 10s"):
        ann.claim(table)
    local_hub.pass_time(10)
    assert ann.state(table)["status"] == "playing"
    assert ann.claim(table)["result"]["reason"] == "abandoned"


def test_a_waiting_bot_is_given_the_claim(local_hub, ann):
    bot = local_hub.client("bot")
    waiting = bot.start("wait", table=start_game(ann, bot))
    ann.close()
    local_hub.pass_time(300)
    assert bot.outcome(waiting)["result"]["winners"] == [1]


def test_an_open_table_closes_once_its_opener_has_long_gone(local_hub, ann, bob):
    kept, stale = (client.create("boomboom")["table"] for client in (ann, bob))
    bob.close()
    local_hub.pass_time(300)
    assert [ann.state(table)["status"] for table in (kept, stale)] == ["open", "aborted"]


def test_a_forgotten_game_lets_go_of_its_names(local_hub, ann, bob, cy):
    table = start_game(ann, bob)
    local_hub.restart(after_seconds=20 * DAY)
    local_hub.pass_time(1800)
    with refused("name_taken"):
        local_hub.client("ann")
    local_hub.pass_time(1800)
    assert local_hub.client("ann").state(table)["status"] == "aborted"


def test_the_computers_move_starts_no_clock_while_its_opponent_is_not_back(local_hub, ann):
    table = ann.create("boomboom", seat=1, opponents=["hard"], clock="1+0")["table"]
    local_hub.restart()
    local_hub.finish_searches()
    local_hub.pass_time(120)
    ann = local_hub.client("ann", ann.welcome["secret"])
    assert (ann.state(table)["to_move"], ann.state(table)["clocks"]) == (1, [60_000, 60_000])
    local_hub.pass_time(0)
    local_hub.pass_time(10)
    assert ann.state(table)["clocks"] == [60_000, 50_000]
