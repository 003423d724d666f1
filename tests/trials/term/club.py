"""The hub, the people at it, and all that they have been told."""

import itertools
import json
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from random import Random

from kaboard import load_game
from kaboard.records.record import replay_record
from tests.support.hub_process import KABOARD, PATIENCE, HubProcess, eventually
from tests.trials.term.clients import Browser
from tests.trials.upgrades import check_integrity

MEMBERS = ("Ada", "Omar", "Zoë", "Женя")
"""Half of them use the SDK, and half the page's WebSocket."""
STAYING_BOT = "stayer"
WEEK = 7 * 24 * 3600
_BOT = "import random\ndef choose(turn):\n    return random.choice(turn.legal)\n"


class Club(ExitStack):
    def __init__(self, folder, seed):
        super().__init__()
        self.folder, self.rng = folder, Random(seed)
        self.members = {}
        """By name, a connection with a `call` method."""
        self.moves, self.results = {}, {}
        """What was confirmed: by table, the move at each ply; and by table, the result."""
        self.promises = []
        """Functions that assert that anything else which was confirmed still holds."""
        self.weekly_promises = []
        """The same, for checks that take too long to follow every step."""
        self.tournament = self.adjourned = self.ssh_key = None
        self._codes = {}
        self._numbers = itertools.count(1)
        self._recent_tables = set()
        self._calendar = 0
        self._order = folder / "clock.json"

    def open(self):
        self._set_clock()
        kaboard = [sys.executable, Path(__file__).with_name("fast_clock.py"), self._order]
        self.hub = self.enter_context(HubProcess(self.folder, kaboard=kaboard))
        self.callback(self._go_home)
        for name in MEMBERS:
            with self.hub.client(name, kind="human") as member:
                self._codes[name] = member.register("swordfish")["secret"]
        (bot := self.folder / f"{STAYING_BOT}.py").write_text(_BOT)
        command = [
            *KABOARD,
            "bot",
            bot,
            "--stay",
            "--server",
            self.hub.server,
            "--password=a bot's",
        ]
        output = self.enter_context((self.folder / "bot.log").open("wb"))
        staying = subprocess.Popen(command, stdout=output, stderr=output)
        self.callback(staying.wait, PATIENCE)
        self.callback(staying.terminate)

    def new_name(self, stem):
        return f"{stem}{next(self._numbers)}"

    def play(self, table, players, moves=1000):
        """Make random moves for these players until the game ends. Returns its last state."""
        for _ in range(moves):
            states = [player.call("state", table=table) for player in players]
            if states[0]["status"] != "playing":
                break
            movers = [
                (p, state) for p, state in zip(players, states, strict=True) if state["legal"]
            ]
            if not movers:
                players[0].call("wait", table=table)
                continue
            (mover, state), move = movers[0], self.rng.choice(movers[0][1]["legal"])
            mover.call("move", table=table, revision=state["revision"], move=move)
            self.note_move(table, state["ply"], move)
        return self.note_state(players[0].call("state", table=table))

    def note_move(self, table, ply, move):
        self.moves.setdefault(table, {})[ply] = move
        self._recent_tables.add(table)

    def note_state(self, state):
        if state["result"]:
            self.results[state["table"]] = state["result"]["winners"], state["result"]["reason"]
        return state

    def history_of(self, table):
        return replay_record(self.members["Ada"].call("record", table=table), load_game).history

    def check(self, everything=False):
        """All that anyone was told is still there, and moves are still accepted."""
        check_integrity(self.hub.data / "kaboard.db")
        ada = self.members["Ada"]
        for table in self.moves if everything else self._recent_tables:
            played = self.history_of(table).moves()
            assert self.moves[table].items() <= dict(enumerate(played)).items(), f"table {table}"
            if table in self.results:
                result = ada.call("state", table=table)["result"]
                assert (result["winners"], result["reason"]) == self.results[table]
        for promise in self.promises + self.weekly_promises * everything:
            promise()
        if everything:
            self.forget_recent_tables()
        state = ada.call("create", game="boomboom", opponents=["me"])
        ada.call("move", table=state["table"], revision=state["revision"], move="d4")
        ada.call("resign", table=state["table"])
        assert "Traceback" not in self.hub.output, self.hub.output[-3000:]

    def forget_recent_tables(self):
        """Leave them to the next check of everything."""
        self._recent_tables.clear()

    def arrive(self):
        for place, (name, code) in enumerate(self._codes.items()):
            by_page = place % 2
            member = Browser(self.hub, name, code) if by_page else self.hub.client(name, code)
            assert member.welcome["registered"], f"{name}'s account is gone"
            self.members[name] = member

    def pass_minutes(self, minutes):
        """Speed the hub's timers and calendar through this time."""
        self._set_clock(run=60 * minutes)
        self.hub.process.send_signal(signal.SIGUSR1)
        eventually(lambda: not self._order.exists())

    def end_evening(self, how, meanwhile=lambda: None):
        """By a `stop`, a `kill` or a `sleep`, after which it is a week later."""
        self._calendar += WEEK
        if how == "sleep":
            self.hub.process.send_signal(signal.SIGSTOP)
            self._go_home()
            self.hub.process.send_signal(signal.SIGCONT)
            self.pass_minutes(0)
            return
        status = self.hub.stop(signal.SIGKILL if how == "kill" else signal.SIGINT)
        assert status == (-signal.SIGKILL if how == "kill" else 0), self.hub.output[-3000:]
        self._go_home()
        meanwhile()
        self._set_clock()
        self.hub.start()

    def _go_home(self):
        while self.members:
            self.members.popitem()[1].close()

    def _set_clock(self, run=0):
        self._order.write_text(json.dumps({"calendar": self._calendar, "run": run}))
        self._calendar += run
