"""Programs that misbehave, over both kinds of pipes."""

import contextlib
import shlex

import psutil
import pytest

from kaboard import load_game
from kaboard.system import child, pipes
from kaboard_sdk.errors import Fault
from kaboard_sdk.finding.sources import sources_for
from kaboard_sdk.processes.isolation import Isolation
from kaboard_sdk.processes.launcher import Launcher
from kaboard_sdk.turn import Ending
from tests.clients.lab.lab import has_ended, wait_until

START = load_game("boomboom").start(size=4)
FACTS = {"game": "boomboom", "options": {"size": 4}, "seat": 0, "view": START.view(0)}
FACTS |= {"legal": START.legal(), "moves": [], "think_seconds": 0.01}


@pytest.fixture(params=[pipes.PolledPipes, pipes.ThreadedPipes])
def seat_for(request, monkeypatch, tmp_path):
    monkeypatch.setattr(child, "pipes_to", request.param)
    monkeypatch.chdir(tmp_path)
    with contextlib.closing(Launcher(Isolation(trust=True))) as launcher:
        yield lambda command, load_seconds=30: launcher.seat(
            sources_for(f"run:{command}")[0].read(), "boomboom", {}, "5eed", load_seconds
        )


def script(text):
    return shlex.join(["sh", "-c", text])


@pytest.mark.parametrize(
    ("command", "reason", "evidence"),
    [
        ("./no-such-program", "load", "can't be started: No such file"),
        (script("echo oops >&2; exit 3"), "load", "status 3 before its first move oops"),
        (script("read t; echo a1; read t; kill -9 $$"), "exit", "Killed"),
        (script("read t; echo 'Thinking...'; cat"), "illegal", "it wrote 'Thinking...'"),
        (script(r"read t; printf '\377\0\n'; cat"), "illegal", "it wrote"),
        ("yes a1", "illegal", "'a1' after its move"),
        (script(r"read t; printf 'a1\n\302\240\n'; cat"), "illegal", "after its move"),
        ("yes ''", "illegal", "over 64 KiB"),
        ("cat /dev/zero", "illegal", "over 64 KiB"),
        (script("yes >&2"), "time", "too late"),
        (script("printf a1; sleep 999"), "time", "does it end the line?"),
    ],
)
def test_a_fault_has_a_clear_reason(seat_for, command, reason, evidence):
    seconds = 0.1 if reason == "time" else 30
    with pytest.raises(Fault) as caught, seat_for(command, seconds) as seat:
        for _ in range(2):
            seat.choose(FACTS, seconds, "too late")
    assert caught.value.reason == reason
    assert evidence in f"{caught.value} {caught.value.details}"
    assert len(caught.value.details) <= child.KEPT_LOG_BYTES


def test_what_a_program_prints_arrives_whole_with_the_move_that_follows_it(seat_for):
    loop = "while read t; do printf 'I like ' >&2; echo a1 >&2; echo a1; done"
    with seat_for(script(loop)) as seat:
        for _ in range(500):
            seat.choose(FACTS, 30, "too late")
            assert seat.take_log() == "I like a1\n"


def test_a_program_that_never_reads_blocks_nobody_and_leaves_no_process(seat_for, tmp_path):
    with seat_for(script("sleep 999 & echo $$ $! > p; mv p pids; wait"), 0.01) as seat:
        wait_until((tmp_path / "pids").exists)
        family = [psutil.Process(int(pid)) for pid in (tmp_path / "pids").read_text().split()]
        with pytest.raises(Fault, match="flush its output"):
            seat.choose(FACTS | {"moves": ["a1"] * 100_000}, 0.01, "too late")
    wait_until(lambda: all(map(has_ended, family)))


def test_answers_are_read_as_programs_write_them(seat_for, tmp_path):
    text = r"read t; printf '\357\273\277 a1\tb2 \r\n\r\n'; read t; echo c3; read t; touch saved"
    with seat_for(script(text)) as seat:
        answers = [seat.choose(FACTS | {"moves": ["a1"] * 20_000}, 30, "") for _ in range(2)]
        seat.end(Ending())
    assert (answers, (tmp_path / "saved").exists()) == ([["a1", "b2"], ["c3"]], True)
