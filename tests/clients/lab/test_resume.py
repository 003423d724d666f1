import json
import os
import signal
from pathlib import Path

import psutil
import pytest

from tests.clients.lab.lab import PATIENCE, SMALL, by_name, has_ended, wait_until

# While the file `trap` exists, its fifth game starts a child and gets stuck with the GIL held.
TRAPPED = """
    import os, random, re, subprocess
    with open("loads", "a") as loads:
        loads.write(".")
    def choose(turn):
        if os.path.exists("trap") and os.path.getsize("loads") == 1 + 5:
            subprocess.Popen(["sleep", "999"])
            os.rename("trap", "sprung")
            re.match("(a+)+b", "a" * 99)
        return random.choice(turn.legal)
"""
COMMAND = "arena mine.py easy --game boomboom -o size=6 --move-time 999s --games 8 -j 1 --trust"


def start_until_stuck(lab, command):
    lab.bot("mine", TRAPPED)
    (lab.folder / "trap").touch()
    arena = lab.start(command)
    wait_until((lab.folder / "sprung").exists)
    wait_until(lambda: len(list(lab.folder.parent.rglob("records/*"))) == 4)
    return arena


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill-9"])
def test_an_interrupted_run_leaves_no_process_and_resumes(lab, how):
    lab.seed = None
    arena = start_until_stuck(lab, COMMAND)
    family = psutil.Process(arena.pid).children(recursive=True)
    assert len(family) == 4  # the fork server, two players and the child
    os.killpg(arena.pid, how)
    _, err = arena.communicate(timeout=PATIENCE)
    assert "Traceback" not in err
    assert ("The same command resumes" in err) == (how == signal.SIGINT)
    wait_until(lambda: all(map(has_ended, family)))

    out, err = lab.run(f"{COMMAND} --json")
    kept = int(err.removeprefix("Resuming after ").split()[0])
    assert kept in (3, 4)  # the signal may come between a game's record and its journal entry
    assert len(*lab.texts("loads")) == (1 + 5) + (1 + 8 - kept)  # each run starts with a trial
    resumed = json.loads(out)
    assert by_name(resumed)["mine"]["forfeits"] == 0
    assert lab.json(f"{COMMAND} --seed {resumed['seed']}") == resumed
    assert "Resuming" not in lab.run(COMMAND)[1]


def test_two_runs_cannot_share_a_folder(lab):
    start_until_stuck(lab, f"{COMMAND} --out out")
    assert "another run is using out" in lab.refusal(f"{COMMAND} --out out")


def test_a_run_can_be_made_longer_but_not_changed(lab):
    lab.bot("mine")
    command = f"arena mine.py easy {SMALL} --out out"
    lab.run(f"{command} --games 2")
    assert "Resuming after 2 games" in lab.run(f"{command} --games 5")[1]
    records = lab.texts("out/records/*")
    assert len(records) == 5

    lab.bot("mine", "def choose(turn): return turn.legal[0]")
    assert "--fresh" in lab.refusal(f"{command} --games 2")
    assert lab.texts("out/records/*") == records
    lab.run(f"{command} --games 2 --fresh")
    assert len(lab.texts("out/records/*")) == 2


def test_a_damaged_journal_is_named(lab):
    (lab.folder / "journal.db").write_text("not a database, whatever its name says")
    assert "journal.db" in lab.refusal(f"arena easy random {SMALL} --out .")


def test_games_are_not_kept_once_their_rules_have_been_edited(lab):
    rules = (Path(__file__).parents[3] / "examples" / "climb.py").read_text()
    command = "study climb.py --level random --games 2 --skip starts -j 1 --out out"
    lab.bot("climb", rules)
    lab.run(command)
    lab.bot("climb", f"{rules}\n# edited")
    assert "--fresh" in lab.refusal(command)
