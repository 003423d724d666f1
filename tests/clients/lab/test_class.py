"""The arena as a teacher uses it."""

import csv
import io
import json
import os

import psutil
import pytest

from kaboard import load_game
from kaboard_lab.arena.entrant import read_entrants
from kaboard_lab.arena.job import GameClock
from kaboard_lab.arena.local import local_runner
from kaboard_lab.arena.schedule import Schedule
from kaboard_sdk.processes.isolation import Isolation
from tests.clients.lab.lab import (
    SMALL,
    TRUST_IF_NEEDED,
    by_name,
    has_ended,
    needs_confinement,
    wait_until,
)

FIRST_MOVE = "def choose(turn): return turn.legal[0]"


def test_one_that_cannot_load_is_reported_first_and_bends_no_rating(lab):
    lab.bot("ann/bot")
    lab.bot("bob/bot", "import no_such_library")
    lab.bot("cy/bot", FIRST_MOVE)
    terms = f"medium {SMALL} --games 4 --seed 1"
    _, err = lab.run(f"arena ann/bot.py bob/bot.py cy/bot.py {terms} --out out")
    assert err.startswith("bob (bob/bot.py) can't load: bot.py failed to load: ModuleNotFoundError")
    *others, bob = csv.DictReader(io.StringIO(*lab.texts("out/standings.csv")))
    assert (bob["path"], bob["forfeits"], "no_such" in bob["problem"]) == ("bob/bot.py", "12", True)
    without = lab.json(f"arena ann/bot.py cy/bot.py {terms}")["standings"]
    keys = ("name", "elo", "wins", "losses")
    assert [[row[key] for key in keys] for row in others] == [
        [str(row[key]) for key in keys] for row in without
    ]


@needs_confinement
def test_a_late_or_corrected_entrant_plays_only_its_own_games(lab):
    def games():
        return {path.name: path.stat().st_mtime_ns for path in lab.folder.glob("out/records/*")}

    (lab.folder / "class").mkdir()
    for name in ("ann", "cy", "dee"):
        lab.bot(f"class/{name}/bot")
    command = f"arena class {SMALL} --games 2 --out out"
    lab.run(command)
    first = games()
    lab.bot("class/bob/bot", "def choose(turn): return 'z9'")
    assert by_name(lab.json(command))["bob"]["forfeits"] == 6
    assert len(games()) == 12
    assert first.items() < games().items()

    lab.bot("class/bob/bot", FIRST_MOVE)
    results = lab.json(command)
    assert (results["games"], by_name(results)["bob"]["forfeits"]) == (12, 0)
    assert (len(games()), lab.texts("out/faults/*")) == (12, [])
    assert first.items() < games().items()
    rows = csv.DictReader(io.StringIO(*lab.texts("out/games.csv")))
    assert {row["record"] for row in rows} == {f"records/{name}" for name in games()}

    everyone = games()
    fewer = lab.json(command.replace("class", "class/dee class/ann"))
    assert (fewer["games"], games().items() < everyone.items()) == (2, True)
    assert {page.stem for page in lab.folder.glob("out/feedback/*")} == {"ann", "dee"}
    out, err = lab.run(f"{command} --json")
    assert (json.loads(out), games().keys()) == (results, everyone.keys())
    assert "Resuming after 12 games" in err
    assert "also has ann, bob" in lab.refusal(command.replace("class", "easy random"))


@pytest.mark.parametrize("trust", ["", "--trust"])
def test_correcting_a_data_file_corrects_the_mark(lab, trust):
    lab.bot("ann/bot", "def choose(turn): return open('move.txt').read() or turn.legal[0]")
    (lab.folder / "ann/move.txt").write_text("z9")
    command = f"arena ann easy random {SMALL} --games 2 --out out {trust}"
    assert by_name(lab.json(command))["ann"]["forfeits"] == 4
    (lab.folder / "ann/move.txt").write_text("")
    assert by_name(lab.json(command))["ann"]["forfeits"] == 0


def test_against_fixed_opponents_a_mark_depends_on_no_classmate(lab):
    for name in ("ann", "twin"):
        lab.bot(name)
    lab.bot("cy", FIRST_MOVE)
    lab.bot("model", "def choose(turn): return turn.legal[-1]")
    terms = f"--against random --against model.py {SMALL} --games 6"
    results, alone = (
        lab.json(f"arena twin.py cy.py ann.py {terms}"),
        lab.json(f"arena ann.py {terms}"),
    )
    assert (results["games"], results["against"]) == (3 * 2 * 6, ["random", "model"])
    rows = by_name(results)
    assert rows["ann"] == by_name(alone)["ann"] == rows["twin"] | {"name": "ann", "path": "ann.py"}
    assert sum(results["cross_table"]["ann"]["cy"].values()) == 0


