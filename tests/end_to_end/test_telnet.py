"""The telnet port and `kaboard play`, with real sockets, processes and terminal programs."""

import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

import pexpect
import pytest

import kaboard_sdk
from kaboard_telnet.commands.catalogue import COMMANDS
from tests.support.hub_process import (
    KABOARD,
    PATIENCE,
    environment,
    eventually,
    run_kaboard,
)
from tests.support.raw_client import connect

PAGE = (Path(__file__).parents[2] / "docs" / "playing.md").read_text()
CLIENTS = {
    "telnet": "telnet 127.0.0.1 {}",
    "busybox": "busybox telnet 127.0.0.1 {}",
    "nc": "nc 127.0.0.1 {}",
    "plink": "plink -telnet -P {} 127.0.0.1",
}


def require(program):
    if shutil.which(program) is None:
        pytest.skip(f"{program} is missing")


def in_terminal(command, **variables):
    env = environment() | {"TERM": "xterm", "LC_ALL": "C.UTF-8", "NO_COLOR": ""} | variables
    person = pexpect.spawn(
        command[0], command[1:], env=env, dimensions=(24, 80), timeout=PATIENCE, encoding="utf-8"
    )
    person.delaybeforesend = None
    return closing(person)


@contextmanager
def arrived(hub, name, program="telnet"):
    require(program)
    with in_terminal(CLIENTS[program].format(hub.ports["telnet"]).split()) as person:
        person.expect_exact("What is your name?")
        person.send(f"{name}\r")
        person.expect_exact(f"Hello, {name}!")
        yield person


def read_to_end(connection):
    return b"".join(iter(lambda: connection.recv(65536), b""))


def exchange(hub, data):
    with connect(hub, "telnet") as connection:
        connection.sendall(data)
        connection.shutdown(socket.SHUT_WR)
        return read_to_end(connection)


@pytest.mark.parametrize("program", CLIENTS)
def test_each_terminal_program_plays_a_move(shared_hub, program):
    with arrived(shared_hub, f"Zoë-{program}", program) as person:
        person.send("new boomboom vs me\rd5\x7f4\r")
        person.expect_exact("placed a piece on d4")
        assert ("\x1b[" in person.before) == (program == "plink")
        assert re.search(r"^8  \.  \..*\r$", person.before, re.MULTILINE)
        person.send("quit\r")
        person.expect_exact("Goodbye!")


def test_telnet_goes_on_after_ctrl_c_and_keeps_cyrillic(shared_hub):
    with arrived(shared_hub, "Женя") as person:
        person.sendintr()
        person.expect_exact("Type quit to leave.")
        person.send("say Ну, ход мояx\x7f\r")
        person.expect_exact("<Женя to all> Ну, ход моя\r\n")
        person.sendeof()
        person.expect(pexpect.EOF)


@pytest.mark.parametrize("name", ["Михаил", "Катя", "Orląt"])
def test_letters_that_telnet_mangles_are_mended_and_then_it_mangles_none(shared_hub, name):
    with arrived(shared_hub, name) as person:
        person.send("say Ну хватит, 入力\r")
        person.expect_exact(f"<{name} to all> Ну хватит, 入力\r\n")


def test_a_person_in_telnet_plays_a_whole_game_against_a_bot(shared_hub):
    def choose(turn):
        return min(turn.legal, key=lambda move: len(turn.position.play(move).legal()))

    with arrived(shared_hub, "ann") as ann, ThreadPoolExecutor() as threads:
        ann.send("play boomboom\r")
        ann.expect_exact("is waiting for 1 more player")
        bot = threads.submit(kaboard_sdk.play, choose, "boomboom", "robot", shared_hub.server)
        while ann.expect([r"Game over\.", r"(?s)Your turn.*?such as (\w+) "]):
            ann.send(f"{ann.match[1]}\r")
        (state,) = bot.result(PATIENCE)
        assert state["result"]["reason"] == "rules"
        ann.expect_exact("Type rematch")


def test_two_people_finish_detonator_from_what_the_screen_says(shared_hub):
    rng = Random(0)

    def take_turn(person):
        """Returns whether the game goes on."""
        if not person.expect(["Game over", "Your turn"]):
            return False
        person.expect(r"\n> ")
        advice = " ".join(person.before.split())
        if steps := re.findall(r"\b[nesw] bomb \w\b|(?<=Step with )\w", advice):
            person.send(f"{rng.choice(steps)}\r")
            person.expect("Your turn")
        person.send("done\r")
        if not person.expect(["yes or no", "Waiting for|Game over"]):
            person.send("yes\r")
            person.expect("Waiting for|Game over")
        return True

    with arrived(shared_hub, "cy") as cy, arrived(shared_hub, "dee") as dee:
        cy.send("new detonator start_bombs=2 vs dee\r")
        dee.expect(r"type: (join \d+)\r")
        dee.send(f"{dee.match[1]}\r")
        while take_turn(cy) and take_turn(dee):
            pass
        for person in (cy, dee):
            person.send("history\r")
            person.expect(r"detonator +(cy beat dee|dee beat cy|cy and dee drew)")


def test_lines_piped_through_nc_are_answered_in_order(hub):
    require("nc")
    command = ["nc", "-N", "127.0.0.1", str(hub.ports["telnet"])]
    lines = b"eve\nnew boomboom vs me\nd4\nh8\nrecord\nquit\nresign\n"
    output = subprocess.run(command, input=lines, capture_output=True, timeout=PATIENCE).stdout
    assert output.isascii()
    assert re.search(rb"(?s)on d4.*on h8.*\r\nd4 h8\r\nGoodbye!\r\n$", output)


