"""kaboard on Windows' Python, under Wine. `.ci/systems` prepares that and runs this file."""

import os
import re
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import pexpect
import psutil
import pytest
from pexpect.popen_spawn import PopenSpawn

from kaboard_sdk import Client
from tests.support.hub_process import eventually
from tests.support.playing import move, start_game

KABOARD = ["wine", os.environ["WINDOWS_PYTHON"], "-m", "kaboard_cli"]
PATIENCE = 180
FREE_PORTS = ["--telnet-port=0", "--rpc-port=0", "--web-port=0"]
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
    """The Pythons in this test's folder with this in their command. Wine gives them no parent."""
    return [
        process
        for process in psutil.process_iter(["cmdline", "cwd"])
        if process.info["cwd"] == str(Path.cwd())
        and "python.exe" in (command := " ".join(process.info["cmdline"] or []))
        and word in command
    ]


def kaboard(*arguments, typed="", status=0):
    command = [*KABOARD, *arguments]
    done = subprocess.run(
        command, input=typed, capture_output=True, encoding="utf-8", timeout=PATIENCE
    )
    output = done.stdout + done.stderr
    assert done.returncode == status and "Traceback" not in output, output
    return output


def in_a_console(*arguments):
    """Wine makes a Windows console of a terminal."""
    program, *words = [*KABOARD, *arguments]
    return pexpect.spawn(program, words, timeout=PATIENCE, encoding="utf-8", dimensions=(50, 200))


def in_the_background(*arguments):
    return PopenSpawn([*KABOARD, *arguments], timeout=PATIENCE, encoding="utf-8")


def serve(start=in_the_background):
    hub = start("serve", "--data=data", *FREE_PORTS)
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


def test_a_console_takes_any_letters_and_ctrl_c():
    console = in_a_console("play")
    console.expect("name")
    console.send(f"{NAME}\r")
    console.expect("You can play")
    console.send("who\r")
    console.expect(NAME)
    console.sendintr()
    console.expect(pexpect.EOF)
    assert console.wait() == 0 and "Traceback" not in console.before


def test_playing_alone_has_hints_and_leaves_nothing_running():
    output = kaboard("play", "detonator", "--vs=medium", typed="hint\r\nend\r\nrecord\r\n")
    assert "game: detonator" in output and "To do that, type" in output
    eventually(lambda: not running(""))


def test_the_arena_ranks_and_the_study_reports(folder):
    (folder / f"{NAME}.py").write_text(BOT, "utf-8")
    small = ["-o", "size=4", "--games=4", "--seed=1"]
    ranking = kaboard("arena", f"{NAME}.py", "easy", "--game=boomboom", *small, "--out=results")
    assert "4 games" in ranking and NAME in ranking and "forfeit" not in ranking
    assert NAME in (folder / "results" / "report.html").read_text("utf-8")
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
