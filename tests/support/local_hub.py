"""A hub in the test's process: the real dispatcher and database, with time and commits in hand."""

import itertools
from contextlib import ExitStack
from importlib.metadata import EntryPoint, entry_points
from random import Random
from unittest import mock

import msgpack

from kaboard.core.promise import NOW, Promise, resolved
from kaboard.hub import Hub
from kaboard.protocol import framing, packing
from kaboard.registry import Registry
from kaboard.settings import Settings
from kaboard.store.erasure import erase_from_copies
from kaboard.store.folder import DataFolder
from kaboard_sdk import Client, HubError


def registry_with_test_games():
    extra = [
        EntryPoint(name, f"tests.support.plugins.{name}_game", "kaboard")
        for name in ("duel", "fragile")
    ]
    bundled = [entry_points(group="kaboard")[name] for name in ("boomboom", "detonator")]
    return Registry([*bundled, *extra])


REGISTRY = registry_with_test_games()


class FakeRuntime:
    def __init__(self, writer, calendar_start, folder=None):
        self.time = 0.0
        self.disk_is_full = False
        self.holds_commits = False
        self.held_commit = None
        self.searches = []
        self._calendar_start = calendar_start
        self._writer = writer
        self._folder = folder
        self._soon = []
        self._alarm = None

    def now(self):
        return self.time

    def calendar_time(self):
        return self._calendar_start + self.time

    def soon(self, action):
        self._soon.append(action)

    def set_alarm(self, due, action):
        self._alarm = (due, action)

    def give_way(self):
        return NOW

    def offload(self, slow_work, queue="files"):
        return resolved(slow_work())

    def run(self, job):
        self.searches.append((job, promise := Promise()))
        return promise

    def commit(self, entries):
        self.held_commit = (entries, promise := Promise())
        if not self.holds_commits:
            self.finish_commit()
        return promise

    def purge(self, traces):
        self._writer.compact()
        return resolved(erase_from_copies(self._folder, traces))

    def finish_commit(self):
        (entries, promise), self.held_commit = self.held_commit, None
        if self.disk_is_full:
            promise.reject(OSError("database or disk is full"))
        else:
            self._writer.stage(entries)
            self._writer.commit()
            promise.resolve(None)

    def settle(self):
        while self._soon or (self._alarm and self._alarm[0] <= self.time):
            if self._soon:
                self._soon.pop(0)()
            else:
                (_, action), self._alarm = self._alarm, None
                action()


class LocalHub:
    def __init__(self, folder, settings=None, registry=REGISTRY):
        self.folder = DataFolder(folder)
        self.settings = settings or Settings()
        self.registry = registry
        self._runs = itertools.count()
        self._open(calendar_start=1_800_000_000)

    def client(self, name=None, secret=None, *, address="10.0.0.1", **hello):
        client = LocalClient(self, address)
        if name is not None:
            client.welcome = client.hello(name, secret, **hello)
        return client

    def admin(self, method, **params):
        return LocalClient(self, "127.0.0.1", as_host=True).call(method, **params)

    def pass_time(self, seconds):
        self.runtime.time += seconds
        self.runtime.settle()

    def finish_searches(self):
        """Let the computer answer, at once, all that it has been asked."""
        while self.runtime.searches:
            job, promise = self.runtime.searches.pop(0)
            with mock.patch(f"{job.work.__module__}.load_game", self.registry.find):
                result = job.work(lambda: True, *msgpack.unpackb(packing.pack(job.arguments)))
            promise.resolve(result)
            self.runtime.settle()

    def restart(self, after_seconds=0):
        """As after a crash: whatever wasn't committed is gone."""
        self._stack.close()
        self._open(self.runtime.calendar_time() + after_seconds)

    def _open(self, calendar_start):
        self._stack = ExitStack()
        opening = self.folder.open_for_hub(survive_power_cuts=False)  # which is quicker
        self.archive, writer = self._stack.enter_context(opening)
        self.runtime = FakeRuntime(writer, calendar_start, self.folder)
        dice = Random(next(self._runs))
        self.hub = Hub(self.settings, self.registry, self.archive, self.runtime, dice)
        self.runtime.settle()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._stack.close()


class LocalClient(Client):
    """The SDK's methods on a session in this process. It is that session's peer."""

    def __init__(self, local_hub, address, as_host=False):
        self.address = address
        self.received = []
        """Every message, as bytes."""
        self.replies = {}
        self.notifications = []
        self.hung_up = self.is_behind = False
        self._local_hub = local_hub
        self._ids = itertools.count(1)
        self.session = local_hub.hub.open_session(self, as_host=as_host)

    def start(self, method, /, **params):
        """Send a request without letting the hub go on. Its reply will be in `replies`."""
        request_id = next(self._ids)
        message = msgpack.packb([packing.REQUEST, request_id, method, [params]])
        self.session.submit(framing.decode_request(message))
        return request_id

    def call(self, method, /, **params):
        request_id = self.start(method, **{k: v for k, v in params.items() if v is not None})
        self._local_hub.runtime.settle()
        return self.outcome(request_id)

    def outcome(self, request_id):
        error, result = self.replies[request_id]
        if error:
            raise HubError(*error)
        return result

    def heard(self, method):
        return [params for name, params in self.notifications if name == method]

    def close(self):
        self.session.close()
        self._local_hub.runtime.settle()

    def send(self, message):
        self.received.append(bytes(message))
        kind, *rest = msgpack.unpackb(message)
        if kind == packing.REPLY:
            assert rest[0] not in self.replies, "a request was answered twice"
            self.replies[rest[0]] = rest[1:]
        else:
            self.notifications.append((rest[0], rest[1][0]))

    def resume(self):
        pass

    def hang_up(self):
        self.hung_up = True
