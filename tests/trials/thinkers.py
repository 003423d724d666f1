"""Many tables against `hard`, where people answer at once, so every table is always thinking."""

import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

from tests.support.hub_process import HubProcess
from tests.trials import bystander


def play_hard(client, game, until):
    """How long each move took to be confirmed, and each move of the computer's to come."""
    rng, confirmations, replies = Random(1), [], []
    while not replies or time.monotonic() < until:
        state = client.create(game, opponents=["hard"])
        while state["legal"] and (not replies or time.monotonic() < until):
            began = time.perf_counter()
            played = client.move(state["table"], state["revision"], rng.choice(state["legal"]))
            confirmations.append(time.perf_counter() - began)
            state = client.wait(state["table"])
            if state["ply"] > played["ply"]:
                replies.append((time.perf_counter() - began) / (state["ply"] - played["ply"]))
    return confirmations, replies


def run(folder, tables, seconds):
    for game in ("boomboom", "detonator"):
        with HubProcess(folder / game) as hub, ThreadPoolExecutor(tables) as threads:
            clients = [hub.client(f"person{number}") for number in range(tables)]
            until = time.monotonic() + seconds
            seen = list(threads.map(play_hard, clients, [game] * tables, [until] * tables))
            assert "Traceback" not in hub.output
        for who, timings in zip(("people", "hard"), zip(*seen, strict=True), strict=True):
            delays = sorted(delay for table in timings for delay in table)
            yield f"{tables} tables of {game}, {who}: {bystander.describe(delays)}"


def run_beside_a_hog(folder, tables, moves):
    """One name keeps many long searches going, and another plays `easy`."""
    with HubProcess(folder) as hub:
        hog, child, rng, replies = hub.client("hog"), hub.client("child"), Random(1), []
        for _ in range(moves):
            states = [hog.state(table["table"]) for table in hog.tables()]
            answered = [hog.resign(state["table"]) for state in states if state["legal"]]
            for _ in range(tables - len(states) + len(answered)):
                hog.create("boomboom", {"size": 12}, seat=1, opponents=["hard:10s"])
            state = child.create("boomboom", opponents=["easy"])
            began = time.perf_counter()
            child.move(state["table"], state["revision"], rng.choice(state["legal"]))
            child.wait(state["table"])
            replies.append(time.perf_counter() - began)
            child.resign(state["table"])
    yield f"easy, beside {tables} tables against hard:10s: {bystander.describe(sorted(replies))}"
