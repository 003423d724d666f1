"""Runs `kaboard` with clocks that the trial can move on: fast_clock.py ORDER_FILE ARGUMENT...

The file holds an order as JSON, which is read at the start and at each SIGUSR1, and is deleted once
it has been carried out. `calendar` is how far the date is ahead. `run` is a number of seconds to
go through one by one, so that every timer fires in its turn.
"""

import json
import signal
import sys
import time
from pathlib import Path

ORDER = Path(sys.argv.pop(1))
ahead = {"calendar": 0, "monotonic": 0}
time.time = lambda real=time.time: real() + ahead["calendar"]
time.monotonic = lambda real=time.monotonic: real() + ahead["monotonic"]


def obey():
    order = json.loads(ORDER.read_text())
    ahead["calendar"] = order["calendar"]
    run_for(order["run"])


def run_for(seconds):
    if not seconds:
        ORDER.unlink()
        return
    for clock in ahead:
        ahead[clock] += 1
    reactor.callLater(0, run_for, seconds - 1)


if __name__ == "__main__":
    from twisted.internet import reactor

    from kaboard_cli.main import main

    obey()
    signal.signal(signal.SIGUSR1, lambda *_: reactor.callFromThread(obey))
    sys.exit(main())
