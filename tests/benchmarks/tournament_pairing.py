"""Simulates 1,000 tournaments, and times the pairing of large fields.

python -m tests.benchmarks.tournament_pairing
"""

import time
from collections import Counter

from kaboard.core.tournaments import rules
from tests.hub.tournaments.simulation import Night, random_night


def slowest_pairing(players):
    night, slowest = Night(0, "swiss", players, churn=0, rounds=7), 0
    night.add(*rules.start(night.now))
    while night.now.status != "over":
        began = time.process_time()
        step = rules.next_round(night.now)
        slowest = max(slowest, time.process_time() - began)
        night.add(step)
        night.seat()
        night.add(*map(night.result, night.now.live_legs()))
    return slowest


if __name__ == "__main__":
    ends = [random_night(seed).run() for seed in range(1000)]
    print(f"{len(ends)} tournaments kept the rules, in {sum(len(e.matches) for e in ends)} matches")
    for (format, why), count in sorted(
        Counter((e.spec.format, e.end_reason) for e in ends).items()
    ):
        print(f"  {count:4} {format}: {why}")
    for players in (200, 500):
        print(f"Slowest Swiss round of {players}: {slowest_pairing(players) * 1000:.0f} ms of CPU")
