"""Someone who plays on while a trial runs, and times each move."""

import time
from pathlib import Path
from random import Random


def delays_while(client, keep_going, clock=time.perf_counter):
    """The seconds that each move took to be confirmed, in rising order."""
    rng, delays, state = Random(1), [], {"legal": []}
    while keep_going() or not delays:
        if not state["legal"]:
            state = client.create("boomboom", opponents=["me"])
        began = clock()
        client.move(state["table"], state["revision"], rng.choice(state["legal"]))
        delays.append(clock() - began)
        state = client.state(state["table"])
        time.sleep(0.02)
    return sorted(delays)


def reactor_clock(hub):
    """A clock that reads the CPU time of the hub's main thread. It needs Linux.

    A delay on it is the work that the hub did before answering, however busy the machine is.
    """
    statistics = Path(f"/proc/{hub.process.pid}/task/{hub.process.pid}/schedstat")
    return lambda: int(statistics.read_text().split()[0]) / 1e9


def describe(delays):
    median, worst = delays[len(delays) // 2], delays[-1]
    return f"{len(delays)} moves, median {1000 * median:.1f} ms, worst {1000 * worst:.1f} ms"
