"""Freezes today's format, as a release must: python -m tests.release.make_fixtures

The evening that it plays fills every table of the database, and stores every kind of event.
Run it again whenever the format changes before its release, and never afterwards.
"""

import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random
from unittest import mock

from kaboard.registry import installed
from tests.release.stored import HOST, NEWEST, REGISTRY, ask
from tests.support.hub_process import run_kaboard
from tests.support.local_hub import LocalHub
from tests.support.playing import SHORT_GAME, move, play_moves, play_randomly, start_game

BANNED_ADDRESS = "192.0.2.7"
NAMES = ("ann", "raj", "Zoë", "ким")
SSH_KEY = "SHA256:the-fingerprint-of-a-key"
WORDING = {"text", "unrated", "closed", "ended_because", "title", "note", "doubts"}
"""Keys whose values a later release may put differently."""


def play_every_game(ann, raj, zoe, kim):
    rng = Random(2)
    for name in installed().games:
        for players in (ann, raj), (zoe, kim):
            table = start_game(*players, name, {}, clock="30+5")
            for _ in range(8):
                mover = players[players[0].state(table)["to_move"]]
                move(mover, table, rng.choice(mover.state(table)["legal"]))
        ann.resign(table - 1)
    play_randomly([ann, raj], start_game(ann, raj, "detonator", preset="tournament"), rng)


def use_every_request(hub, ann, raj, zoe, kim):
    table = start_game(ann, raj, options={"size": 6, "swap": "on"}, clock="30+5")
    play_moves([ann, raj], table, ["c3", "swap"])
    raj.undo(table), ann.undo(table)
    raj.start("hint", table=table), hub.pass_time(0), hub.finish_searches()
    raj.draw(table), ann.draw(table)
    ann.play_on(table, 1)

    table = ann.create("tricks", {"players": 3})["table"]
    zoe.join(table), kim.join(table), kim.resign(table, hand_over=True)
    table = start_game(zoe, kim, "auction", {"players": 2})
    move(zoe, table, zoe.state(table)["legal"][1])

    table = ann.create("detonator", {"players": 4}, partners=["Zoë"])["table"]
    raj.join(table), raj.leave(table)
    hub.admin("close", table=start_game(zoe, kim, clock="5+3"))
    table = start_game(zoe, kim)
    zoe.draw(table), kim.decline(table), kim.draw(table)
    gone = hub.client("gone", kind="human")
    table = gone.create("boomboom", opponents=["raj"], clock="5+3")["table"]
    gone.close(), raj.join(table)
    zoe.lesson("boomboom", 3, ["b2"])
    zoe.ignore("raj")


def start_from_positions(ann, raj, zoe, kim):
    start_game(zoe, kim, "chess", {"fen": "6k1/8/6K1/8/8/8/8/R7 w - - 0 1"})
    start_game(zoe, kim, "go", {"handicap": 2, "komi": "0.5", "stones": "white e5"})
    raj.join(ann.create("boomboom", moves=["d4", "h8"])["table"])
    zoe.chance(zoe.create("detonator", opponents=["me"])["table"], ["roll:4,1"])
    zoe.create("boomboom", opponents=["grandpa"])  # an invitation, whose link has a token


def keep_members(hub, ann):
    """Returns the passwords of those who are left."""
    listed = hub.admin("roster", names=["Sam Fox", "Lea Roy", "Max Orr"], groups=["7A"] * 3)
    cards = {card["name"]: card["password"] for card in listed["cards"]["cards"]}
    for name in "Lea-Roy", "Max-Orr":
        pupil = hub.client(name, cards[name], kind="human")
        play_moves([ann, pupil], start_game(ann, pupil), SHORT_GAME)
    hub.client("foxbot", cards["Sam-Fox"], owner="Sam-Fox").close()
    hub.admin("rename", name="Lea-Roy", to="Leonie")
    hub.admin("move_members", names=["Leonie"], group="8B")
    hub.admin("erase", name="Max-Orr")
    ann.preferences(colour=False, bell=True)
    ann.remember_key(SSH_KEY, "ann's password")
    hub.admin("sound", mode="off")
    return {"Sam-Fox": cards["Sam-Fox"], "Leonie": cards["Lea-Roy"]}


def hold_tournaments(hub, ann, raj, zoe, kim):
    by_name = dict(zip(NAMES, (ann, raj, zoe, kim), strict=True))
    for kind, terms in [
        ("swiss", {"rounds": 2, "games_per_match": 2}),
        ("rolling", {"minutes": 60, "pause_seconds": 0}),
        ("round_robin", {}),
    ]:
        number = ann.open_tournament("boomboom", kind, options={"size": 4}, **terms)["tournament"]
        ann.enter(number), raj.enter(number), zoe.enter(number), ann.start_tournament(number)
        hub.pass_time(1)
        game = next(each for each in ann.tournament(number)["pairings"] if each["table"])
        play_moves([by_name[name] for name in game["players"]], game["table"], SHORT_GAME)
        ann.correct_result(number, game["table"], "draw")
        kim.enter(number), kim.withdraw(number), kim.enter(number)
        if kind == "swiss":
            hub.client("rude").enter(number)
            hub.admin("rename", name="rude", to="polite")
            ann.add_computer(number, "easy"), ann.end_tournament(number)
        elif kind == "rolling":
            hub.pass_time(1), ann.pause_tournament(number)  # with a game under way
    hold_a_ladder(hub)
    hub.admin("set_projector", choice=1)
    hub.admin("retitle_tournament", tournament=1, title="Spring cup")
    hub.admin("delete_tournament", tournament=zoe.open_tournament("go", "swiss")["tournament"])


