"""kaboard on Windows' Python, under Wine. `.ci/systems` prepares that and runs this file."""

import os
import re
import signal
import subprocess
import zipfile
from contextlib import suppress
from functools import partial

import pexpect
import psutil
import pytest
from pexpect.popen_spawn import PopenSpawn

from kaboard_sdk import Client
from tests.support import window
from tests.support.hub_process import eventually
from tests.support.playing import move, start_game

KABOARD = ["wine", os.environ["WINDOWS_PYTHON"], "-m", "kaboard_cli"]
PATIENCE = 180
FREE_PORTS = ["--telnet-port=0", "--rpc-port=0", "--web-port=0", "--ssh-port=0"]
NAME = "Женя"
"""Windows' western code page has none of these letters."""
BOT = f"def choose(turn):\n    print('{NAME}')\n    return turn.legal[0]\n"
STUCK_BOT = """
import subprocess, sys, time

def choose(turn):
    subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)", "an-engine"])
    time.sleep(300)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Everything runs here. What is left running at the end is ended."""
    (folder := tmp_path / f"{NAME} and co").mkdir()
    monkeypatch.chdir(folder)
    yield folder
    for process in running(""):
        with suppress(psutil.Error):
            process.kill()


def running(word):
    """The Pythons of this installation with a word in their command. Wine gives them no parent."""
    return [
        process
        for process in psutil.process_iter(["cmdline"])
        if (command := process.info["cmdline"])
        and command[0].replace("\\", "/").endswith(KABOARD[1])
        and word in " ".join(command)
    ]


def kaboard(*arguments, typed="", status=0):
    command = [*KABOARD, *arguments]
    done = subprocess.run(
        command, input=typed, capture_output=True, encoding="utf-8", timeout=PATIENCE
    )
    output = done.stdout + done.stderr
    assert done.returncode == status and "Traceback" not in output, output
    return output


def rows_of(console):
    """What Windows would show, without its spaces.

    Wine 8 takes escape codes for text. It passes them on, but breaks that text into lines, and
    drops the spaces at their ends.
    """
    (shown := window.Window()).feed(console.output.replace("\r\r\n", ""))
    return [row.replace(" ", "") for row in shown.rows]


def row_starts_with(console, row, wanted):
    return rows_of(console)[row].startswith(wanted)


def in_the_background(*arguments):
    return PopenSpawn([*KABOARD, *arguments], timeout=PATIENCE, encoding="utf-8")


def serve():
    hub = in_the_background("serve", "--data=data", *FREE_PORTS)
    hub.expect(r"--server\W.*?(127\.0\.0\.1:\d+)\D")
    hub.server, hub.banner = hub.match[1], hub.before
    return hub


def client_of(hub, name, secret=None):
    client = Client(hub.server, timeout=PATIENCE)
    client.welcome = client.hello(name, secret)
    return client


def test_a_hub_serves_a_bot_the_computer_a_terminal_and_its_host(folder):
    hub = serve()
    assert "boomboom (C), detonator (C)" in hub.banner
    (folder / "first.py").write_text(BOT, "utf-8")
    against = ["--game=boomboom", "-o", "size=4", "--vs=hard:0.1s", "--server", hub.server]
    assert re.search("[01] won, 0 drawn", kaboard("bot", "first.py", *against))
    assert NAME in kaboard("play", "--server", hub.server, typed=f"{NAME}\r\nwho\r\n")
    with client_of(hub, "Ωμέγα"):
        assert "Ωμέγα" in kaboard("admin", "--data=data", "status")
    assert "Backed up" in kaboard("admin", "--data=data", "backup", "copy.db")
    assert "in use by another hub" in kaboard("serve", "--data=data", *FREE_PORTS, status=1)
    taken = f"--rpc-port={hub.server.partition(':')[2]}"
    assert "already in use" in kaboard("serve", "--data=other", *FREE_PORTS, taken, status=1)

    hub.kill(signal.SIGINT)
    hub.expect(pexpect.EOF)
    assert hub.wait() == 0 and "stopped" in hub.before
    assert "Traceback" not in hub.before
    assert "Restored" in kaboard("admin", "--data=data", "restore", "copy.db")
    assert "Wrote 1 record" in kaboard("admin", "--data=data", "export", "records")


