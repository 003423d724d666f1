"""Random interleavings of everything that can happen to a table, including failures."""

import tempfile
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from kaboard.core.tables.replay import replaying
from tests.support.local_hub import LocalHub

NAMES = ["ann", "bob", "cy"]
names = st.sampled_from(NAMES)
picks = st.integers(0, 1000)
TERMS = [("boomboom", {"size": 4}), ("duel", {}), ("detonator", {"players": 4})]


class Interleavings(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.local = LocalHub(Path(self.folder.name))
        self.secrets, self.clients = {}, {}
        self.positions, self.results = {}, {}
        self.confirmations = []
        self.arrive()
        for game, options in TERMS[:2]:
            self.send("ann", "create", game=game, options=options, clock="1+1")
            self.finish_commits()
            self.send("bob", "seek", game=game, options=options, clock="1+1")
            self.finish_commits()

    def teardown(self):
        self.finish_commits()
        assert all(client.session.idle for client in self.clients.values())
        self.local.__exit__()
        self.folder.cleanup()

    def arrive(self):
        self.local.runtime.holds_commits = True
        self.observer = self.local.client("observer")
        for name in NAMES:
            self.reconnect(name)

    def send(self, name, method, **params):
        request = self.clients[name].start(method, **params)
        self.local.runtime.settle()
        return request

    def table(self, pick):
        numbers = [stored.spec.number for stored in self.local.archive.every_table()]
        return numbers[pick % len(numbers)]

    @rule(
        name=names, terms=st.sampled_from(TERMS), rivals=st.sampled_from([[], ["random"], ["me"]])
    )
    def create(self, name, terms, rivals):
        self.send(name, "create", game=terms[0], options=terms[1], opponents=rivals, clock="1+1")

    @rule(
        name=names,
        pick=picks,
        method=st.sampled_from(["join", "join", "leave", "decline", "rematch", "wait", "resign"]),
    )
    def act(self, name, pick, method):
        self.send(name, method, table=self.table(pick))

    @rule(pick=picks)
    def everyone_undoes(self, pick):
        for name in NAMES:
            self.send(name, "undo", table=self.table(pick))

    @rule(pick=picks, choice=picks, commit=st.booleans(), times=st.integers(1, 3))
    def move(self, pick, choice, commit, times):
        table = self.local.hub.core.tables.at_hand(self.table(pick))
        for _ in range(times):
            state = table.pending
            if state.to_move is None or (name := state.names[state.to_move]) not in NAMES:
                return
            legal = state.history.position.legal()
            params = {"table": table.spec.number, "move": legal[choice % len(legal)]}
            request = self.send(name, "move", revision=state.revision, **params)
            self.confirmations.append((self.clients[name], request, table.spec.number))
            if commit:
                self.finish_commits()

    @rule(seconds=st.sampled_from([1, 20, 61]), timer_fires=st.booleans())
    def pass_time(self, seconds, timer_fires):
        self.local.runtime.time += seconds
        if timer_fires:
            self.local.pass_time(0)

    @rule(name=names)
    def reconnect(self, name):
        if name in self.clients:
            self.clients[name].close()
        client = self.clients[name] = self.local.client(name, self.secrets.get(name), push=True)
        self.secrets[name] = client.welcome["secret"]

    @rule()
    def finish_commits(self):
        while self.local.runtime.held_commit:
            self.local.runtime.finish_commit()
            self.local.runtime.settle()

    @precondition(lambda self: self.local.runtime.held_commit)
    @rule()
    def fail_a_commit(self):
        self.local.runtime.disk_is_full = True
        self.local.runtime.finish_commit()
        self.local.runtime.disk_is_full = False
        self.local.runtime.settle()

    @rule()
    def crash(self):
        self.clients.clear()
        self.local.restart(after_seconds=100)
        self.arrive()

    @invariant()
    def what_is_shown_is_what_is_stored(self):
        for stored in list(self.local.archive.every_table()):
            game = self.local.registry.find(stored.spec.terms.game)
            state = next(filter(None, replaying(stored, game))).committed
            shown = self.observer.state(stored.spec.number)
            assert (shown["status"], shown["revision"]) == (state.status, state.revision)
            assert [(player or {"name": ""})["name"] for player in shown["players"]] == state.names
            assert shown["view"] == (state.views and state.history.position.view(None))
            for seat, left in enumerate(shown["clocks"] or ()):
                stored_left = state.clocks.left_ms[seat]
                assert 0 <= left <= stored_left if seat == state.to_move else left == stored_left
            place = (stored.spec.number, shown["revision"])
            assert self.positions.setdefault(place, shown["view"]) == shown["view"]
            if stored.spec.number in self.results or state.finished:
                assert self.results.setdefault(place[0], shown["result"]) == shown["result"]

    @invariant()
    def confirmed_moves_are_stored(self):
        for client, request, number in self.confirmations:
            error, reply = client.replies.get(request, (True, None))
            if not error:
                events = self.local.archive.table(number).events
                assert sum(getattr(e, "revision", "") == reply["revision"] for e in events) == 1

    @invariant()
    def nothing_failed_but_the_disk(self):
        errors = [error for c in self.clients.values() for error, _ in c.replies.values() if error]
        assert all("disk is full" in message for code, message in errors if code == "internal")

    @precondition(lambda self: not self.local.runtime.held_commit)
    @invariant()
    def people_are_at_the_tables_that_seat_them(self):
        tables = self.observer.tables()
        for person in self.observer.who():
            seated = [
                table["table"]
                for table in tables
                if any(player and player["name"] == person["name"] for player in table["players"])
            ]
            assert person["tables"] == sorted(seated)


TestInterleavings = Interleavings.TestCase
# Shrinking a failure here takes many minutes.
TestInterleavings.settings = settings(
    max_examples=50, stateful_step_count=40, phases=[Phase.generate]
)
