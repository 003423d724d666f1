"""Tournaments at a real hub: through kills, with hundreds of players, and a ladder of bots."""

import asyncio
import itertools
import subprocess
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from multiprocessing import get_context
from random import Random

import psutil

from kaboard_sdk import AsyncClient, Disconnected
from tests.support.hub_process import KABOARD, PATIENCE, HubProcess, environment, eventually
from tests.support.raw_client import connect, request
from tests.trials.bystander import delays_while, describe, reactor_clock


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


_BOT = """
import random
def choose(turn):
    if random.random() < {care}:
        return min(turn.legal, key=lambda move: len(turn.position.play(move).legal()))
    return random.choice(turn.legal)
"""


def run_ladder(folder, size, games):
    """Staying bots, from careless to careful, each play that many games either side of a kill."""
    (bots := folder / "class").mkdir()
    for number in range(size):
        (bots / f"bot{number:02}.py").write_text(_BOT.format(care=number / (size - 1)))
    with HubProcess(folder) as hub, ExitStack() as stack:
        terms = {"options": {"size": 5}, "pause_seconds": 0}
        hub.client("lecturer").open_tournament("boomboom", "ladder", **terms)
        log = stack.enter_context((folder / "bots.log").open("wb"))
        command = [*KABOARD, "bot", bots, "--stay", "--server", hub.server]
        home = environment() | {"XDG_CONFIG_HOME": str(folder)}
        staying = subprocess.Popen(command, env=home, stdout=log, stderr=log)
        stack.callback(staying.wait, PATIENCE)
        stack.callback(staying.terminate)
        before = _once_all_have_played(hub.client("before"), size, games)
        hub.restart()
        most = max(row["games"] for row in before["standings"])
        after = _once_all_have_played(hub.client("after"), size, most + games)
        assert "Traceback" not in hub.output, hub.output
    kept = {game["table"]: game["points"] for game in after["pairings"]}
    told = {game["table"]: game["points"] for game in before["pairings"] if game["points"]}
    assert told.items() <= kept.items(), "the kill lost a result"
    assert [row["rating"] for row in after["standings"]] == sorted(
        (row["rating"] for row in after["standings"]), reverse=True
    )
    order = " ".join(row["name"].removeprefix("bot") for row in after["standings"])
    total = sum(row["games"] for row in after["standings"]) // 2
    yield f"{size} bots played {total} games through a kill; by their care, they stand: {order}"


def _once_all_have_played(client, size, games):
    def played():
        return [row["games"] for row in client.tournament(1, latest=True)["standings"]]

    while len(counts := played()) < size or min(counts) < games:
        eventually(lambda: time.sleep(0.2) or played() != counts)
    return client.tournament(1)


def run_followed(folder, size, rounds, results_a_second):
    """Everyone watches the standings, as their page would, while the last round's results come."""
    with HubProcess(folder) as hub, ExitStack() as stack:
        boss, players = hub.client("organiser"), {}
        terms = {"rounds": rounds, "clock": "60+0", "pause_seconds": 0}
        boss.open_tournament("boomboom", "swiss", **terms)
        for name in map("Firstname-Surname{}".format, range(size)):
            players[name] = hub.client(name, kind="human")
            players[name].enter(1)
        boss.start_tournament(1)
        process, rng = psutil.Process(hub.process.pid), Random(1)

        def play(round, pause):
            eventually(lambda: len(boss.pairings(1, round)) == size // 2)
            for game in rng.sample(boss.pairings(1, round), size // 2):
                players[rng.choice(game["players"])].resign(game["table"])
                time.sleep(pause)

        for round in range(1, rounds):
            play(round, pause=0)
        pages = [stack.enter_context(connect(hub, "rpc")) for _ in range(size)]
        for page in pages:
            page.sendall(
                request("look_on")
                + request("follow_tournaments", every_result=False)
                + request("watch_tournament", tournament=1)
            )
        thread = stack.enter_context(ThreadPoolExecutor(1))
        time.sleep(2)
        _bytes_waiting(pages)
        cpu, began = sum(process.cpu_times()[:2]), time.monotonic()
        playing, sent = thread.submit(play, rounds, 1 / results_a_second), []
        delays = delays_while(
            hub.client("bystander"),
            lambda: sent.append(_bytes_waiting(pages)) or not playing.done(),
            reactor_clock(hub),
        )
        playing.result()
        cpu, seconds = sum(process.cpu_times()[:2]) - cpu, time.monotonic() - began
    yield (
        f"{size} pages followed {size // 2} results in {seconds:.0f} s, and each was sent "
        f"{sum(sent) / size / (size // 2):,.0f} bytes a result ({sum(sent) / seconds / 1e6:.1f} "
        f"MB/s in all); the hub used {cpu / seconds:.0%} of a core; "
        f"beside them, in the hub's CPU time: {describe(delays)}"
    )


def _bytes_waiting(sockets):
    count = 0
    for each in sockets:
        each.setblocking(False)
        with suppress(BlockingIOError):
            count += len(each.recv(2**20))
    return count
