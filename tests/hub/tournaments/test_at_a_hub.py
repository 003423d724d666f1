"""Tournaments through the hub's methods, with a real database and time in hand."""

import pytest

from kaboard.settings import Settings
from tests.hub.tournaments.club import NO_SHOW, WEEK
from tests.support.local_hub import LocalHub
from tests.support.playing import move, refused


def test_a_swiss_with_a_latecomer_a_leaver_and_a_crash(club):
    club.start("a b c d e f g", rounds=4)
    club.arrive("late").enter(club.number)
    club.play()
    club.people["b"].withdraw(club.number)
    club.play(club.live[0])
    before = club.now
    club.local.restart(after_seconds=600)
    club.local.pass_time(600)
    assert club.now == before
    for name in list(club.people):
        club.arrive(name)
    while club.live:
        club.play()
    end = club.now
    assert (end["status"], end["round"], end["ended_because"]) == ("over", 4, "")
    totals = dict.fromkeys(club.column("points"), 0)
    for row in end["pairings"]:
        for name, points in zip(row["players"], row["points"], strict=True):
            totals[name] += points
    assert club.column("points") == totals
    assert [row["round"] for row in end["pairings"] if "late" in row["players"]] == [2, 3, 4]
    assert [row["round"] for row in end["pairings"] if "b" in row["players"]] == [1, 2]
    club.local.restart()
    assert club.local.client("reader").tournaments() == [end]


def test_next_game_waits_for_a_game_and_is_null_at_the_end(club):
    number = club.boss.open_tournament("boomboom", "round robin", {"size": 4})["tournament"]
    club.number, ann, bob = number, club.arrive("ann"), club.arrive("bob")
    ann.enter(number), bob.enter(number)
    asked = ann.start("next_game", tournament=number)
    ann.ping()
    assert asked not in ann.replies
    club.boss.start_tournament(number)
    state = ann.outcome(asked)
    assert (state["tournament"], state["clock"]) == (number, "5+5")
    assert state["no_help"]
    for help in ("hint", "undo"):
        with refused("not_allowed", f"no {help}s"):
            club.people[club.live[0]["players"][0]].call(help, table=state["table"])
    club.play()
    assert ann.next_game(number) is None


def test_the_second_game_swaps_the_seats_on_the_same_deal(club):
    club.start("a b c", game="detonator", games_per_match=2, rounds=1)
    (first,) = club.live
    deal = club.boss.state(first["table"])["view"]["cards"]
    club.people[first["players"][0]].resign(first["table"])
    (second,) = club.live
    assert second["players"] == first["players"][::-1]
    assert club.boss.state(second["table"])["view"]["cards"] == deal
    assert len(club.local.archive.table(second["table"]).spec.terms.opening) == 1
    assert club.now["pairings"][-1]["points"] == [2]


def test_a_no_show_forfeits_and_is_paused_until_they_return(club):
    club.start("a b c d", rounds=3, pause_seconds=5)
    one, other = club.live
    club.play(other)
    club.local.pass_time(10)
    club.make_a_move(one)
    club.local.pass_time(NO_SHOW - 1)
    assert club.live == [one]
    club.local.pass_time(1)
    idler = one["players"][1]
    assert club.now["pairings"][0] == one | {"points": [1, 0], "forfeit": True}
    assert club.column("status")[idler] == "paused"
    club.local.pass_time(5)
    assert not any(idler in row["players"] for row in club.live)
    club.arrive(idler)
    assert club.column("status")[idler] == "in"


def test_a_no_show_stays_paused_across_a_restart(club):
    club.start("a b c d", rounds=3)
    idler = club.live[0]["players"][0]
    club.make_a_move(club.live[1]), club.make_a_move(club.live[1])
    club.local.pass_time(NO_SHOW)
    club.come_back(60)
    assert club.column("status")[idler] == "paused"
    club.people[idler].enter(club.number)
    assert club.column("status")[idler] == "in"


def test_after_a_first_move_only_the_clock_decides(club):
    club.start("a b c d", rounds=1, clock="10+0")
    one, other = club.live
    club.local.pass_time(10)
    assert club.boss.state(one["table"])["start_within"] == NO_SHOW - 10
    club.make_a_move(one)
    assert club.boss.state(one["table"])["start_within"] == NO_SHOW
    club.make_a_move(one)
    assert "start_within" not in club.boss.state(one["table"])
    club.make_a_move(one)
    for name in (one["players"][1], *other["players"]):
        club.people[name].close()
    club.local.pass_time(599)
    assert [row["points"] for row in club.now["pairings"]] == [None, [0, 0]]
    with refused("not_allowed"):
        club.people[one["players"][0]].claim(one["table"])
    club.local.pass_time(1)
    assert club.now["pairings"][0] == one | {"points": [1, 0]}