def hold_a_ladder(hub):
    """For long enough to store a checkpoint."""
    bots = [hub.client(name, kind="bot") for name in ("rung", "step")]
    terms = {"game": "boomboom", "format": "ladder", "options": {"size": 4}, "pause_seconds": 0}
    number = hub.admin("open_tournament", **terms)["tournament"]
    with mock.patch("kaboard.core.tournaments.rules.LADDER_MATCHES_KEPT", 1):
        for bot in bots:
            bot.stay(["boomboom"])
        for _ in range(5):
            bots[0].resign(bots[0].next_game(number)["table"])


def hold_an_evening(hub):
    """Returns each person's secret."""
    people = [
        hub.client(name, kind="bot" if name == "raj" else "human", keep=True) for name in NAMES
    ]
    secrets = {person.welcome["name"]: person.welcome["secret"] for person in people}
    for name, person in zip(NAMES[:2], people, strict=False):
        person.register(f"{name}'s password")
    play_every_game(*people)
    use_every_request(hub, *people)
    start_from_positions(*people)
    hold_tournaments(hub, *people)
    secrets |= keep_members(hub, people[0])

    absent = hub.client("absent", kind="human")
    tables = [start_game(absent, people[0]) for _ in range(2)]
    absent.close()
    people[0].resign(tables[0])
    hub.client("pest", address=BANNED_ADDRESS)
    hub.admin("ban", name="pest", address=True)
    hub.admin("mute", name="raj"), hub.admin("unlist", name="raj")
    hub.admin("chat", mode="phrases")
    secrets["ann"] = hub.client("ann", "ann's password").welcome["secret"]
    return secrets | {"raj": "raj's password"}


def without_wording(answer):
    if isinstance(answer, dict):
        return {key: without_wording(value) for key, value in answer.items() if key not in WORDING}
    return [*map(without_wording, answer)] if isinstance(answer, list) else answer


def question(hub, secrets):
    """What the database must go on saying, and each game's record."""
    people = {name: hub.client(name, secret) for name, secret in secrets.items()}
    questions = [("ann", "tables", {}), ("ann", "top", {"game": "boomboom"})]
    questions += [
        (name, method, {}) for name in people for method in ("inbox", "history", "ignore")
    ]
    questions += [("ann", "tournament", {"tournament": number}) for number in range(1, 5)]
    questions += [("ann", "preferences", {}), ("ann", "past_tournaments", {"search": "spring"})]
    questions += [("ann", "follow_tournaments", {}), ("ann", "follow_projector", {})]
    questions += [(HOST, "members", {}), (HOST, "plan_roster", {"names": ["Lea Roy"]})]
    tables = sorted(
        {
            (row["table"], row["game"])
            for one in people.values()
            for row in one.history() + one.tables()
        }
    )
    questions += [("Zoë", "state", {"table": table}) for table, _ in tables]
    answers = [
        [name, method, params, without_wording(ask(hub, people, name, method, params))]
        for name, method, params in questions
    ]
    solved = [{"solved": each["solved"]} for each in people["Zoë"].course("boomboom")["lessons"]]
    answers.append(["Zoë", "course", {"game": "boomboom"}, {"lessons": solved}])
    to_move = {
        item["table"]: name
        for name, person in people.items()
        for item in person.inbox()
        if item["needs"] == "move"
    }
    records = {
        f"{table:06}-{game}.txt": people["ann"].record(table)
        for table, game in tables
        if game in installed().games
    }
    return answers, [[name, table] for table, name in to_move.items()], records


def main():
    folder = NEWEST
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "records").mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        with LocalHub(Path(scratch), registry=REGISTRY) as hub:
            secrets = hold_an_evening(hub)
            key = hub.client().call("console", key=hub.admin("console_link").rpartition("/")[2])
        with closing(sqlite3.connect(Path(scratch, "kaboard.db"))) as database:
            database.execute("VACUUM INTO ?", [str(folder / "kaboard.db")])
        with LocalHub(Path(scratch), registry=REGISTRY) as hub:
            answers, to_move, records = question(hub, secrets)
    summaries = {}
    for name, record in records.items():
        (folder / "records" / name).write_text(record, "utf-8")
        summaries[name] = json.loads(run_kaboard("replay", "--json", "-", input=record).stdout)
    expected = {"secrets": secrets, "muted": "raj", "banned": "pest"}
    expected |= {"banned_address": BANNED_ADDRESS, "console_key": key, "to_move": to_move}
    expected |= {"ssh_keys": {"ann": SSH_KEY}, "answers": answers, "records": summaries}
    (folder / "expected.json").write_text(json.dumps(expected, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main()
