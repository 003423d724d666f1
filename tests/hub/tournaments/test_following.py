"""What followers, watchers and the projector are told, and what the host can take down."""

import sqlite3
from contextlib import closing

import pytest

from kaboard.core.tournaments.projector import PODIUM_SECONDS
from tests.hub.tournaments.club import WEEK
from tests.support.playing import refused


def patched(rows, changes):
    by_id = {row["id"]: row for row in rows}
    order = [*by_id] if changes["order"] is None else changes["order"]
    for row in changes["rows"]:
        by_id[row["id"]] = by_id.get(row["id"], {}) | row
    return [by_id[key] for key in order]


def as_watched(client, first):
    for changes in client.heard("tournament_changes"):
        lists = {key: patched(first[key], changes[key]) for key in ("standings", "pairings")}
        first = changes | lists
    return first


@pytest.mark.parametrize("format", ["swiss", "round_robin", "rolling"])
def test_the_changes_add_up_to_the_tournament_whenever_watching_began(club, format):
    club.start("a b c d e", format, clock="60+0")
    watchers = []
    for step in range(8):
        club.play(*club.live[:1])
        fan = club.local.client(f"fan{step}")
        watchers.append((fan, fan.call("watch_tournament", tournament=club.number)))
        if step == 2:
            club.local.admin("rename", name="a", to="z")
            club.people["z"] = club.people["a"]
        club.local.pass_time(step % 2)
    now = club.boss.tournament(club.number, latest=True)
    assert "z" in {row["name"] for row in now["standings"]}
    for fan, first in watchers:
        assert [as_watched(fan, first)[key] for key in ("standings", "pairings", "status")] == [
            now[key] for key in ("standings", "pairings", "status")
        ]


def test_a_result_sends_only_the_rows_that_it_changed(club):
    club.start(" ".join(f"p{number}" for number in range(20)))
    fan, game = club.arrive("fan"), club.live[3]
    fan.call("watch_tournament", tournament=club.number)
    club.local.pass_time(1)
    fan.follow_tournaments(every_result=False)
    fan.notifications.clear()
    club.people[game["players"][0]].resign(game["table"])
    club.local.pass_time(1)
    (changes,) = fan.heard("tournament_changes")
    assert changes["pairings"] == {"rows": [{"id": game["id"], "points": [0, 1]}], "order": None}
    assert fan.heard("tournament") == []
    fan.call("unwatch_tournament")
    club.play()
    club.local.pass_time(1)
    assert len(fan.heard("tournament_changes")) == len(fan.heard("tournament")) == 1
    assert fan.pairings(club.number, 1) == club.now["pairings"][:10]


def stored_text(club):
    with closing(sqlite3.connect(club.local.folder.path / "kaboard.db")) as database:
        specs = database.execute("SELECT spec FROM tournaments").fetchall()
        return repr([specs, database.execute("SELECT fields FROM tournament_events").fetchall()])


@pytest.mark.parametrize(
    ("method", "params"), [("mute", {}), ("ban", {}), ("rename", {"to": "polite"})]
)
def test_a_mute_a_ban_or_a_rename_takes_down_titles_old_and_new(club, method, params):
    for _ in range(7):
        club.start("Abigail Benedict", title="Teacher smells")
        club.boss.end_tournament(club.number)
    club.boss.open_tournament("boomboom", "swiss", title="Teacher smells")
    club.people["Abigail"].open_tournament("boomboom", "swiss", title="Friday club")
    club.come_back(WEEK)
    fan = club.arrive("fan")
    fan.follow_tournaments(every_result=False)
    club.local.admin(method, name="boss", **params)
    club.local.pass_time(1)
    told = {it["tournament"]: it["title"] for it in fan.heard("tournament")}
    assert told == dict.fromkeys(range(1, 9), "Boom-boom tournament")
    assert fan.tournament(9)["title"] == "Friday club"
    assert "smells" not in stored_text(club) and "Abigail" not in stored_text(club)


def test_the_host_retitles_and_deletes(club):
    club.start("a b", title="Teacher smells")
    (game,) = club.live
    club.people["a"].follow_tournaments()
    for method, params in ("retitle_tournament", {"title": "x"}), ("delete_tournament", {}):
        with refused("unknown_method"):
            club.boss.call(method, tournament=1, **params)
    club.local.admin("retitle_tournament", tournament=1, title=" Spring  cup ")
    club.local.admin("rename", name="boss", to="polite")
    assert club.now["title"] == "Spring cup"
    club.local.admin("delete_tournament", tournament=1)
    club.local.pass_time(1)
    assert club.people["a"].heard("tournament")[-1]["deleted"]
    assert club.people["a"].state(game["table"])["status"] == "aborted"
    for _ in range(2):
        with refused("not_found"):
            club.local.admin("tournament", tournament=1)
        assert club.local.admin("tournaments") == club.local.admin("past_tournaments") == []
        club.local.restart()
    assert club.local.admin("open_tournament", game="boomboom", format="swiss")["tournament"] == 2


def test_every_past_tournament_can_be_found_with_its_date(club):
    for week in range(1, 26):
        club.local.admin("open_tournament", game="boomboom", format="swiss", title=f"Week {week}")
        club.local.admin("end_tournament", tournament=week)
        club.local.pass_time(WEEK)
    newest = club.boss.past_tournaments()
    found = newest + club.boss.past_tournaments(before=newest[-1]["tournament"])
    assert [it["tournament"] for it in found] == [*range(25, 0, -1)]
    assert found[0]["opened_at"] - found[1]["opened_at"] == WEEK
    assert [it["title"] for it in club.boss.past_tournaments(search="EEK 3")] == ["Week 3"]


def test_a_players_new_tournament_leaves_the_podium_on_the_projector(club):
    screen = club.local.client()
    screen.call("look_on")
    club.start("a b", rounds=1)
    club.play()
    assert screen.call("follow_projector") == {"choice": "auto", "tournament": 1}
    club.people["a"].open_tournament("boomboom", "swiss")
    for name in "cde":
        club.arrive(name).enter(2)
    club.local.pass_time(PODIUM_SECONDS - 1)
    assert screen.heard("projector") == []
    club.local.pass_time(60)
    club.boss.correct_result(1, 1, "draw")
    club.local.pass_time(1)
    assert screen.heard("projector") == [{"choice": "auto", "tournament": 2}]


def test_the_hosts_choice_for_the_projector_lasts(club):
    club.start("a b", rounds=1)
    club.play()
    with refused("not_found"):
        club.local.admin("set_projector", choice=7)
    club.local.admin("set_projector", choice=1)
    club.come_back(WEEK)
    club.start("a b c d")
    assert club.local.admin("follow_projector") == {"choice": 1, "tournament": 1}
    club.local.admin("delete_tournament", tournament=1)
    assert club.local.admin("follow_projector") == {"choice": "auto", "tournament": 2}
    assert club.local.admin("set_projector", choice="games")["tournament"] is None
