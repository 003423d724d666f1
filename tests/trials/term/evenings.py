"""The term's evenings, and one real hour of the same play."""

import itertools
import time

import psutil

from tests.trials.term import host, players
from tests.trials.term.club import Club
from tests.trials.upgrades import check_integrity


def run_term(folder, evenings, host_steps, seed=1):
    """Each evening has every player's step, and `host_steps` of the host's, in a random order."""
    untried = host.all_commands() - set(itertools.chain(*host.STEPS.values()))
    assert not untried, f"give these admin commands a step in {host.__file__}: {untried}"
    with Club(folder, seed) as club:
        club.open()
        duties = _dealt(club.rng, host.STEPS)
        endings = _dealt(club.rng, ["stop", "kill", "sleep"])
        for evening in range(1, evenings + 1):
            club.arrive()
            club.check(everything=True)
            steps = [*players.STEPS, *itertools.islice(duties, host_steps)]
            for step in club.rng.sample(steps, len(steps)):
                _take(step, club, f"evening {evening}")
                club.pass_minutes(3)
            ending = next(endings)
            moving = ending == "stop" and evening > evenings // 2
            club.end_evening(ending, lambda go=moving: go and host.moves_the_database(club))
        club.arrive()
        club.check(everything=True)
        backups = [*(club.hub.data / "backups").glob("*.db")]
        assert len(backups) >= min(evenings, 7)
        for backup in backups:
            check_integrity(backup)
    moves = sum(map(len, club.moves.values()))
    yield f"{evenings} evenings: all {moves:,} moves and {len(club.results)} results were kept"


def run_for_minutes(folder, minutes, share_of_a_core=0.1):
    """The same steps in real time, with pauses that keep all of its processes to that share."""
    with Club(folder, seed=1) as club:
        club.open()
        club.arrive()
        steps = _dealt(club.rng, [*players.STEPS * 5, *host.STEPS])
        began = time.monotonic()
        for minute in range(5, minutes + 1, 5):
            while time.monotonic() < began + 60 * minute:
                _take(next(steps), club, f"minute {minute}")
                club.forget_recent_tables()
                time.sleep(max(0, began + _cpu_seconds() / share_of_a_core - time.monotonic()))
            megabytes, moves = club.hub.resident_bytes / 1e6, sum(map(len, club.moves.values()))
            yield f"{megabytes:.1f} MB after {minute} minutes and {moves:,} moves"
        club.check(everything=True)


def _take(step, club, when):
    try:
        step(club)
        club.check()
    except Exception as error:
        error.add_note(f"In {when}, at or after the step: {step.__name__}")
        raise


def _dealt(rng, cards):
    """All of them in a random order, again and again."""
    while True:
        yield from rng.sample([*cards], len(cards))


def _cpu_seconds():
    this = psutil.Process()
    return sum(sum(process.cpu_times()[:4]) for process in [this, *this.children()])
