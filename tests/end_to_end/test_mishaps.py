"""What happens to a host's laptop, its terminal and its files."""

import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing

import psutil
import pytest

from kaboard_sdk import Client, HubError
from tests.support.hub_process import KABOARD, PATIENCE, eventually, run_kaboard
from tests.support.playing import SHORT_GAME, move, play_moves, refused, start_game
from tests.support.raw_client import request

FREE_PORTS = [f"--{job}-port=0" for job in ("telnet", "rpc", "web")]


def test_play_goes_on_while_nobody_reads_the_log(tmp_path):
    command = [*KABOARD, "serve", "--data", tmp_path, *FREE_PORTS]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as hub:
        try:
            server = next(line for line in hub.stdout if b"--server" in line).split()[-1].decode()
            for number in range(2500):  # a line each, which is twice what a pipe holds
                with Client(server, timeout=PATIENCE) as guest:
                    guest.hello(f"a-long-guest-{number}")
        finally:
            hub.terminate()
        assert hub.wait(PATIENCE) == 0


def test_a_hub_with_no_standard_output_stops_cleanly(tmp_path):
    command = ["sh", "-c", 'exec "$@" >&-', "sh", *KABOARD, "serve", "--data", tmp_path]
    with subprocess.Popen([*command, *FREE_PORTS], stderr=subprocess.PIPE, text=True) as hub:
        eventually(lambda: run_kaboard("admin", "--data", tmp_path, "status").returncode == 0)
        hub.terminate()
        assert "Traceback" not in hub.stderr.read() and hub.wait(PATIENCE) == 0


def test_a_plugin_that_never_returns_is_named_and_then_suspended(hub):
    ann, bob = hub.client("ann"), hub.client("bob")
    sound, state = start_game(ann, bob), ann.create("fragile", opponents=["me"])
    stuck = state["table"]
    ann._socket.sendall(request("move", table=stuck, revision=state["revision"], move="hang"))
    eventually(lambda: "the plugin of fragile has held up the hub" in hub.output)
    assert "in play (" in hub.output and "fragile_game.py, line" in hub.output
    eventually(lambda: hub.process.send_signal(signal.SIGINT) or hub.process.poll() is not None)
    hub.start()
    reader = hub.client("reader")
    assert reader.state(sound)["status"] == "playing"
    with refused("not_found", "its plugin never returned"):
        reader.state(stuck)
    (hub.data / "stuck-tables.txt").unlink()
    hub.restart()
    assert hub.client("another").state(stuck)["status"] == "playing"


def test_a_search_that_crashes_is_logged_and_its_engine_ends_with_it(hub):
    ann = hub.client("ann")
    table = ann.create("fragile", {"search": "crash"}, seat=1, opponents=["hard"])["table"]
    engine = int(eventually(lambda: hub.output.partition("the engine is ")[2].split()[:1])[0])
    eventually(lambda: not psutil.pid_exists(engine) or psutil.Process(engine).status() == "zombie")
    assert ann.wait(ann.create("boomboom", seat=1, opponents=["easy"])["table"])["ply"] == 1
    assert ann.state(table)["status"] in ("playing", "over")


def test_games_are_saved_again_when_the_folder_is_deleted(hub):
    ann, bob = hub.client("ann"), hub.client("bob")
    table = start_game(ann, bob)
    shutil.rmtree(hub.data)
    confirmed = 0
    try:
        confirmed = move(ann, table, "b3")["ply"]
    except HubError as error:
        assert "deleted" in error.message
    eventually(lambda: "All that was played is saved in" in hub.output)
    with refused("internal", "deleted or moved"):
        ann.resign(table)
    hub.restart(signal.SIGTERM)
    assert hub.client("reader").state(table)["ply"] == confirmed


def test_a_backup_copied_over_after_a_crash_is_refused_and_then_restored(hub, tmp_path):
    ann, bob = hub.client("ann"), hub.client("bob")
    table = start_game(ann, bob)
    hub.admin("backup", backup := tmp_path / "copy.db")
    play_moves([ann, bob], table, SHORT_GAME)
    assert "in use by another hub" in hub.admin("restore", backup).stderr
    hub.stop(signal.SIGKILL)
    shutil.copy(backup, hub.data / "kaboard.db")
    refusal = run_kaboard("serve", "--data", hub.data, *FREE_PORTS)
    assert refusal.returncode == 1 and "kaboard admin restore" in refusal.stderr
    assert "What was there is kept in" in hub.admin("restore", backup).stdout
    hub.start()
    assert hub.client("reader").state(table)["ply"] == 0


def test_a_locked_database_is_named_as_the_cause(hub):
    ann = hub.client("ann")
    with closing(sqlite3.connect(hub.data / "kaboard.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with refused("internal", "locked"):
            ann.create("boomboom")
    eventually(lambda: "until the other program" in hub.output)


@pytest.mark.parametrize("name", ["settings.toml.txt", "Settings.txt"])
def test_a_settings_file_under_another_name_is_pointed_out(start_hub, tmp_path, name):
    (tmp_path / "hub0/data").mkdir(parents=True)
    (tmp_path / "hub0/data" / name).write_text('password = "secret"')
    hub = start_hub()
    assert "There is no settings file. No password is needed" in hub.output
    eventually(lambda: f"{name} is not read: name it settings.toml" in hub.output)
