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


def open_swiss(hub, size, rounds, **terms):
    """Returns the entrants' resume codes by name."""
    organiser = hub.client("organiser")
    organiser.open_tournament("boomboom", "swiss", rounds=rounds, pause_seconds=0, **terms)
    codes = {}
    for name in map("bot{}".format, range(size)):
        client = hub.client(name)
        client.enter(1)
        codes[name] = client.welcome["secret"]
    organiser.start_tournament(1)
    return codes


async def _play(server, name, code, results):
    rng = Random(name)
    with suppress(Disconnected):
        async with AsyncClient(server) as client:
            await client.hello(name, code)
            while game := await client.next_game(1):
                while (state := await client.wait(game["table"]))["status"] == "playing":
                    await client.move(state["table"], state["revision"], rng.choice(state["legal"]))
                results[state["table"]] = state["result"]


def play_until_cut_off(server, codes, results):
    async def all_of_them():
        await asyncio.gather(*(_play(server, *it, results) for it in codes.items()))

    asyncio.run(all_of_them())
    return results


def check(hub, results, size, rounds, games_per_match=1):
    client = hub.client("checker")
    end = client.tournament(1)
    assert (end["status"], end["round"]) == ("over", rounds)
    games = {row["table"]: row for row in end["pairings"] if row["table"]}
    assert len(games) == size // 2 * rounds * games_per_match, "a round was paired twice, or lost"
    met = Counter(frozenset(row["players"]) for row in games.values())
    assert set(met.values()) == {games_per_match}
    for table, result in results.items():
        assert games[table]["points"] == [float(seat in result["winners"]) for seat in (0, 1)]
    byes = size % 2 * rounds * games_per_match
    assert sum(row["points"] for row in end["standings"]) == len(games) + byes
    return len(games)


def run_with_kills(folder, size, rounds):
    rng, results = Random(1), {}
    with HubProcess(folder) as hub, ThreadPoolExecutor(1) as thread:
        codes = open_swiss(hub, size, rounds, options={"size": 4}, games_per_match=2)
        for kills in itertools.count():
            enough = len(results) + rng.randint(1, size) if kills else 1
            playing = thread.submit(play_until_cut_off, hub.server, codes, results)
            eventually(lambda it=playing, n=enough: len(results) >= n or it.done())
            if playing.done() and kills:
                playing.result()
                break
            time.sleep(rng.uniform(0, 0.005))
            hub.restart()
            playing.result()
        games = check(hub, results, size, rounds, games_per_match=2)
    yield f"{kills} kills: each of {games} games was paired once and counted once"


def run_large(folder, size, rounds):
    with HubProcess(folder) as hub, ProcessPoolExecutor(1, get_context("spawn")) as bots:
        codes, began = open_swiss(hub, size, rounds), time.monotonic()
        playing = bots.submit(play_until_cut_off, hub.server, codes, {})
        delays = delays_while(hub.client("bystander"), lambda: not playing.done())
        seconds = time.monotonic() - began
        games = check(hub, playing.result(), size, rounds)
    yield f"{size} bots played {games} games in {seconds:.1f} s; beside them: {describe(delays)}"
