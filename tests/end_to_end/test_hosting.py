"""`kaboard serve` and `kaboard admin`, as a host meets them."""

import re
import signal
import socket
import sys

import psutil
import pytest

from kaboard.server.workers import MAX_WORKERS
from kaboard_sdk import Client, Disconnected, HubError
from tests.support.hub_process import HubProcess, environment, eventually, run_kaboard
from tests.support.playing import SHORT_GAME, move, play_moves, refused, start_game
from tests.support.raw_client import RawClient

FREE_PORTS = ["--telnet-port=0", "--ssh-port=0", "--rpc-port=0", "--web-port=0"]


def complaint(*arguments):
    """The one line with which a command fails."""
    done = run_kaboard(*arguments)
    assert done.returncode != 0 and done.stdout == ""
    (line,) = done.stderr.splitlines()
    return line


def listening_hosts(hub):
    sockets = psutil.Process(hub.process.pid).net_connections()
    return {
        s.laddr.ip for s in sockets if s.status == "LISTEN" and s.laddr.port == hub.ports["rpc"]
    }


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


def test_only_lan_opens_the_hub_to_other_machines(start_hub):
    private, shared = start_hub(), start_hub("--lan", settings="mdns = false")
    assert listening_hosts(private) == ({"127.0.0.1", "::1"} if has_ipv6() else {"127.0.0.1"})
    assert "add --lan" in private.output
    assert listening_hosts(shared) == ({"0.0.0.0", "::"} if has_ipv6() else {"0.0.0.0"})
    own = {entry.address for entries in psutil.net_if_addrs().values() for entry in entries}
    printed = set(re.findall(r"telnet (\S+) \d+", shared.output))
    assert printed and printed <= own


def test_it_says_when_the_games_run_in_python(start_hub):
    hub = start_hub(env=environment() | {"KABOARD_PURE_PYTHON": "1"})
    assert "boomboom (Python), detonator (Python)" in hub.output
    native = {game["name"]: game["native"] for game in hub.client().games()}
    assert not native["boomboom"] and not native["detonator"]


def test_what_stops_a_start_gets_one_line(hub, tmp_path):
    def serve(data, *arguments):
        return complaint("serve", "--data", data, *FREE_PORTS, *arguments)

    (tmp_path / "typo.toml").write_text("[limits]\nconections = 5\n")
    assert "in use by another hub" in serve(hub.data)
    assert "choose another --rpc-port" in serve(tmp_path / "new", f"--rpc-port={hub.ports['rpc']}")
    assert "is not a folder" in serve(tmp_path / "typo.toml")
    assert "did you mean connections?" in serve(tmp_path, "--settings", tmp_path / "typo.toml")
    if sys.platform == "linux":
        assert "can't write in the data folder" in serve("/proc/kaboard")


@pytest.mark.parametrize(
    "stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=lambda it: it.name
)
def test_a_stop_is_announced_and_the_game_goes_on_afterwards(hub, stop):
    ann, bob = hub.client("ann", push=True), hub.client("bob")
    table = start_game(ann, bob, clock="5+3")
    move(ann, table, "b3")
    before = bob.state(table)
    assert hub.stop(stop) == 0 and "Traceback" not in hub.output
    while (notification := ann.notification())[0] != "notice":
        pass
    assert "Your games are saved" in notification[1]["text"]
    hub.start()
    bob = hub.client("bob", bob.welcome["secret"])
    after = bob.state(table)
    assert (after["revision"], after["seat"]) == (before["revision"], 1)
    assert after["clocks"][0] == before["clocks"][0] and after["clocks"][1] <= before["clocks"][1]
    move(bob, table, "d2")


def test_asking_twice_for_a_stop_is_no_error(hub):
    hub.client("ann")
    hub.process.send_signal(signal.SIGSTOP)  # so that both arrive before it acts on either
    for each in (signal.SIGINT, signal.SIGTERM):
        hub.process.send_signal(each)
    assert hub.stop(signal.SIGCONT) == 0 and "Traceback" not in hub.output