def test_a_killed_hub_leaves_no_worker_and_no_lock_and_loses_no_move():
    hub = serve()
    with client_of(hub, "ann") as ann, client_of(hub, "bob") as bob:
        table = start_game(ann, bob)
        move(ann, table, "b3")
        assert bob.hint(table)["move"] in bob.state(table)["legal"]
        assert running("kaboard.computer.worker")
        hub.kill(signal.SIGKILL)
    eventually(lambda: not running(""))
    with client_of(serve(), "cy") as cy:
        assert cy.state(table)["ply"] == 1


def test_a_console_has_one_screen_and_takes_any_letters_keys_and_ctrl_c(monkeypatch):
    monkeypatch.setattr(window, "PATIENCE", PATIENCE)
    with window.Program([*KABOARD, "play"]) as console:
        console.wait_for("What is your name?")
        for keys, row, wanted in [
            (f"{NAME}\rnew boomboom size=4 vs me\r", 2, "2...."),
            ("b2\r", 2, "2.[x].."),
            ("resig\t", -1, ">resign"),
        ]:
            console.type(keys, until=partial(row_starts_with, console, row, wanted))
        assert f"x{NAME}" in "".join(rows_of(console))
        console.process.sendintr()
        assert console.wait_for_exit() == 0 and "Traceback" not in console.output


def test_playing_alone_has_hints_and_leaves_nothing_running():
    output = kaboard("play", "detonator", "--vs=medium", typed="hint\r\nend\r\nrecord\r\n")
    assert "game: detonator" in output and "To do that, type" in output
    eventually(lambda: not running(""))


def test_a_person_plays_their_own_bot(folder):
    (folder / "first.py").write_text(BOT, "utf-8")
    person = in_the_background("play", "boomboom", "--vs=first.py")
    person.expect("Your turn")
    person.send("h8\r\n")
    person.expect_exact(f"| {NAME}")
    person.sendeof()
    person.expect(pexpect.EOF)
    assert person.wait() == 0
    eventually(lambda: not running(""))


def test_the_arena_ranks_and_the_study_reports(folder):
    (folder / f"{NAME}.py").write_text(BOT, "utf-8")
    small = ["-o", "size=4", "--games=4", "--seed=1"]
    ranking = kaboard("arena", f"{NAME}.py", "easy", "--game=boomboom", *small, "--out=results")
    assert "4 games" in ranking and NAME in ranking and "forfeit" not in ranking
    assert NAME in (folder / "results" / "report.html").read_text("utf-8")
    with zipfile.ZipFile("class.zip", "w") as zipped:
        zipped.writestr(f"{NAME}_12_assignsubmission_file/bot.py", BOT)
    marking = ["arena", "class.zip", "--against=easy", "--game=boomboom", *small, "--out=marks"]
    assert "--trust" in kaboard(*marking, status=1)
    assert "forfeit" not in kaboard(*marking, "--trust")
    assert (folder / "marks" / "feedback" / f"{NAME}.html").exists()
    assert "4 games" in kaboard("study", "boomboom", *small, "--html=study.html")
    assert (folder / "study.html").stat().st_size


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_stuck_bot_and_its_engine_end_with_the_arena(folder, ending):
    (folder / "stuck.py").write_text(STUCK_BOT)
    arena = in_the_background("arena", "stuck.py", "easy", "--game=boomboom", "--games=2")
    eventually(lambda: running("an-engine"))
    arena.kill(ending)
    arena.expect(pexpect.EOF)
    assert "Traceback" not in arena.before
    eventually(lambda: not running(""))
