"""The SSH port, with OpenSSH's own programs."""

import re
import signal
import socket
import stat
import subprocess

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from twisted.conch.ssh.keys import Key
from twisted.cred.credentials import SSHPrivateKey
from twisted.python.failure import Failure

from kaboard.settings import Settings
from kaboard_telnet.ssh_server import Signatures
from tests.end_to_end.test_telnet import require
from tests.support.hub_process import PATIENCE, HubProcess
from tests.support.network import lone_machine
from tests.support.raw_client import connect
from tests.support.window import UP, Program, Window


def options(hub):
    """ssh reads and writes none of the files of whoever runs the tests."""
    require("ssh")
    settings = {
        "Port": hub.ports["ssh"],
        "UserKnownHostsFile": hub.data.parent / "known_hosts",
        "StrictHostKeyChecking": "accept-new",
        "IdentityFile": hub.data.parent / "no_such_key",
        "IdentityAgent": "none",
        "LogLevel": "error",
    }
    return ["-F", "none", *(f"-o{name}={value}" for name, value in settings.items())]


def ssh(hub, name, *more, **terminal):
    return Program(["ssh", *more, *options(hub), f"{name}@127.0.0.1"], **terminal)


def piped(hub, name, typed, *more, command=()):
    line = ["ssh", "-T", *more, *options(hub), f"{name}@127.0.0.1", *command]
    return subprocess.run(line, input=typed, capture_output=True, text=True, timeout=PATIENCE)


def test_a_free_name_plays_on_one_screen_and_follows_a_resize(shared_hub):
    with ssh(shared_hub, "ann", "-oBatchMode=yes") as ann:
        ann.wait_for("Hello, ann!")
        ann.type("new boomb\t1+0 vs me\r", until="Your turn")
        ann.wait_for(lambda: re.search(r"a  b.* ann \(x\) +0:5\d$", ann.rows[0]))
        ann.type("d4\r", until="placed a piece on d4")
        ann.resize(100, 40)
        ann.wait_for(lambda: ann.screen.cursor.y == 39 and "a      b" in ann.rows[0])
        ann.type(UP, until="> d4")
        ann.type("\x15quit\r")
        assert ann.wait_for_exit() == 0 and "Goodbye!" in ann.text


def test_a_taken_name_is_asked_for_its_password_without_showing_it(shared_hub):
    owner = shared_hub.client("bob", kind="human")
    owner.register("swordfish")
    owner.close()
    with ssh(shared_hub, "bob") as bob:
        bob.wait_for(lambda: "password" in bob.text and bob.typing == ">")
        bob.type("swordfish\r", until="Hello, bob!")
        assert "fish" not in bob.output


def new_key(folder, name, kind):
    file = folder / name
    subprocess.run(["ssh-keygen", "-q", "-t", kind, "-N", "", "-f", file], check=True)
    return f"-i{file}"


@pytest.mark.parametrize("kind", ["ed25519", "rsa"])
def test_a_remembered_key_opens_its_own_name_until_the_password_changes(shared_hub, tmp_path, kind):
    name, mine, other = f"key-{kind}", *(new_key(tmp_path, it, kind) for it in ("mine", "other"))

    def gets_in(*keys):
        return f"Hello, {name}!" in piped(shared_hub, name, "", *keys).stdout

    assert "showed no key" in piped(shared_hub, name, "register otter\nkey remember\n", mine).stdout
    piped(shared_hub, name, "otter\nkey remember\nwrong\n", mine)
    assert not gets_in(mine)
    assert "key remember" in piped(shared_hub, name, "otter\nkey remember\notter\n", mine).stdout
    assert gets_in(other, mine) and not gets_in(other) and not gets_in()
    last_words = "key forget\n" if kind == "rsa" else "register beaver\notter\n"
    assert "Sorry" not in piped(shared_hub, name, last_words, mine).stdout
    assert not gets_in(mine)


