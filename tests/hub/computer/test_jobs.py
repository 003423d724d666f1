from unittest.mock import Mock

import msgpack
from twisted.internet.task import Clock

from kaboard.computer.jobs import Job
from kaboard.server.workers import Workers


class Machine(Clock):
    """A reactor whose processes only note what they are asked."""

    def __init__(self):
        super().__init__()
        self.running = []

    def spawnProcess(self, worker, executable, command, env):  # noqa: N802
        def write(data):
            if order := msgpack.unpackb(data):
                self.running.append((worker, order[2][0], int(command[-1])))

        worker.transport = Mock(write=write)

    def finish_one(self):
        worker, label, _ = self.running.pop(0)
        worker.outReceived(msgpack.packb([label, None]))

    def labels(self):
        return [label for _, label, _ in self.running]


def job(owner, background=False):
    return Job(print, (owner,), 10, owner, background)


def test_owners_take_turns_however_many_jobs_one_has():
    workers = Workers(machine := Machine())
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
    workers = Workers(machine := Machine())
    for _ in range(20):
        workers.run(job("game"))
    at_once = len(machine.running)
    workers.run(job("review", background=True))
    for _ in range(20 - at_once):
        assert "review" not in machine.labels()
        machine.finish_one()
    niceness = {label: niceness for _, label, niceness in machine.running}
    assert machine.labels().count("game") == at_once and niceness["review"] > niceness["game"]
