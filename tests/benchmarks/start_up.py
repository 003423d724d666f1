"""How long the commands that people wait for take, beside a Python that does nothing."""

import statistics
import subprocess
import sys
import time

from tests.benchmarks.timing import ROUNDS, heading, row
from tests.support.hub_process import KABOARD

COMMANDS = {
    "`python -c pass`": [sys.executable, "-c", "pass"],
    "`kaboard --help`": [*KABOARD, "--help"],
    "`import kaboard_sdk`": [sys.executable, "-c", "import kaboard_sdk"],
    "`kaboard bot --help`, which loads all that a bot needs": [*KABOARD, "bot", "--help"],
}


def seconds(command):
    began = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


if __name__ == "__main__":
    rounds = [[seconds(command) for command in COMMANDS.values()] for _ in range(ROUNDS)]
    heading("Command", "Time")
    for name, timings in zip(COMMANDS, zip(*rounds, strict=True), strict=True):
        row(name, f"{statistics.median(timings) * 1000:.0f} ms")
