"""Game after game on one hub: does its memory grow, and does it get slower to start?"""

import statistics
import time

from tests.support.hub_process import HubProcess
from tests.support.playing import SHORT_GAME
from tests.support.raw_client import RawClient

TABLES_AT_ONCE = 100
STARTS = 5


def play_a_round(hub, number):
    """New guests come for each round, so that forgetting them is tried too."""
    with RawClient(hub, f"x{number}") as first, RawClient(hub, f"o{number}", push=True) as second:
        terms = {"game": "boomboom", "options": {"size": 4}}
        tables = [state["table"] for state in first.call_each("create", [terms] * TABLES_AT_ONCE)]
        answers = second.call_each("join", [{"table": table} for table in tables])
        for ply, move in enumerate(SHORT_GAME):
            moves = [
                {"table": table, "revision": answer["revision"], "move": move}
                for table, answer in zip(tables, answers, strict=True)
            ]
            answers = (first, second)[ply % 2].call_each("move", moves)


def start_up_seconds(hubs):
    """The hubs take turns, so that a drift in the machine's speed favours none."""
    timings = {hub: [] for hub in hubs}
    for _ in range(STARTS):
        for hub in hubs:
            hub.stop()
            began = time.perf_counter()
            hub.start()
            timings[hub].append(time.perf_counter() - began)
    return [statistics.median(seconds) for seconds in timings.values()]


def run(folder, games):
    tenth = folder / "tenth" / "data" / "kaboard.db"
    tenth.parent.mkdir(parents=True)
    with HubProcess(folder / "all") as hub:
        for done in range(TABLES_AT_ONCE, games + 1, TABLES_AT_ONCE):
            play_a_round(hub, done)
            if done == games // 10:
                hub.admin("backup", tenth).check_returncode()
            if done in (games // 10, games // 2, games):
                yield f"{hub.resident_bytes / 1e6:.1f} MB resident after {done:,} games"
        assert hub.client("counter").tables() == []
        with HubProcess(folder / "none") as empty, HubProcess(folder / "tenth") as restored:
            assert restored.client("reader").state(games // 10)["status"] == "over"
            timings = start_up_seconds([empty, restored, hub])
        for count, seconds in zip((0, games // 10, games), timings, strict=True):
            yield f"start-up takes {seconds:.2f} s with {count:,} finished games"
    yield f"{(hub.data / 'kaboard.db').stat().st_size / games:.0f} bytes on disk for each game"
