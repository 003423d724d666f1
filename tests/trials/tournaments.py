"""Tournaments of bots: one whose hub is killed again and again, and one of two hundred."""

import asyncio
import itertools
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from random import Random

from kaboard_sdk import AsyncClient, Disconnected
from tests.support.hub_process import HubProcess, eventually
from tests.trials.bystander import delays_while, describe


class Swiss:
    """A started tournament whose bots play flat out, and remember each result that they see."""

    def __init__(self, hub, size, rounds, games_per_match=1, tag="", **terms):
        self.server, self.rounds, self.games_per_match = hub.server, rounds, games_per_match
        self.codes, self.results = {}, {}
        terms |= {"rounds": rounds, "games_per_match": games_per_match, "pause_seconds": 0}
        with hub.client(f"organiser{tag}") as organiser:
            self.number = organiser.open_tournament("boomboom", "swiss", **terms)["tournament"]
            for name in (f"bot{place}{tag}" for place in range(size)):
                client = hub.client(name)
                client.enter(self.number)
                self.codes[name] = client.welcome["secret"]
            organiser.start_tournament(self.number)

    def play_until_cut_off(self):
        """Returns itself, for a caller in another process."""

        async def all_of_them():
            await asyncio.gather(*map(self._play, self.codes))

        asyncio.run(all_of_them())
        return self

    async def _play(self, name):
        rng = Random(name)
        with suppress(Disconnected):
            async with AsyncClient(self.server) as client:
                await client.hello(name, self.codes[name])
                while game := await client.next_game(self.number):
                    table = game["table"]
                    while (state := await client.wait(table))["status"] == "playing":
                        await client.move(table, state["revision"], rng.choice(state["legal"]))
                    self.results[table] = state["result"]

    def report(self, hub):
        with hub.client(*next(iter(self.codes.items()))) as client:
            return client.tournament(self.number)

    def check(self, hub):
        """Returns the number of games."""
        end, size, each = self.report(hub), len(self.codes), self.rounds * self.games_per_match
        assert (end["status"], end["round"]) == ("over", self.rounds)
        games = {row["table"]: row for row in end["pairings"] if row["table"]}
        assert len(games) == size // 2 * each, "a round was paired twice, or lost"
        met = Counter(frozenset(row["players"]) for row in games.values())
        assert set(met.values()) == {self.games_per_match}
        for table, result in self.results.items():
            assert games[table]["points"] == [float(seat in result["winners"]) for seat in (0, 1)]
        assert sum(row["points"] for row in end["standings"]) == len(games) + size % 2 * each
        return len(games)


def run_with_kills(folder, size, rounds):
    rng = Random(1)
    with HubProcess(folder) as hub, ThreadPoolExecutor(1) as thread:
        swiss = Swiss(hub, size, rounds, games_per_match=2, options={"size": 4})
        for kills in itertools.count():
            enough = len(swiss.results) + rng.randint(1, size) if kills else 1
            playing = thread.submit(swiss.play_until_cut_off)
            eventually(lambda it=playing, n=enough: len(swiss.results) >= n or it.done())
            if playing.done() and kills:
                playing.result()
                break
            time.sleep(rng.uniform(0, 0.005))
            hub.restart()
            playing.result()
        games = swiss.check(hub)
    yield f"{kills} kills: each of {games} games was paired once and counted once"


def run_large(folder, size, rounds):
    with HubProcess(folder) as hub, ProcessPoolExecutor(1, get_context("spawn")) as bots:
        swiss, began = Swiss(hub, size, rounds), time.monotonic()
        playing = bots.submit(swiss.play_until_cut_off)
        delays = delays_while(hub.client("bystander"), lambda: not playing.done())
        seconds = time.monotonic() - began
        games = playing.result().check(hub)
    yield f"{size} bots played {games} games in {seconds:.1f} s; beside them: {describe(delays)}"