@pytest.mark.parametrize("step", ["start", "choose", "end"])
def test_a_bot_that_loops_is_waited_for_once(lab, step):
    lab.bot(
        "loops",
        f"""
        import time
        class Bot:
            def choose(self, turn): return turn.legal[0]
            def {step}(self, turn):
                for tenth in range(1, 999):
                    time.sleep(0.1)
                    print("waited", tenth, file=open("waits", "a"))
        """,
    )
    lab.run(f"arena loops.py random {SMALL} --move-time 50ms --load-time 2s --games 3 --trust")
    assert lab.texts("waits")[0].count("waited 12\n") == 1


def test_a_slow_import_in_the_first_move_is_free_and_only_there(lab):
    lab.bot("heavy", "import time; time.sleep(0.6)")
    lab.bot("late", "def choose(turn):\n    import heavy\n    return turn.legal[0]")
    lab.bot("slow", "import time\ndef choose(turn):\n    time.sleep(0.6)\n    return turn.legal[0]")
    command = f"arena late.py slow.py {SMALL} --move-time 50ms --games 1 --opening 0"
    assert {row["name"]: row["forfeits"] for row in lab.json(command)["standings"]} == {
        "late": 0,
        "slow": 1,
    }


def test_a_clock_runs_out_for_a_bot_that_ignores_it(lab):
    lab.bot("wasteful", "import time\ndef choose(t):\n    time.sleep(0.3)\n    return t.legal[0]")
    lab.bot(
        "thrifty",
        "import time\ndef choose(t):\n    time.sleep(t.think_seconds)\n    return t.legal[0]",
    )
    lab.run("arena wasteful.py thrifty.py --game boomboom --clock 0.01+0 --games 1 --out out")
    assert lab.texts("out/faults/*")[0].startswith("wasteful forfeits: its clock ran out")


@needs_confinement
def test_a_folder_unzipped_with_a_name_in_another_encoding_plays(lab):
    lab.bot(os.fsdecode(b"ren\xe9e/bot"), "def choose(turn): raise ValueError('\\udc80')")
    lab.bot("bob/bot")
    rows = by_name(lab.json(f"arena . {SMALL} --games 1"))
    assert (rows["ren?e"]["path"], rows["ren?e"]["problem"]) == ("ren?e/bot.py", None)


def test_a_fallen_flag_is_a_draw_where_nobody_else_could_win(monkeypatch):
    game = load_game("boomboom")
    monkeypatch.setattr(type(game.start()), "can_win", lambda position, seat: False)
    entrants = read_entrants(["a=run:sleep 99", "b=run:sleep 99"], 1, limit_moves=False)
    schedule = Schedule(game, {"size": 4}, entrants, 0, 0.01, GameClock(0.01, 0))
    with local_runner(1, Isolation()) as runner:
        (outcome,) = runner(schedule.jobs(1, seed=0))
    assert (outcome.reason, outcome.culprit, outcome.winners) == ("time", 0, [])


def test_programs_end_with_an_arena_that_is_killed(lab):
    arena = lab.start(f"""arena 'a=run:sh -c "sleep 999 & touch up; wait"' easy {SMALL} --trust""")
    wait_until((lab.folder / "up").exists)
    family = psutil.Process(arena.pid).children(recursive=True)
    arena.kill()
    assert len(family) >= 2
    wait_until(lambda: all(map(has_ended, family)))


def test_a_bot_is_told_neither_a_classmates_name_nor_its_error(lab):
    curious = """
        class Bot:
            def choose(self, turn):
                print(sorted(turn.names))
                return turn.legal[0]
            def end(self, result):
                print(result.text)
    """
    lab.bot("class/ann", curious)
    lab.bot("class/robert", "def choose(turn): raise KeyError('his idea')")
    lab.run(f"arena class {SMALL} --games 2 --out out {TRUST_IF_NEEDED}")
    (feedback,) = lab.texts("out/feedback/ann.html")
    assert "robert" not in feedback and "his idea" not in feedback
    assert "['ann', 'rival']\nrival forfeits" in feedback
