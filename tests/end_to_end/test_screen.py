"""One screen in real programs: `kaboard play`, and telnet after `screen on`."""

import os
import signal
import termios

import psutil
import pytest

from tests.end_to_end.test_telnet import CLIENTS
from tests.support.hub_process import KABOARD, eventually
from tests.support.window import UP, Program


@pytest.fixture
def play(tmp_path):
    return lambda *words: Program([*KABOARD, "play", *words], XDG_CONFIG_HOME=str(tmp_path))


def echoes(program):
    return bool(termios.tcgetattr(program.process.child_fd)[3] & termios.ECHO)


@pytest.mark.parametrize("client", ["telnet", "busybox", "plink"])
def test_telnet_switches_to_the_screen_and_back(shared_hub, client):
    with Program(CLIENTS[client].format(shared_hub.ports["telnet"]).split(), 100, 30) as ann:
        ann.wait_for("name?")
        ann.type(f"on-{client}\r", until="type: screen on")
        ann.type(
            "new boomboom vs me\rscreen on\r", until=lambda: ann.rows[0].split()[:2] == ["a", "b"]
        )
        ann.type("say 日本語x\x7f\r", until=f"<on-{client}> 日本語")
        ann.type(UP, until=lambda: ann.typing == "> say 日本語" and ann.screen.cursor.y == 29)
        ann.type("\x15screen off\r", until=lambda: "Screen is off" in ann.text and echoes(ann))
        ann.wait_for(lambda: ann.typing == ">")
        ann.type("d4\r", until="placed a piece on d4")
        assert "> d4" in ann.rows


def test_nc_goes_on_with_lines_after_asking_for_the_screen(shared_hub):
    with Program(CLIENTS["nc"].format(shared_hub.ports["telnet"]).split()) as ann:
        ann.type("on-nc\rscreen on\rnew boomboom vs me\r", until="Your turn")
        assert "\x1b" not in ann.output


def test_a_known_telnet_client_hides_a_password_in_plain_lines(shared_hub):
    with Program(CLIENTS["telnet"].format(shared_hub.ports["telnet"]).split()) as ann:
        ann.type("hider\r", until="Hello")
        ann.type("\x03", until="Type quit")  # which shows the hub that this is telnet
        ann.type("register\r", until=lambda: "Choose" in ann.text and not echoes(ann))
        ann.type("xyzzy\r", until=lambda: "once more" in ann.text and not echoes(ann))
        ann.type("xyzzy\r", until=lambda: "is yours" in ann.text and echoes(ann))
        assert "zz" not in ann.output


def test_play_comes_back_to_its_seat_and_its_half_typed_line(hub, play):
    with play("boomboom", "--vs", "me", "--server", hub.server, "--name", "ann") as ann:
        ann.wait_for("Your turn")
        ann.type("d4\r", until="placed a piece on d4")
        ann.type("h", until=lambda: ann.typing == "> h")
        hub.stop(signal.SIGKILL)
        ann.wait_for("Waiting for the hub")
        hub.start()
        ann.wait_for("connected again")
        ann.type("8\r", until="placed a piece on h8")
        hub.admin("kick", "ann")
        assert ann.wait_for_exit() == 1


@pytest.mark.parametrize("ending", ["quit\r", "\x03", "\x04", signal.SIGTERM, signal.SIGHUP])
def test_play_leaves_the_terminal_as_it_found_it(play, ending):
    with play("boomboom") as ann:
        ann.wait_for("Your turn")
        assert not echoes(ann)
        if isinstance(ending, str):
            ann.type(ending)
        else:
            os.kill(ann.process.pid, ending)
        assert ann.wait_for_exit() == 0
        assert echoes(ann) and ann.typing == "" and "Traceback" not in ann.output


def test_play_follows_a_resize_and_a_suspension_and_remembers_choices(play):
    with play("boomboom") as ann:
        ann.wait_for("Your turn")
        ann.resize(90, 30)
        ann.wait_for(lambda: ann.screen.cursor.y == 29)
        os.kill(ann.process.pid, signal.SIGTSTP)
        eventually(lambda: psutil.Process(ann.process.pid).status() == psutil.STATUS_STOPPED)
        assert echoes(ann)
        os.kill(ann.process.pid, signal.SIGCONT)
        eventually(lambda: not echoes(ann))
        ann.type("screen off\rcolour off\rquit\r")
        assert ann.wait_for_exit() == 0
    with play("boomboom") as ann:
        ann.wait_for("Your turn")
        assert "\x1b" not in ann.output