def test_a_game_that_nobody_returns_to_after_a_restart_ends_by_its_clock(club):
    club.start("a b c", rounds=1, clock="10+0")
    (game,) = club.live
    club.make_a_move(game), club.make_a_move(game)
    club.local.restart()
    club.arrive(*{"a", "b", "c"} - set(game["players"]))
    club.local.pass_time(2 * NO_SHOW)
    club.local.pass_time(600)
    assert club.now["pairings"][0]["points"] == [0, 1]


@pytest.mark.parametrize("restart", [False, True])
def test_a_pause_stops_the_games_and_their_clocks_for_a_holiday(club, restart):
    club.start("a b c d", rounds=2)
    begun, unbegun = games = club.live
    club.make_a_move(begun), club.make_a_move(begun)
    club.local.pass_time(20)
    mover = club.people[begun["players"][0]]
    before = mover.state(begun["table"])
    club.boss.pause_tournament(club.number)
    with refused("stale"):
        mover.move(begun["table"], before["revision"], before["legal"][0])
    with refused("not_your_turn"):
        move(mover, begun["table"], before["legal"][0])
    club.people[unbegun["players"][0]].close()
    if restart:
        club.come_back(3 * WEEK)
    club.local.pass_time(3 * WEEK)
    club.local.pass_time(3600)
    mover = club.arrive(begun["players"][0])
    state = mover.state(begun["table"])
    assert (club.live, state["clocks"], state["paused"]) == (games, before["clocks"], True)
    waiting = mover.start("wait", table=begun["table"])
    assert waiting not in mover.replies
    club.boss.pause_tournament(club.number, paused=False)
    assert mover.outcome(waiting)["legal"] == before["legal"]
    club.local.pass_time(NO_SHOW - 1)
    assert club.live == games
    assert mover.state(begun["table"])["clocks"][0] == before["clocks"][0] - (NO_SHOW - 1) * 1000


def test_a_forgotten_tournament_ends_only_if_nobody_is_there(club):
    club.start("a b", rounds=1, clock="1440+0")
    club.make_a_move(club.live[0]), club.make_a_move(club.live[0])
    club.come_back(3 * WEEK)
    club.local.pass_time(3600)
    assert club.now["status"] == "running"
    club.local.restart()
    club.local.pass_time(3600)
    assert club.now["end_reason"] == "deserted"


def test_round_one_goes_by_rating_and_then_by_lot(club):
    for name in ("weak", "strong"):
        club.arrive(name).register("a password")
        club.secrets[name] = "a password"
    table = club.people["weak"].create("boomboom", {"size": 4})["table"]
    club.people["strong"].join(table)
    game = {"table": table, "players": ["weak", "strong"]}
    club.make_a_move(game), club.make_a_move(game)
    club.people["weak"].resign(table)
    top_boards = set()
    for _ in range(5):
        club.start("weak a b c d strong", rounds=1)
        top_boards.add(tuple(club.live[0]["players"]))
        club.boss.end_tournament(club.number)
    assert {first for first, _ in top_boards} == {"strong"} and len(top_boards) > 1


def test_between_two_games_it_says_what_comes_next(club):
    club.start("a b", games_per_match=2, pause_seconds=10)
    (first,) = club.live
    club.play()
    club.local.pass_time(2)
    assert club.now["second_games"] == [{"players": first["players"][::-1], "seconds": 3}]


def test_a_removal_can_be_undone(club):
    club.start("a b c d", "round_robin", pause_seconds=10)
    assert club.now["rounds"] == 3
    club.boss.remove_entrant(club.number, "a")
    club.play()
    club.boss.restore_entrant(club.number, "A")
    club.local.pass_time(10)
    assert any("a" in row["players"] for row in club.live)


def test_guests_keep_their_names_until_it_is_over(club):
    club.start("a b c")
    for name in "abc":
        club.people[name].close()
    club.local.restart()
    for name in ("a", "b", "c", "boss"):
        with refused("name_taken"):
            club.local.client(name)
    club.arrive("boss").end_tournament(club.number)
    assert club.now["end_reason"] == "organiser"
    assert club.local.client("a").tables() == []


def test_rolling_pairs_whoever_is_free_until_time_is_up(club):
    club.start("a b c", "rolling", minutes=1, clock="10+0")
    (first,) = club.live
    (spare,) = {"a", "b", "c"} - set(first["players"])
    club.play()
    assert spare in club.live[0]["players"]
    club.make_a_move(club.live[0]), club.make_a_move(club.live[0])
    club.boss.pause_tournament(club.number)
    club.local.pass_time(100)
    assert club.boss.pause_tournament(club.number, paused=False)["seconds_left"] == 60
    club.local.pass_time(60)
    assert (club.now["status"], club.now["seconds_left"]) == ("running", 0)
    club.play()
    assert (club.now["status"], sum(club.column("points").values())) == ("over", 2)