def test_the_log_holds_no_secret(start_hub):
    hub = start_hub("--password", "swordfish")
    ann = hub.client("ann", password="swordfish")
    ann.register("hunter22")
    with refused("name_taken"):
        hub.client("ann", "hunter23", password="swordfish")
    new_password = hub.admin("reset", "ann").stdout.split(" now ")[1].split()[0]
    hub.client("ann", new_password, password="swordfish")
    hub.stop()
    assert "ann joined from 127.0.0.1" in hub.output
    stored = (hub.data / "kaboard.db").read_bytes()
    for secret in ("swordfish", "hunter2", ann.welcome["secret"], new_password):
        assert secret not in hub.output and secret.encode() not in stored


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the size of another process's files")
@pytest.mark.parametrize("settings", ["", "survive_power_cuts = false"], ids=["synced", "not"])
def test_play_stops_while_nothing_can_be_written_and_then_goes_on(start_hub, settings):
    hub = start_hub(settings=settings)
    ann, bob = hub.client("ann"), hub.client("bob")
    table = start_game(ann, bob)
    process = psutil.Process(hub.process.pid)
    room = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, room[1]))
    for _ in range(3):
        with refused("internal", "could not save this .* nothing changed"):
            move(ann, table, "a1")
    assert bob.state(table)["ply"] == 0
    process.rlimit(psutil.RLIMIT_FSIZE, room)
    play_moves([ann, bob], table, SHORT_GAME)
    hub.restart()
    assert hub.client("cy").state(table)["result"]["winners"] == [0]


def test_the_host_sees_announces_and_kicks(hub):
    ann, bob = hub.client("ann", push=True), hub.client("bob")
    assert "ann (bot) from 127.0.0.1" in hub.admin("status").stdout
    hub.admin("announce", "five", "more", "minutes")
    assert ann.notification() == ("notice", {"text": "five more minutes"})
    assert hub.admin("kick", "BOB").returncode == 0
    with pytest.raises(HubError, match="the host has disconnected you"):
        bob.ping()
    assert "nobody is called 'cy'" in complaint("admin", "--data", hub.data, "kick", "cy")


def test_admin_needs_the_token_in_the_data_folder(hub, tmp_path):
    key_file = hub.data / "admin.json"
    assert key_file.stat().st_mode & 0o077 == 0
    port = int(re.search(r'"port": (\d+)', key_file.read_text())[1])
    for token in (None, "", "0" * 32):
        with Client(("127.0.0.1", port)) as client, refused("not_allowed"):
            client.call("status", token=token)
    assert "no hub is running" in complaint("admin", "--data", tmp_path, "status")


def test_a_running_hub_can_be_backed_up_and_exported(hub, tmp_path):
    ann, bob = hub.client("ann"), hub.client("bob")
    finished, running = start_game(ann, bob), start_game(ann, bob, "detonator")
    play_moves([ann, bob], finished, SHORT_GAME)
    assert "Wrote 2 records" in hub.admin("export", tmp_path / "records").stdout
    exported = [path.read_text() for path in sorted((tmp_path / "records").iterdir())]
    assert exported == [ann.record(finished), ann.record(running)]

    backup = tmp_path / "elsewhere" / "data" / "kaboard.db"
    backup.parent.mkdir(parents=True)
    assert hub.admin("backup", backup).returncode == 0
    assert "already exists" in complaint("admin", "--data", hub.data, "backup", backup)
    with HubProcess(tmp_path / "elsewhere") as restored:
        again = restored.client("ann", ann.welcome["secret"])
        assert again.welcome["tables"] == [running]
        assert [game["table"] for game in again.history()] == [finished]


def test_searches_run_elsewhere_and_end_with_the_hub(hub):
    ann = hub.client("ann")
    thinking = ann.create("fragile", {"search": "ponder"}, seat=1, opponents=["hard:10s"])
    workers = eventually(psutil.Process(hub.process.pid).children)
    assert ann.state(thinking["table"])["ply"] == 0
    ann.resign(thinking["table"])
    failing = ann.create("fragile", {"search": "raise"}, seat=1, opponents=["hard"])
    assert ann.wait(failing["table"])["ply"] == 1
    assert "the plugin of fragile failed" in hub.output
    hub.stop(signal.SIGKILL)
    with pytest.raises(Disconnected):
        ann.ping()
    eventually(lambda: not any(map(is_running, workers)))


def test_long_searches_make_way_for_one_that_is_waiting(start_hub):
    ann = start_hub(settings="[limits]\nthink_seconds = 60").client("ann")
    levels = ["hard:60s"] * MAX_WORKERS + ["hard"]
    tables = [ann.create("fragile", {"search": "ponder"}, seat=1, opponents=[it]) for it in levels]
    assert ann.wait(tables[-1]["table"])["ply"] == 1  # the client would give up before 60 seconds


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_system_that_allows_few_files_is_named_as_the_limit(start_hub):
    hub = start_hub(prefix=["sh", "-c", 'ulimit -n 256 && exec "$@"', "sh"])
    assert "room for 156 connections, not 10000: this system allows 256 open files" in hub.output
    with RawClient(hub, "ann") as ann:
        assert ann.call_each("tables", [{}]) == [[]]
