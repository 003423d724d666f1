"""What a hub costs while much exists and nothing happens."""

import time
from contextlib import ExitStack

import psutil

from tests.support.hub_process import HubProcess
from tests.support.raw_client import RawClient

TABLES_EACH = 400


def share_of_a_core(hub, seconds):
    process = psutil.Process(hub.process.pid)
    before = sum(process.cpu_times()[:2])
    time.sleep(seconds)
    return (sum(process.cpu_times()[:2]) - before) / seconds


def run(folder, tables, browsers, seconds):
    terms = {"game": "boomboom", "opponents": ["me"], "clock": "60+0"}
    with HubProcess(folder) as hub, ExitStack() as stack:
        for number in range(tables // TABLES_EACH):
            with RawClient(hub, f"gone{number}") as opener:
                opener.call_each("create", [terms] * TABLES_EACH)
        followers = [stack.enter_context(hub.client(f"lobby{n}")) for n in range(browsers)]
        for follower in followers:
            follower.lobby(follow=True)
        used = share_of_a_core(hub, seconds)
        assert not any(follower.notification(0) for follower in followers)
    yield f"{tables} clocked tables and {browsers} in the lobby: {used:.1%} of a core, no push"
