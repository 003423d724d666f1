"""One client asks, over and over, for the dearest things there are, while someone else plays."""

import itertools
import time
from concurrent.futures import ProcessPoolExecutor
from urllib.request import ProxyHandler, build_opener

from kaboard_sdk import Client
from tests.support.hub_process import HubProcess
from tests.support.raw_client import RawClient
from tests.trials import bystander

SETTINGS = "[limits]\ntables_per_player = 20000"


def a_game_of_many_undos(client, undos):
    state = client.create("boomboom", opponents=["me"])
    for _ in range(undos):
        client.move(state["table"], state["revision"], "a1")
        state = client.undo(state["table"])
    return client.resign(state["table"])["table"]


def demands(hub, scale):
    """Each is prepared, and then given as a function that asks once."""
    greedy = hub.client("greedy")
    table = a_game_of_many_undos(greedy, int(37_000 * scale))
    yield "history, after 37,000 undos", greedy.history

    def recall():
        with RawClient(hub, "churner") as churner:  # pushes it out of the hub's memory
            terms = {"game": "boomboom", "opponents": ["me"]}
            opened = churner.call_each("create", [terms] * 100)
            churner.call_each("resign", [{"table": state["table"]} for state in opened])
        greedy.state(table)

    yield "that game, read back from the disk", recall

    fetch, serials = build_opener(ProxyHandler({})).open, itertools.count()
    address = f"http://127.0.0.1:{hub.ports['web']}/qr.svg?url=http://{'a' * 180}/"
    yield "the largest QR code", lambda: fetch(f"{address}{next(serials)}").read()

    seated = hub.client("seated")
    for _ in range(count := int(100 * scale)):
        seated.create("boomboom", {"size": 19}, opponents=["me"])

    def reconnect():
        with hub.client("seated", seated.welcome["secret"], push=True, scenes=True) as again:
            for _ in range(count):
                again.notification()

    yield "scenes, on connecting at 100 tables of 19x19", reconnect

    with RawClient(hub, "opener") as opener:
        for _ in range(int(50 * scale) + 1):
            opener.call_each("create", [{"game": "boomboom", "opponents": ["me"]}] * 200)
    yield "tables, with 10,000 of them", greedy.tables


def play_for(server, name, seconds):
    with Client(server) as player:
        player.hello(name)
        until = time.monotonic() + seconds
        return bystander.delays_while(player, lambda: time.monotonic() < until)


def run(folder, seconds, scale=1):
    # In a thread, the bystander would also wait while this process unpacks the large answers.
    with ProcessPoolExecutor(1) as apart, HubProcess(folder, settings=SETTINGS) as hub:
        for number, (name, ask) in enumerate(demands(hub, scale)):
            playing, times = apart.submit(play_for, hub.server, f"calm{number}", seconds), 0
            while not (times and playing.done()):
                ask()
                times += 1
            yield f"{name}, {times} times: {bystander.describe(playing.result())}"
        assert "Traceback" not in hub.output