def test_a_client_that_stops_sending_mid_line_gets_every_answer(shared_hub):
    output = exchange(shared_hub, b"fay\r\nnew boomboom vs random\r\nd4\r\nrecord")
    assert re.search(rb"\r\nd4 \w\d\r\n", output)


def test_any_bytes_leave_the_conversation_usable(shared_hub):
    noise = Random(0).randbytes(20_000).replace(b"\x04", b"").replace(b"\xff\xec", b"")
    output = exchange(shared_hub, b"gus\n" + noise + b"\xff\xf0\n\n" + b"x" * 100_000 + b"\nwho\n")
    assert re.search(rb"(?s)too long.*gus +a person", output)


def test_a_flood_that_is_never_read_stops_nobody(shared_hub):
    with connect(shared_hub, "telnet") as flooder:
        flooder.sendall(b"hal\nnew boomboom size=19 vs me\n" + b"\n" * 20_000)
        assert b"Hello, ida!" in exchange(shared_hub, b"ida\n")


def test_someone_who_gives_no_name_is_told_why_they_are_closed(start_hub):
    with connect(start_hub(settings="[limits]\nhello_seconds = 0.2"), "telnet") as connection:
        assert b"no name was given" in read_to_end(connection)


def test_a_stopping_hub_tells_telnet_and_play(hub):
    command = [*KABOARD, "play", "--server", hub.server, "--name", "bob"]
    with arrived(hub, "ann") as ann, in_terminal(command) as bob:
        bob.expect_exact("Hello, bob!")
        hub.stop()
        for person in (ann, bob):
            person.expect_exact("Your games are saved")
        bob.expect_exact("Waiting for the hub")
        bob.send("quit\r")
        assert bob.wait() == 0


def test_play_joins_a_hub(shared_hub):
    arguments = ["play", "duel", "--server", shared_hub.server, "--vs", "random"]
    done = run_kaboard(*arguments, input="jo\nresign\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert re.search(r"(?s)resume code.*jo, random.*Game over", done.stdout)


def test_play_alone_fills_every_other_seat_with_the_computer():
    done = run_kaboard("play", "detonator", "-o", "players=4", "--name", "kim", input="")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Your turn, kim" in done.stdout
    assert "resume code" not in done.stdout


@pytest.mark.parametrize(("no_color", "ending"), [("", signal.SIGINT), ("1", signal.SIGTERM)])
def test_play_in_a_terminal_ends_cleanly_and_leaves_nothing(tmp_path, no_color, ending):
    command = [*KABOARD, "play", "boomboom"]
    with in_terminal(command, NO_COLOR=no_color, TMPDIR=str(tmp_path)) as person:
        person.send("d4\r")
        person.expect_exact("easy placed")
        assert bool(re.search(r"\x1b\[[0-9;]*m", person.before)) == (not no_color)
        os.killpg(person.pid, ending)
        person.expect(pexpect.EOF)
        assert "Traceback" not in person.before
        assert "saved" not in person.before
        eventually(lambda: not person.isalive())
        assert person.exitstatus == 0
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("nonesuch", "nonesuch"),
        ("boomboom -o size=2", "size must be"),
        ("boomboom --vs expert", "no computer level"),
        ("--vs hard", "need a game"),
        ("--server 127.0.0.1:{closed}", "no hub is running at 127.0.0.1"),
        ("--server 127.0.0.1:{telnet}", "not a hub's RPC port"),
        ("--server a/b", "HOST or HOST:PORT"),
    ],
)
def test_play_explains_a_mistake_in_one_line(shared_hub, arguments, message):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        words = arguments.format(closed=unused.getsockname()[1], **shared_hub.ports).split()
        done = run_kaboard("play", *words, input="")
    assert (done.returncode, done.stdout) == (1, "")
    assert message in done.stderr
    assert done.stderr.count("\n") == 1


def test_the_pages_first_game():
    transcript = PAGE.partition("```text\n")[2].partition("```")[0]
    typed = "".join(re.findall(r"^> (.*\n)", transcript, re.MULTILINE))
    shown = run_kaboard("play", input=typed).stdout.replace("> ", "")
    passages = re.sub(r"^> .*\n", "", transcript, flags=re.MULTILINE).split("...\n")
    assert re.search(".*".join(map(re.escape, filter(None, passages))), shown, re.DOTALL), shown


@pytest.mark.parametrize("command", re.findall(r"`kaboard (play [a-z][^`]*)`", PAGE))
def test_the_pages_ways_to_start(command):
    assert "Your turn" in run_kaboard(*command.split(), input="").stdout


def test_the_pages_pipe():
    script = PAGE.partition("```sh\n")[2].partition("```")[0]
    script = script.replace("kaboard", shlex.join(KABOARD))
    done = subprocess.run(script, shell=True, capture_output=True, text=True, timeout=PATIENCE)
    assert re.search(r"^d4\b", done.stdout, re.MULTILINE)


def test_the_page_lists_every_command():
    assert all(f"`{name}" in PAGE for name in COMMANDS)


def test_a_synch_leaves_nothing_in_the_line(shared_hub):
    with connect(shared_hub, "telnet") as connection:
        connection.send(b"\xff", socket.MSG_OOB)
        connection.sendall(b"\xf2carl\r\n")
        connection.shutdown(socket.SHUT_WR)
        assert b"Hello, carl!" in connection.makefile("rb").read()
