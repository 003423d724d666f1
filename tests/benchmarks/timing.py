"""Times contestants side by side, in CPU time.

Every round times all the contestants in turn. A ratio is taken within a round, and each figure is
the median over the rounds, so a machine whose speed drifts favours nobody.
"""

import statistics
import time

ROUNDS = 9


def measure(jobs):
    """The seconds that one item took in each round, by contestant.

    `jobs` maps a contestant's name to a function to call and the number of items that it handles.
    """
    costs = {name: [] for name in jobs}
    for _ in range(ROUNDS):
        for name, (run, items) in jobs.items():
            began = time.process_time()
            run()
            costs[name].append((time.process_time() - began) / items)
    return costs


def speed_up(costs, name, against):
    ratio = statistics.median(a / b for a, b in zip(costs[against], costs[name], strict=True))
    return f"{ratio:.3g}x" if ratio > 0.1 else f"1/{1 / ratio:.0f}"


def microseconds(costs):
    return f"{statistics.median(costs) * 1e6:.3g} µs"


def per_second(costs):
    """To three significant figures."""
    rate = float(f"{1 / statistics.median(costs):.3g}")
    return f"{rate:,.0f}"


def row(*cells):
    """Print one row of a Markdown table."""
    print("| " + " | ".join(cells) + " |", flush=True)


def heading(*titles):
    row(*titles)
    row(*["---"] * len(titles))
