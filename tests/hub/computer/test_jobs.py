from unittest.mock import Mock

import msgpack
from twisted.internet.task import Clock

from kaboard.computer.jobs import Job
from kaboard.server.workers import Workers


class Machine(Clock):
    """A reactor, with processes that only note what they are asked."""

    def __init__(self):
        super().__init__()
        self.running, self.kill, self.asleep = [], Mock(), 0
        self.workers = Workers(self, lambda: self.seconds() - self.asleep, self.spawn)

    def spawn(self, reactor, niceness, answered, ended):
        def send(data):
            if order := msgpack.unpackb(data):
                self.running.append((answered, order[2][0], niceness))

        return Mock(send=send, kill=self.kill)

    def finish_one(self):
        answered, label, _ = self.running.pop(0)
        answered(label, None)

    def labels(self):
        return [label for _, label, _ in self.running]


def job(owner, background=False):
    return Job(print, (owner,), 10, owner, background)


def test_owners_take_turns_however_many_jobs_one_has():
    workers = (machine := Machine()).workers
    for _ in range(300):
        workers.run(job("hog"))
    move = workers.run(job("child"))
    machine.finish_one()
    machine.finish_one()
    assert "child" in machine.labels()
    while not move.done:
        machine.finish_one()
    assert move.value == "child"


def test_a_background_job_waits_for_live_ones_and_holds_none_up():
    workers = (machine := Machine()).workers
    for _ in range(20):
        workers.run(job("game"))
    at_once = len(machine.running)
    workers.run(job("review", background=True))
    for _ in range(20 - at_once):
        assert "review" not in machine.labels()
        machine.finish_one()
    niceness = {label: niceness for _, label, niceness in machine.running}
    assert machine.labels().count("game") == at_once and niceness["review"] > niceness["game"]


def test_a_job_is_not_blamed_for_a_sleep_but_is_ended_if_it_hangs():
    move = (machine := Machine()).workers.run(job("game"))
    machine.asleep = 3600
    machine.advance(3600)
    assert not move.done and not machine.kill.called
    machine.advance(30)
    assert "over its time" in str(move.error) and machine.kill.called
    machine.workers.run(job("next"))
    assert machine.labels() == ["game", "next"]
