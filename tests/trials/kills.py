"""Kill the hub at random moments under load. All that it confirmed must still be there."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from random import Random

from kaboard import load_game
from kaboard.record import replay_record
from kaboard_sdk import Disconnected
from tests.support.hub_process import HubProcess, eventually

GAMES = ["boomboom", "detonator"] * 2


class Pair:
    """Two registered players, who play flat out and remember whatever the hub tells them."""

    def __init__(self, hub, number, game):
        self.hub, self.game, self.rng = hub, game, Random(number)
        self.codes = {}
        for name in (f"first{number}", f"second{number}"):
            client = hub.client(name)
            client.register("a password")
            self.codes[name] = client.welcome["secret"]
        self.moves, self.results = {}, {}
        """By table and ply, and by table."""

    def play_until_cut_off(self):
        with suppress(Disconnected):
            clients = [self.hub.client(name, code) for name, code in self.codes.items()]
            for table in clients[0].welcome["tables"]:
                self.finish(clients, table)
            while True:
                self.finish(clients, clients[0].create(self.game, clock="60+0")["table"])

    def finish(self, clients, table):
        state = clients[1].join(table)
        while state["status"] == "playing":
            mover = clients[state["to_move"]]
            move = self.rng.choice(mover.state(table)["legal"])
            mover.move(table, state["revision"], move)
            self.moves[table, state["ply"]] = move
            state = mover.state(table)
        self.results[table] = state["result"]

    def check(self):
        name, code = next(iter(self.codes.items()))
        client = self.hub.client(name, code)
        played = {
            table: replay_record(client.record(table), load_game).history.moves()
            for table in {table for table, _ in self.moves}
        }
        assert all(played[table][ply] == move for (table, ply), move in self.moves.items())
        assert all(client.state(table)["result"] == told for table, told in self.results.items())
        finished = sum(client.state(table)["status"] == "over" for table in self._tables(client))
        rated = {entry["name"]: entry["games"] for entry in client.top(self.game)}
        assert rated.get(name, 0) == finished, "a result was rated twice, or not at all"

    @staticmethod
    def _tables(client):
        before = None
        while page := client.history(before):
            yield from (game["table"] for game in page)
            before = page[-1]["table"]


def run(folder, kills):
    rng = Random(1)
    with HubProcess(folder) as hub, ThreadPoolExecutor(len(GAMES)) as threads:
        pairs = [Pair(hub, number, game) for number, game in enumerate(GAMES)]
        for _ in range(kills):
            before = {pair: len(pair.moves) for pair in pairs}
            playing = [threads.submit(pair.play_until_cut_off) for pair in pairs]
            try:
                eventually(lambda seen=before: all(len(p.moves) > n for p, n in seen.items()))
                time.sleep(rng.uniform(0, 1))
            finally:
                hub.process.kill()
            for pair in playing:
                pair.result()
            hub.restart()
            with closing(sqlite3.connect(hub.data / "kaboard.db")) as database:
                assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        for pair in pairs:
            pair.check()
    moves, results = sum(len(p.moves) for p in pairs), sum(len(p.results) for p in pairs)
    yield f"{kills} kills: all {moves:,} confirmed moves and {results:,} results were kept"
