"""Someone who plays on while a trial runs, and times each move."""

import time
from random import Random


def delays_while(client, keep_going):
    """The seconds that each move took to be confirmed, in rising order."""
    rng, delays, state = Random(1), [], {"legal": []}
    while keep_going() or not delays:
        if not state["legal"]:
            state = client.create("boomboom", opponents=["me"])
        began = time.perf_counter()
        client.move(state["table"], state["revision"], rng.choice(state["legal"]))
        delays.append(time.perf_counter() - began)
        state = client.state(state["table"])
        time.sleep(0.02)
    return sorted(delays)


def describe(delays):
    median, worst = delays[len(delays) // 2], delays[-1]
    return f"{len(delays)} moves, median {1000 * median:.1f} ms, worst {1000 * worst:.1f} ms"
