"""Runs the full-length trials of docs/reliability.md: python -m tests.trials [NAME ...]

Each starts a hub of its own on loopback, and raises if a promise is broken. Delays and sizes are
printed for a person to judge, since they depend on the machine.
"""

import sys
import tempfile
from pathlib import Path

from tests.trials import (
    crowd,
    demands,
    kills,
    marathon,
    nuisances,
    quiet,
    sign_ins,
    thinkers,
    tournaments,
)
from tests.trials.term import evenings, host

TRIALS = {
    "term": lambda folder: evenings.run_term(folder, evenings=10, host_steps=len(host.STEPS)),
    "kills": lambda folder: kills.run(folder, kills=200, in_upgrades=20),
    "round-kills": lambda folder: tournaments.run_with_kills(folder, size=31, rounds=15),
    "swiss": lambda folder: tournaments.run_large(folder, size=200, rounds=7),
    "standings": lambda folder: tournaments.run_followed(folder, 300, rounds=7, results_a_second=5),
    "ladder": lambda folder: tournaments.run_ladder(folder, size=12, games=10),
    "sign-ins": lambda folder: sign_ins.run(folder, people=300),
    "crowd": lambda folder: crowd.run(folder, held=5000, at_once=300),
    "nuisances": lambda folder: nuisances.run(folder, seconds=10),
    "thinkers": lambda folder: thinkers.run(folder, tables=30, seconds=30),
    "hog": lambda folder: thinkers.run_beside_a_hog(folder, tables=300, moves=20),
    "demands": lambda folder: demands.run(folder, seconds=5),
    "quiet": lambda folder: quiet.run(folder, tables=4800, browsers=30, seconds=20),
    "marathon": lambda folder: marathon.run(folder, games=100_000),
    "hour": lambda folder: evenings.run_for_minutes(folder, minutes=60),
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - TRIALS.keys():
        sys.exit(f"there is no trial {min(unknown)}; choose from {', '.join(TRIALS)}")
    for name in sys.argv[1:] or TRIALS:
        with tempfile.TemporaryDirectory() as folder:
            for finding in TRIALS[name](Path(folder)):
                print(f"{name}: {finding}", flush=True)
