"""A whole evening, as its host and its players see it."""

import csv
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from kaboard_sdk import Disconnected, HubError
from tests.end_to_end.browser.test_console import open_console
from tests.support.hub_process import PATIENCE, eventually

expect = pytest.importorskip("playwright.sync_api").expect


def play_as_bot(hub, name, secret):
    with suppress(Disconnected):
        client = hub.client(name, secret)
        while game := client.next_game(1):
            while (state := client.wait(game["table"]))["status"] == "playing":
                with suppress(HubError):  # the other side may just have withdrawn
                    client.move(state["table"], state["revision"], state["legal"][0])


class Terminal:
    def __init__(self, hub, *lines):
        self._socket = socket.create_connection(("127.0.0.1", hub.ports["telnet"]), PATIENCE)
        self.screen = ""
        self.type(*lines)

    def type(self, *lines):
        self._socket.sendall("".join(f"{line}\r\n" for line in lines).encode())

    def read_to(self, pattern):
        while not (found := re.search(pattern, self.screen, re.DOTALL)):
            data = self._socket.recv(65536)
            assert data, self.screen
            self.screen += data.decode()
        self.screen = self.screen[found.end() :]
        return found


def play_round(referee, ann, tom, round):
    """The bots play by themselves, so this returns once the two people's games are over."""

    def rows_of(*names):
        rows = referee.tournament(1)["pairings"]
        return [row for row in rows if row["round"] == round and {*names} & {*row["players"]}]

    def progress(table):
        state = referee.state(table)
        return state["ply"], state["to_move"]

    eventually(lambda: rows_of("ann"))
    while live := [row for row in rows_of("ann", "tom") if row["points"] is None]:
        table = live[0]["table"]
        ply, seat = before = progress(table)
        mover = seat is not None and live[0]["players"][seat]
        if mover == "ann":
            move_or_resign(ann, table, ply)
        elif mover == "tom":
            tom.read_to(rf"Table {table}:")
            tom.type("resign", "yes")
        eventually(lambda t=table, was=before: was[1] is None or progress(t) != was)


def move_or_resign(person, table, ply):
    person.arrives_at(table)
    person.reaches(ply)
    if ply < 2:
        person.touch(person.page.locator(".cell.legal").first)
    else:
        person.use_tool("Resign")
        person.press("Resign")


def test_five_rounds_with_a_latecomer_a_leaver_and_a_killed_hub(visit, hub):
    terms = {"rounds": 5, "pause_seconds": 0, "title": "Friday"}
    referee = hub.client("referee")
    referee.open_tournament("boomboom", "swiss", {"size": 4}, **terms)
    console, _ = open_console(visit, hub)
    projector, ann = visit(link="#screen"), visit("ann", "#tournament/1", phone=True)
    ann.press("Enter")
    ann.sees("You are in.")
    ann.sees("5 rounds, not started yet")
    ann.check_view()
    tom = Terminal(hub, "tom", "enter")
    toms_code = tom.read_to(r"resume code is (\w+)")[1]
    bots = {}
    for name in map("bot{}".format, range(8)):
        bots[name] = (client := hub.client(name)).welcome["secret"]
        client.enter(1)
    projector.sees("10 entered")

    with ThreadPoolExecutor(20) as threads:
        playing = [threads.submit(play_as_bot, hub, *login) for login in bots.items()]
        try:
            console.follow("Open: Friday")
            console.press("Start")
            projector.sees("Round 1 of 5")
            bots["late"] = (late := hub.client("late")).welcome["secret"]
            late.enter(1)
            playing.append(threads.submit(play_as_bot, hub, "late", bots["late"]))
            play_round(referee, ann, tom, 1)
            play_round(referee, ann, tom, 2)
            hub.restart()
            referee, tom = hub.client("second"), Terminal(hub, "tom", toms_code, "withdraw")
            tom.read_to("You have withdrawn")
            playing += [threads.submit(play_as_bot, hub, *login) for login in bots.items()]
            for round in (3, 4, 5):
                play_round(referee, ann, tom, round)
            projector.sees("Finished")
        except BaseException:
            hub.process.kill()  # or the bots' threads would wait for ever
            raise
        assert [bot.result() for bot in playing] == [None] * 18

    end = referee.tournament(1)
    totals = dict.fromkeys([*bots, "ann", "tom"], 0)
    for row in end["pairings"]:
        for name, points in zip(row["players"], row["points"], strict=True):
            totals[name] += points
    assert end["round"] == 5 and {row["name"]: row["points"] for row in end["standings"]} == totals
    order = [row["name"] for row in end["standings"]]
    assert projector.page.locator(".standings bdi").all_inner_texts() == order
    assert order[0] in projector.page.locator('.podium [data-place="1"]').inner_text()
    projector.check_view()
    with console.page.expect_download() as download:
        console.press("Save as a spreadsheet")
    sheet = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [(row["name"], float(row["points"])) for row in sheet] == [(n, totals[n]) for n in order]


