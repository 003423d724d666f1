"""The order of the hub's system calls, on which its promise about power cuts rests."""

import re
import shutil
import signal

import psutil
import pytest

from tests.support.hub_process import PATIENCE
from tests.support.playing import SHORT_GAME, start_game


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
def test_each_move_is_synced_off_the_reactor_before_anyone_is_told(start_hub, tmp_path):
    trace = tmp_path / "trace"
    calls = "--trace=fsync,fdatasync,recvfrom,sendto"
    hub = start_hub(prefix=["strace", "-f", "--seccomp-bpf", calls, "-o", trace])
    (reactor,) = psutil.Process(hub.process.pid).children()
    try:
        players = hub.client("ann"), hub.client("bob")
        state = players[0].state(table := start_game(*players))
        for ply, move in enumerate(SHORT_GAME):
            state = players[ply % 2].move(table, state["revision"], move)
    finally:
        reactor.send_signal(signal.SIGTERM)
        hub.process.wait(PATIENCE)

    _, *after_each_move = re.split(r"recvfrom.*\\244move.*", trace.read_text())
    assert len(after_each_move) == len(SHORT_GAME)
    for calls in after_each_move:
        until_the_reply = re.split(rf"(?m)^{reactor.pid} +sendto", calls)[0]
        threads = re.findall(r"(?m)^(\d+) .*sync.*= 0$", until_the_reply)
        assert threads and str(reactor.pid) not in threads
