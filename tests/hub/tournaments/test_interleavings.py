"""Random interleavings of all that can happen to a tournament, with failed commits and crashes."""

import logging
import tempfile
from collections import Counter
from pathlib import Path
from unittest import mock

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from kaboard.core.promise import Promise
from kaboard.core.tables.replay import bare_state
from kaboard.core.tournaments.state import TournamentState
from tests.support.local_hub import LocalClient, LocalHub

NAMES = ["ann", "bob", "cy", "di", "ed"]
names = st.sampled_from(NAMES)


class Interleavings(RuleBasedStateMachine):
    @initialize(
        format=st.sampled_from(["swiss", "round_robin", "rolling"]),
        games=st.integers(1, 2),
        pause=st.sampled_from([0, 5]),
    )
    def open(self, format, games, pause):
        self.folder = tempfile.TemporaryDirectory()
        self.local = LocalHub(Path(self.folder.name))
        self.secrets, self.clients, self.results = {}, {}, {}
        self.failures = mock.Mock(level=logging.ERROR)
        logging.getLogger("kaboard").addHandler(self.failures)
        terms = {"format": format, "games_per_match": games, "pause_seconds": pause}
        self.local.admin("open_tournament", game="boomboom", options={"size": 4}, **terms)
        for name in NAMES:
            self.reconnect(name)
        for name in NAMES[:4]:
            self.clients[name].enter(1)
        self.take_control()
        self.send(self.host, "start_tournament")
        self.finish_work()

    def teardown(self):
        """Left alone, it ends."""
        if not hasattr(self, "local"):
            return
        try:
            self.finish_work()
            self.reconnect("ann")
            self.send(self.host, "pause_tournament", paused=False)
            for _ in range(60):
                self.finish_work()
                self.local.pass_time(100)
            self.finish_work()
            assert self.observer.tournament(1)["status"] == "over"
            assert self.local.hub.core.tables.unfinished == {}
            self.each_result_counts_once()
        finally:
            logging.getLogger("kaboard").removeHandler(self.failures)
            self.local.__exit__()
            self.folder.cleanup()

    def take_control(self):
        """From here on, commits and pairings finish only when a rule lets them."""
        self.pairings = []
        self.local.runtime.holds_commits = True
        self.local.runtime.offload = self.hold_work
        self.host = LocalClient(self.local, "127.0.0.1", as_host=True)
        self.observer = LocalClient(self.local, "127.0.0.1", as_host=True)

    def hold_work(self, work, _queue):
        self.pairings.append((work, promise := Promise()))
        return promise

    def send(self, client, method, **params):
        client.start(method, tournament=1, **params)
        self.local.runtime.settle()

    @rule(name=names, method=st.sampled_from(["enter", "enter", "withdraw", "next_game"]))
    def act(self, name, method):
        if name in self.clients:
            self.send(self.clients[name], method)

    @rule(name=names, paused=st.booleans(), remove=st.integers(0, 5))
    def organise(self, name, paused, remove):
        self.send(self.host, "pause_tournament", paused=paused)
        if remove == 5:
            self.send(self.host, "remove_entrant", name=name)

    @rule(seat=st.integers(0, 1), commit=st.booleans(), count=st.integers(1, 2))
    def resign(self, seat, commit, count):
        for table in [*self.local.hub.core.tables.unfinished.values()][:count]:
            if client := self.clients.get(table.pending.names[seat]):
                client.start("resign", table=table.spec.number)
                self.local.runtime.settle()
        if commit:
            self.finish_work()

    @rule(seconds=st.sampled_from([1, 5, 11, 46]))
    def pass_time(self, seconds):
        self.local.pass_time(seconds)

    @rule(name=names)
    def reconnect(self, name):
        client = self.clients[name] = self.local.client(name, self.secrets.get(name))
        self.secrets[name] = client.welcome["secret"]

    @rule(name=names)
    def disconnect(self, name):
        if name in self.clients:
            self.clients.pop(name).close()

    @precondition(lambda self: self.pairings)
    @rule()
    def finish_a_pairing(self):
        work, promise = self.pairings.pop(0)
        promise.resolve(work())
        self.local.runtime.settle()

    @precondition(lambda self: self.local.runtime.held_commit)
    @rule(fails=st.booleans())
    def finish_a_commit(self, fails):
        self.local.runtime.disk_is_full = fails
        self.local.runtime.finish_commit()
        self.local.runtime.disk_is_full = False
        self.local.runtime.settle()

    @rule()
    def finish_work(self):
        while self.pairings or self.local.runtime.held_commit:
            self.finish_a_pairing() if self.pairings else self.finish_a_commit(fails=False)

    @rule()
    def crash(self):
        self.clients.clear()
        self.local.restart(after_seconds=100)
        for name in NAMES:
            self.reconnect(name)
        self.take_control()

    @invariant()
    def each_result_counts_once(self):
        assert not self.failures.handle.called, self.failures.handle.call_args[0][0].exc_info
        shown = self.observer.tournament(1)
        spec, events, _ = self.local.archive.tournaments.find(1)
        assert TournamentState(spec).after(*events).round == shown["round"]
        games = {row["table"]: row for row in shown["pairings"] if row["table"]}
        tables = {it.spec.number: bare_state(it) for it in self.local.archive.every_table()}
        assert games.keys() == tables.keys()
        for number, row in games.items():
            state = tables[number]
            winners = state.ending.winners if state.ending else ()
            points = [float(seat in winners) for seat in (0, 1)] if state.finished else None
            assert (row["players"], row["points"]) == (state.names, points)
        assert all(games[number] == row for number, row in self.results.items())
        self.results = {number: row for number, row in games.items() if row["points"]}
        in_round = Counter((r["round"], name) for r in shown["pairings"] for name in r["players"])
        assert max(in_round.values(), default=0) <= spec.games_per_match


TestInterleavings = Interleavings.TestCase
TestInterleavings.settings = settings(
    max_examples=15, stateful_step_count=40, phases=[Phase.generate]
)