def test_a_match_of_two_games_with_a_pause_and_a_removal_undone(visit, hub):
    ann, bob = visit("Alexandria-Papadopou", phone=True), hub.client("bob", kind="human")
    ann.press("Organise a tournament")
    ann.page.get_by_label("Games a match").select_option("2")
    ann.press("Open it")
    ann.press("Enter")
    bob.enter(1)
    ann.sees("bob")
    ann.press("Remove a player")
    ann.page.get_by_label("Player", exact=True).select_option("bob")
    ann.press("Remove a player")
    ann.sees_no("bob")
    ann.press("Put a player back")
    ann.press("Put a player back")
    ann.sees("bob")
    ann.press("Start")
    ann.arrives_at(1)
    ann.sees("first move")
    ann.check_view()
    hub.admin("tournament", 1, "pause")
    ann.sees("Paused")
    ann.sees_no("first move")
    ann.go("#tournament/1")
    ann.page.reload()
    ann.press("Go on")
    ann.arrives_at(1)
    bob.resign(1)
    ann.sees("Game 2 of 2, against bob, begins")
    ann.arrives_at(2)
    bob.resign(2)
    ann.follow("To the standings")
    ann.sees("You finished in place 1.")
    ann.check_view()


def test_an_old_tournament_is_found_by_its_title(visit, hub):
    boss = hub.client("boss")
    for week in range(1, 8):
        boss.open_tournament("boomboom", "swiss", title=f"Week {week}")
        boss.end_tournament(week)
    ann = visit("ann", phone=True)
    ann.press("All past tournaments")
    ann.fill("Find by title or game", "week 1")
    ann.page.keyboard.press("Enter")
    ann.page.get_by_role("dialog").get_by_text("Week 2").wait_for(state="detached")
    ann.check_view()
    ann.follow("Results: Week 1")
    ann.sees("Finished")


def test_the_second_weeks_lobby_says_what_is_paused_and_keeps_a_ladder_below_the_games(visit, hub):
    ann, bob = visit("ann", phone=True), hub.client("bob", kind="human")
    hub.admin("organise", "boomboom", "--format", "ladder", "--title", "Bots")
    cup = bob.open_tournament("boomboom", "swiss", title="Cup")["tournament"]
    ann.follow("Open: Cup")
    ann.press("Enter")
    ann.sees("You are in.")
    bob.enter(cup)
    bob.start_tournament(cup)
    ann.arrives_at(1)
    hub.admin("tournament", cup, "pause")
    ann.go(f"#tournament/{cup}")
    expect(ann.page.get_by_role("region", name="Games")).to_contain_text("paused")
    ann.follow("Lobby")
    mine, on_now, others = (
        ann.page.get_by_role("region", name=name)
        for name in ("Your games", "On now", "Tournaments")
    )
    expect(mine).to_contain_text("You and bob Boom-boom · paused")
    expect(on_now).to_contain_text("Cup Boom-boom · Swiss · Paused · 2 players")
    expect(on_now).not_to_contain_text("Bots")
    expect(others).to_contain_text("Bots")
    assert "paused" in hub.admin("status").stdout