@pytest.mark.filterwarnings("ignore:DSA is deprecated")
def test_a_signature_by_another_key_is_refused():
    owner, thief = (Key(Ed25519PrivateKey.generate()) for _ in range(2))
    outcomes = []
    for signer in (owner, thief):
        claim = SSHPrivateKey(b"ann", owner.sshType(), owner.blob(), b"data", signer.sign(b"data"))
        Signatures().login(claim).addBoth(outcomes.append)
    assert [isinstance(it, Failure) for it in outcomes] == [False, True]


def test_without_a_terminal_it_is_plain_lines(shared_hub):
    done = piped(shared_hub, "cy", "new boomboom vs me\nd4\nrecord\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert "\nd4\n" in done.stdout and "\x1b" not in done.stdout


def test_a_dumb_terminal_gets_no_escape_codes(shared_hub):
    with ssh(shared_hub, "dee", TERM="dumb") as dee:
        dee.type("new boomboom vs mx\x7fe\r", until="Your turn")
        assert "\x1b" not in dee.output


def test_the_port_offers_nothing_else(shared_hub, tmp_path):
    marker = tmp_path / "ran"
    with socket.create_server(("127.0.0.1", 0)) as target:
        place = f"127.0.0.1:{target.getsockname()[1]}"
        attempts = [
            piped(shared_hub, "eve", "", command=["touch", str(marker)]),
            piped(shared_hub, "eve", "", "-s", command=["sftp"]),
            piped(shared_hub, "eve", "", "-W", place),
            piped(shared_hub, "eve", "", "-oExitOnForwardFailure=yes", "-R", f"0:{place}"),
        ]
        target.setblocking(False)
        with pytest.raises(BlockingIOError):
            target.accept()
    assert [done.returncode for done in attempts] == [255] * 4
    assert not marker.exists()


@pytest.mark.parametrize(
    "data", [b"GET / HTTP/1.1\r\n" * 400, b"SSH-2.0-x\r\n\0\0\0\x0c\x04\x14abcdef\0\0\0\0"]
)
def test_bytes_that_are_not_ssh_end_their_own_connection(shared_hub, data):
    with connect(shared_hub, "ssh") as connection:
        connection.sendall(data)
        received = b""
        while not re.search(b"not valid SSH|bad packet", received):
            more = connection.recv(4096)
            assert more
            received += more


def test_the_host_key_is_kept_and_a_killed_hub_leaves_the_terminal_usable(hub):
    with ssh(hub, "ann") as ann:
        ann.type("new boomboom 1+0 vs me\r", until="Your turn")
        modes = set(ann.screen.mode)
        hub.restart(signal.SIGKILL)
        ann.wait_for_exit()
        assert modes == Window().screen.mode and ann.screen.cursor.y == 23
    assert piped(hub, "bob", "", "-oStrictHostKeyChecking=yes").returncode == 0
    assert stat.S_IMODE((hub.data / "ssh_host_key").stat().st_mode) == 0o600


def test_it_lives_under_the_hubs_rules(start_hub):
    hub = start_hub(settings="password = 'otter'\n[limits]\nconnections = 2")
    assert "not the room's password" in piped(hub, "ann", "beaver\n").stdout
    with ssh(hub, "ann") as ann:
        ann.wait_for("password")
        ann.type("otter\r", until="Hello, ann!")
        with connect(hub, "telnet") as other:
            other.recv(1)
            assert "the room is full" in piped(hub, "bob", "").stderr
        hub.admin("ban", "ann")
        assert ann.wait_for_exit() == 1 and "banned" in ann.text
    assert "Hello" not in piped(hub, "ann", "otter\n").stdout
    assert "Traceback" not in hub.output


def test_a_taken_default_port_gives_way_to_a_free_one(tmp_path):
    class OnTheDefaultPort(HubProcess):
        def start(self):
            del self.ports["ssh"]
            super().start()
            self.ports["ssh"] = int(re.search(r"ssh -p (\d+)", self.output)[1])

    with (
        lone_machine() as machine,
        OnTheDefaultPort(tmp_path / "first", prefix=machine.prefix) as first,
        OnTheDefaultPort(tmp_path / "second", prefix=machine.prefix) as second,
    ):
        assert first.ports["ssh"] == Settings.ssh_port != second.ports["ssh"]
        assert "7722 is taken" in second.output and "is taken" not in first.output
