import os
import subprocess
import sys
import time

import pytest

import kaboard
from kaboard.records.record import replay_record
from kaboard.system.child import Stopwatch
from tests.clients.lab.lab import SMALL, by_name

CHOOSE = "import os, sys, time\ndef choose(turn):\n    "
FAULTS = {
    "syntax": ("def choose(:", "load", "SyntaxError"),
    "empty": ("", "load", "no function choose"),
    "stuck": ("import time; time.sleep(999)", "time", 'stuck.py", line 1'),
    "crash": (CHOOSE + "return 1 / 0", "error", "return 1 / 0"),
    "quits": (CHOOSE + "sys.exit(3)", "error", "SystemExit"),
    "interrupts": (CHOOSE + "raise KeyboardInterrupt", "error", "KeyboardInterrupt"),
    "asks": (CHOOSE + "return input()", "error", "EOFError"),
    "vanishes": (CHOOSE + "print('bye\\x1b[2J'); os._exit(3)", "exit", "status 3\n\nbye?[2J"),
    "killed": (CHOOSE + "os.kill(os.getpid(), 9)", "exit", "Killed"),
    "spins": (CHOOSE + "while True: print('.')", "time", 'spins.py", line 3'),
    "sleeps": (CHOOSE + "time.sleep(999)", "time", "no move in 0.05s"),
    "cheats": (CHOOSE + "return 'z9'", "illegal", "'z9'"),
    "debugs": (CHOOSE + "breakpoint()", "error", "kaboard bot FILE --at"),
    "mute": (CHOOSE + "pass", "illegal", "None"),
    "greedy": (CHOOSE + "return turn.legal[:2]", "illegal", "after the end of its turn"),
}


@pytest.mark.parametrize("is_late", [False, True], ids=["failing", "late"])
def test_faulty_bots_lose_and_the_run_goes_on(lab, is_late):
    faults = {name: fault for name, fault in FAULTS.items() if (fault[1] == "time") == is_late}
    files = " ".join(lab.bot(name, source).name for name, (source, _, _) in faults.items())
    limits = "--move-time 50ms --load-time 1s" * is_late
    out, err = lab.run(f"arena {files} --against random {SMALL} {limits} --games 2 --out out --csv")
    for name, (_, reason, evidence) in faults.items():
        assert f"\n{name},0,0,2," in out
        assert f": {name} forfeits" in err
        reports = lab.texts(f"out/faults/*-{name}[-.]*")
        assert [evidence in report for report in reports] == [True] * 2, reports
        assert "kaboard_sdk" not in reports[0] or name == "interrupts"
        first, second = lab.texts(f"out/records/*-{name}[-.]*")
        for replay in (replay_record(record, kaboard.load_game) for record in (first, second)):
            assert replay.headers["result"].startswith(reason)
            assert replay.headers["players"].split()[replay.result.winners[0]] == "random"


def test_a_bot_that_dies_once_loses_only_that_game(lab):
    lab.bot(
        "once",
        """
        import os
        def choose(turn):
            if not os.path.exists("died"):
                os.mkdir("died")
                os._exit(1)
            return turn.legal[0]
        """,
    )
    assert (
        by_name(lab.json(f"arena once.py easy {SMALL} --games 4 --trust"))["once"]["forfeits"] == 1
    )


def test_what_a_bot_prints_harms_nothing(lab):
    lab.bot(
        "loud",
        """
        import os, sys
        print("loading")
        def choose(turn):
            print('{"moves": ["z9"]}' * 20_000, "\\udc80")
            os.write(1, b"\\xff\\n")
            print("oh", file=sys.stderr)
            return turn.legal[0]
        """,
    )
    assert by_name(lab.json(f"arena loud.py easy {SMALL} --games 2"))["loud"]["forfeits"] == 0


def test_a_bot_may_use_all_of_its_time(lab):
    lab.bot("slow", CHOOSE + "time.sleep(turn.seconds_left); return 'hi'")
    assert by_name(lab.json("arena slow.py easy --game toss --games 2"))["slow"]["forfeits"] == 0


def test_editing_a_bot_does_not_change_a_run_in_progress(lab):
    lab.bot(
        "edited",
        """
        def choose(turn):
            open("edited.py", "w").write("half a thought")
            return turn.legal[0]
        """,
    )
    results = lab.json(f"arena edited.py easy {SMALL} --games 3 --trust")
    assert by_name(results)["edited"]["forfeits"] == 0


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells who waits for a core")
def test_waiting_for_a_core_is_not_charged():
    core = {min(os.sched_getaffinity(0))}
    rivals = [subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in range(5)]
    try:
        for rival in rivals:
            os.sched_setaffinity(rival.pid, core)
        stopwatch, began = Stopwatch(rivals[0].pid), time.monotonic()
        while stopwatch.read() < 0.2:
            time.sleep(0.02)
        assert time.monotonic() - began > 2 * stopwatch.read()
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()
