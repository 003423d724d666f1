"""`kaboard bot --stay` and `--tournament`, as a process at a real hub."""

import signal
import subprocess

import psutil
import pytest

from tests.clients.lab.lab import has_ended
from tests.support.hub_process import KABOARD, PATIENCE, environment, eventually, run_kaboard

FIRST = "def choose(turn): return turn.legal[0]"
COUNTING = """
def choose(turn):
    turn.memory["calls"] = turn.memory.get("calls", 0) + 1
    assert turn.memory["calls"] == (turn.ply + 2 - turn.seat) // 2
    return turn.legal[0]
"""
MOODY = """
import os, time
def choose(turn):
    {"a1": lambda: 1 / 0, "b1": lambda: os._exit(1), "c1": lambda: time.sleep(999)}.get(
        turn.moves[0], int
    )()
    return turn.legal[0]
"""


@pytest.fixture
def start_bots(tmp_path):
    started = []

    def start(hub, files, *words):
        (tmp_path / "class").mkdir(exist_ok=True)
        for name, source in files.items():
            (tmp_path / "class" / f"{name}.py").write_text(source)
        with (tmp_path / "log").open("w") as log:
            command = [*KABOARD, "bot", "class", "--server", hub.server, *map(str, words)]
            env = environment() | {"XDG_CONFIG_HOME": str(tmp_path)}
            started.append(subprocess.Popen(command, cwd=tmp_path, env=env, stdout=log, stderr=log))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def challenge(person, bot, first_move=None):
    table = person.create("boomboom", {"size": 5}, opponents=[bot])["table"]
    state = person.wait(table)
    if first_move:
        person.move(table, state["revision"], first_move)
    return table


def finish(person, table):
    while (state := person.wait(table))["status"] == "playing":
        person.move(table, state["revision"], state["legal"][-1])
    return state


def names(person):
    return [bot["name"] for bot in person.bots()]


def test_a_class_stays_and_a_fault_costs_one_game(hub, start_bots, tmp_path):
    files = {"ann": COUNTING, "bob": MOODY, "cy": "def choose(:"}
    bots = start_bots(hub, files, "--stay", "--game", "Boom-boom", "--password", "class of 9")
    kid = hub.client("kid", kind="human")
    kid.register("a secret")
    eventually(lambda: names(kid) == ["ann", "bob"])
    assert (kid.bots()[0]["games"], kid.tables()) == ({"boomboom": None}, [])

    dawdling, hung = challenge(kid, "ann", "a1"), challenge(kid, "bob", "c1")
    assert finish(kid, challenge(kid, "ann"))["result"]["reason"] == "rules"
    for move, reason in (("a1", "resign"), ("b1", "resign"), ("d1", "rules")):
        assert finish(kid, challenge(kid, "bob", move))["result"]["reason"] == reason
    kid.wait(dawdling)
    kid.undo(dawdling)
    eventually(lambda: kid.state(dawdling)["undo"] is None)
    assert finish(kid, dawdling)["result"]["reason"] == "rules"
    rated = {row["name"]: row["rating"] for row in kid.top("boomboom", kind="bot")}
    assert rated == {bot["name"]: bot["games"]["boomboom"] for bot in kid.bots()}
    assert [row["name"] for row in kid.top("boomboom", kind="human")] == ["kid"]
    assert kid.wait(kid.create("duel", opponents=["ann"])["table"])["status"] == "aborted"

    family = psutil.Process(bots.pid).children(recursive=True)
    bots.send_signal(signal.SIGTERM)
    assert (bots.wait(PATIENCE), kid.wait(hung)["result"]["reason"]) == (0, "resign")
    eventually(lambda: all(map(has_ended, family)) and not names(kid))
    log = (tmp_path / "log").read_text()
    assert "cy: It can't load" in log and "bob: | ZeroDivisionError" in log
    assert "kaboard_sdk" not in log


def test_it_outlives_the_hub_and_takes_up_edits(hub, start_bots, tmp_path):
    kid = hub.client("kid")
    code = kid.register("a secret")["secret"]
    as_kids = "--owner", "kid", "--password", "a secret", "--name", "{}-bot"
    start_bots(hub, {"ann": COUNTING, "bob": "def choose(:"}, "--stay", *as_kids)
    eventually(lambda: names(kid) == ["ann-bot"])
    table = challenge(kid, "ann-bot", "e5")
    kid.wait(table)
    (tmp_path / "class" / "ann.py").write_text("def choose(turn): return turn.legal[1]")
    hub.stop(signal.SIGKILL)
    (tmp_path / "class" / "bob.py").write_text(FIRST)
    hub.start()
    kid = hub.client("kid", code)
    assert finish(kid, table)["result"]["reason"] == "rules"
    eventually(lambda: names(kid) == ["ann-bot", "bob-bot"])
    assert kid.wait(challenge(kid, "ann-bot", "e5"))["last"] == ["b1"]


def test_the_same_command_is_the_same_bot_on_a_ladder_next_week(hub, start_bots):
    hub.client("host").open_tournament("boomboom", "ladder")
    for week in ("first", "second"):
        person, bot = hub.client(week), start_bots(hub, {"bot": FIRST}, "--stay")
        eventually(lambda it=person: names(it) and it.tournament(1)["standings"])
        entrants = [row["name"] for row in person.tournament(1)["standings"]]
        assert names(person) == entrants == ["class"]
        bot.terminate()
        bot.wait(PATIENCE)
        hub.restart()


def test_bots_play_a_tournament_to_its_end(shared_hub, start_bots, tmp_path, name):
    host = shared_hub.client(name)
    number = host.open_tournament("boomboom", "round_robin", {"size": 4}, pause_seconds=0)[
        "tournament"
    ]
    long = "Maria Fernandez de la Cruz"
    files = {f"{long} Ruiz": FIRST, f"{long} Soto": COUNTING, "c": "choose = 0 .__neg__"}
    bots = start_bots(shared_hub, files, "--tournament", number, "--password", "class of 9")
    eventually(lambda: host.tournament(number)["entrants"] == 3)
    host.start_tournament(number)
    assert bots.wait(PATIENCE) == 0
    *others, last = (row["name"] for row in host.tournament(number)["standings"])
    assert (sorted(others), last) == (["Maria-Fernandez-2", "Maria-Fernandez-de-l"], "c")
    assert "c: Place 3 of 3" in (tmp_path / "log").read_text()


def test_a_bot_challenges_a_name(shared_hub, start_bots, name):
    person = shared_hub.client(name, push=True)
    bot = start_bots(shared_hub, {"bot": FIRST}, "--game", "duel", "--vs", name.upper())
    table = person.notification(PATIENCE)[1]["table"]
    person.join(table)
    assert (finish(person, table)["result"]["reason"], bot.wait(PATIENCE)) == ("rules", 0)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("a.py a.py --game duel", "several bots need --stay"),
        ("a.py", "--game GAME"),
        ("a.py --stay --vs easy", "others set the terms"),
        ("a.py a.py --stay --name one", "can't share"),
        ("a.py --stay --game chequers", "no game called 'chequers'"),
        ("a.py --stay --owner nobody --password guess", "no member is called"),
        ("a.py --tournament 999", "999"),
        ("x=run:./nothing --stay", "no bot could be loaded"),
    ],
)
def test_a_mistake_gets_one_line(shared_hub, tmp_path, words, cause):
    (tmp_path / "a.py").write_text(FIRST)
    done = run_kaboard("bot", *words.split(), "--server", shared_hub.server, cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n"), cause in done.stderr) == (1, 1, True)
