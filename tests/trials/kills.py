"""Kill the hub at random moments under load. All that it confirmed must still be there."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from random import Random

from kaboard import load_game
from kaboard.records.record import replay_record
from kaboard_sdk import Disconnected
from tests.support.hub_process import HubProcess, eventually
from tests.trials import upgrades
from tests.trials.tournaments import Swiss

GAMES = ["boomboom", "detonator"] * 2
SWISS = {"size": 11, "rounds": 5, "games_per_match": 2, "options": {"size": 4}}
LONGEST_ROUND_SECONDS = 0.3


class Pair:
    """Two registered players, who play flat out and remember whatever the hub tells them."""

    def __init__(self, hub, number, game):
        self.hub, self.game, self.rng = hub, game, Random(number)
        self.codes = {}
        for name in (f"first{number}", f"second{number}"):
            self.codes[name] = hub.client(name).register("a password")["secret"]
        self.moves, self.results = {}, {}
        """By table and ply, and by table."""

    def play_until_cut_off(self):
        with suppress(Disconnected), ExitStack() as stack:
            clients = [stack.enter_context(self.hub.client(*it)) for it in self.codes.items()]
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
        states = map(client.state, self._tables(client))
        finished = sum(state["status"] == "over" and not state.get("unrated") for state in states)
        rated = {entry["name"]: entry["games"] for entry in client.top(self.game)}
        assert rated.get(name, 0) == finished, "a result was rated twice, or not at all"

    @staticmethod
    def _tables(client):
        before = None
        while page := client.history(before):
            yield from (game["table"] for game in page)
            before = page[-1]["table"]


def run(folder, kills, in_upgrades=0):
    """Of the kills, `in_upgrades` fall in the upgrade of an old database, and the rest in play."""
    if in_upgrades:
        inside = upgrades.run(folder, in_upgrades)
        yield f"{in_upgrades} kills in upgrades, {inside} inside the transaction: nothing was lost"
    yield from _kill_in_play(folder, kills - in_upgrades)


def _kill_in_play(folder, kills):
    rng, tournaments, in_tournaments = Random(1), [], 0
    with HubProcess(folder) as hub, ThreadPoolExecutor(len(GAMES) + 1) as threads:
        pairs = [Pair(hub, number, game) for number, game in enumerate(GAMES)]
        is_running = False
        for kill in range(kills):
            if not is_running:
                tournaments.append(Swiss(hub, **SWISS, tag=f"-{kill}"))
            before = {pair: len(pair.moves) for pair in pairs}
            playing = [threads.submit(it.play_until_cut_off) for it in (*pairs, tournaments[-1])]
            try:
                eventually(lambda seen=before: all(len(p.moves) > n for p, n in seen.items()))
                time.sleep(rng.uniform(0, LONGEST_ROUND_SECONDS))
            finally:
                hub.process.kill()
            for players in playing:
                players.result()
            hub.restart()
            upgrades.check_integrity(hub.data / "kaboard.db")
            is_running = tournaments[-1].report(hub)["status"] != "over"
            in_tournaments += is_running
        tournaments[-1].play_until_cut_off()
        games = sum(tournament.check(hub) for tournament in tournaments)
        for pair in pairs:
            pair.check()
    moves, results = sum(len(p.moves) for p in pairs), sum(len(p.results) for p in pairs)
    yield f"{kills} kills: all {moves:,} confirmed moves and {results:,} results were kept"
    yield (
        f"{in_tournaments} of them in {len(tournaments)} tournaments: "
        f"each of {games:,} games was paired once and counted once"
    )