def test_the_organisers_powers_are_theirs_and_the_hosts(club):
    club.start("a b c d", rounds=3)
    table = club.live[0]["table"]
    powers = {
        "start_tournament": {},
        "pause_tournament": {},
        "add_computer": {"level": "easy"},
        "remove_entrant": {"name": club.live[0]["players"][0].upper()},
        "restore_entrant": {"name": club.live[0]["players"][0]},
        "correct_result": {"table": table, "result": "draw"},
        "end_tournament": {},
    }
    for method, params in powers.items():
        with refused("not_allowed", "organiser"):
            club.people["a"].call(method, tournament=club.number, **params)
        club.local.admin(method, tournament=club.number, **params)
    (row,) = club.now["pairings"]
    assert (row["table"], row["points"], row["corrected"]) == (table, [0.5, 0.5], True)


def test_a_pause_holds_the_next_round_and_the_computer_plays_its_games(club):
    club.start("a b", "round_robin")
    club.boss.add_computer(club.number, "random")
    club.boss.pause_tournament(club.number)
    club.people["a"].resign(club.live[0]["table"])
    assert club.live == []
    club.boss.pause_tournament(club.number, paused=False)
    assert "random" in club.live[0]["players"]


def test_a_result_that_cannot_be_stored_counts_for_nothing(club):
    club.start("a b", rounds=1)
    (row,) = club.live
    club.local.runtime.disk_is_full = True
    with refused("internal"):
        club.people["a"].resign(row["table"])
    club.local.pass_time(NO_SHOW)
    assert club.live == [row]
    club.local.runtime.disk_is_full = False
    club.local.pass_time(1)
    assert (club.now["status"], sum(club.column("points").values())) == ("over", 1)


def test_a_game_that_the_computer_ends_as_the_hub_starts_is_scored(club):
    local, runtime = club.local, club.local.runtime
    club.number = club.boss.open_tournament("duel", "swiss")["tournament"]
    for level in "random", "random:1s":
        club.boss.add_computer(club.number, level)
    runtime.holds_commits = True
    club.boss.start("start_tournament", tournament=club.number)
    runtime.settle()
    while not any(it.pending.finished for it in local.hub.core.tables.unfinished.values()):
        runtime.finish_commit(), runtime.settle()
    local.restart()
    assert club.now["status"] == "over" and sum(club.column("points").values()) == 1


def test_a_tournament_whose_option_has_gone_from_its_game_is_still_listed(club, monkeypatch):
    club.start("a b")
    club.play()
    monkeypatch.setattr(club.local.registry.games["boomboom"], "options", ())
    assert [it["options"]["size"] for it in club.boss.tournaments()] == [4]


def test_only_followers_are_told(club):
    fan = club.arrive("fan")
    assert fan.follow_tournaments() == []
    club.start("a b")
    fan.enter(club.number)
    club.local.pass_time(1)
    (news,) = fan.heard("tournament")
    assert (news["round"], news["entry"], news["entrants"]) == (1, "in", 3)
    assert club.people["a"].heard("tournament") == []


def test_the_sums_add_up_to_the_tie_breaks(club):
    club.start("a b c d e")
    while club.live:
        club.play()
    for row in club.now["standings"]:
        sums = club.boss.tie_breaks(club.number, row["name"])["sums"]
        added = [sum(term["value"] for term in it["terms"]) for it in sums]
        assert added == [it["value"] for it in row["tie_breaks"]]


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"game": "detonator", "options": {"players": 4}}, "needs two seats.*4 seats"),
        ({"format": "knockout"}, "swiss, round_robin, rolling"),
        ({"rounds": 0}, "rounds is 1 to"),
        ({"minutes": 5}, "only a rolling"),
        ({"format": "rolling", "minutes": float("nan")}, "minutes is above 0"),
        ({"pause_seconds": -0.5}, "pause_seconds is 0 to"),
        ({"format": "ladder", "games_per_match": 1}, "two games a match"),
        ({"games_per_match": 3}, "1 or 2"),
        ({"title": "x" * 81}, "80 characters"),
    ],
)
def test_bad_terms_are_refused(club, terms, words):
    with refused("bad_request", words):
        club.boss.call("open_tournament", **{"game": "boomboom", "format": "swiss"} | terms)
    assert club.boss.tournaments() == []


def test_the_host_can_keep_organising_to_themselves(tmp_path):
    with LocalHub(tmp_path, Settings(anyone_organises=False)) as local:
        with refused("not_allowed", "only the host"):
            local.client("ann").open_tournament("boomboom", "swiss")
        assert local.admin("open_tournament", game="boomboom", format="swiss")["organiser"] is None
