"""The core with no hub around it: no session, no message and no bytes."""

import pytest

from kaboard.computer.levels import Level
from kaboard.core.assembly import Core
from kaboard.core.promise import Promise, Task
from kaboard.core.tables.terms import Terms
from kaboard.protocol.errors import Refusal
from kaboard.settings import Settings
from kaboard.store.folder import DataFolder
from tests.support.local_hub import REGISTRY, FakeRuntime
from tests.support.playing import SHORT_GAME

SMALL = Terms("boomboom", {"size": 4})


class Bench:
    def __init__(self, archive, writer):
        self.archive = archive
        self.runtime = FakeRuntime(writer, calendar_start=1_800_000_000)
        self.core = Core(Settings(), REGISTRY, archive, self.runtime)

    def finish(self, coroutine):
        task = Task(coroutine)
        self.runtime.settle()
        if task.error:
            raise task.error
        return task.value

    def member(self, name):
        """The id of someone who has registered and gone."""
        account, _ = self.finish(self.core.login.admit(name, "human", "192.0.2.1"))
        player = self.core.roster.arrive(account)
        self.finish(self.core.login.set_password(player, "sesame", None, "192.0.2.1"))
        self.core.roster.depart(player)
        return account.id

    def play(self, table, moves):
        for move in moves:
            state = table.pending
            self.core.play.move(state.seats[state.to_move].player_id, table, state.revision, [move])

    def pass_time(self, seconds):
        self.runtime.time += seconds
        self.runtime.settle()


@pytest.fixture
def bench(tmp_path):
    with DataFolder(tmp_path).open_for_hub() as (archive, writer):
        yield Bench(archive, writer)


def test_a_table_is_opened_for_two_played_and_rated(bench):
    ann, bob, heard = bench.member("ann"), bench.member("bob"), []
    bench.core.ledger.commits.subscribe(lambda table: heard.append(table.committed.ply))
    table = bench.core.seating.open(SMALL, {0: ann, 1: bob})
    bench.play(table, SHORT_GAME)
    assert heard == [] and bench.archive.top("boomboom", 5) == []
    bench.runtime.settle()
    assert heard == [*range(len(SHORT_GAME) + 1)]
    top = bench.archive.top("boomboom", 5)
    assert [(rating.name, rating.games) for rating in top] == [("ann", 1), ("bob", 1)]
    assert table.committed.rating_changes == tuple(rating.points - 1000 for rating in top)


def test_two_games_that_end_in_one_commit_both_count(bench):
    ann, bob = bench.member("ann"), bench.member("bob")
    for _ in range(2):
        bench.play(bench.core.seating.open(SMALL, {0: ann, 1: bob}), SHORT_GAME)
    bench.runtime.settle()
    assert [rating.games for rating in bench.archive.top("boomboom", 5)] == [2, 2]


def test_terms_can_set_an_opening_and_bar_help(bench):
    terms = Terms(
        "boomboom",
        {"size": 4, "swap": "off"},
        opening=("b3", "d2"),
        allows_help=False,
        tournament=7,
    )
    table = bench.core.seating.open(terms, {0: (ann := bench.member("ann")), 1: Level("easy")})
    bench.runtime.settle()
    assert table.committed.history.moves() == terms.opening
    assert bench.archive.table(table.spec.number).spec.terms == terms
    for asking in (bench.core.assistance.hint, bench.core.offers.undo):
        with pytest.raises(Refusal, match="this game has no"):
            bench.finish(asking(ann, table))


def test_deadlines_come_in_order_and_the_earlier_booking_stands(bench):
    deadlines, calls = bench.core.deadlines, []
    for key, due in [("a", 30), ("b", 20), ("a", 10), ("b", 40), ("c", 15)]:
        deadlines.book(key, due, lambda key=key, due=due: calls.append((key, due)))
    deadlines.book("fails", 5, lambda: 1 / 0)
    deadlines.cancel("c")
    bench.pass_time(12)
    assert calls == [("a", 10)]
    bench.pass_time(100)
    assert calls == [("a", 10), ("b", 20)]


def test_a_subscriber_or_callback_that_raises_harms_no_other(bench, caplog):
    heard, promise = [], Promise()
    bench.core.ledger.commits.subscribe(lambda table: 1 / 0)
    bench.core.ledger.commits.subscribe(heard.append)
    table = bench.core.seating.open(SMALL, {0: bench.member("ann")})
    bench.runtime.settle()
    promise.then(lambda _: 1 / 0)
    promise.then(heard.append)
    promise.resolve(None)
    assert heard == [table, promise]
    assert caplog.text.count("ZeroDivisionError") == 2
