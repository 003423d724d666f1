"""One client misbehaves. What does it cost the hub, and the people who are playing?"""

import multiprocessing
import select
import socket
import time
from contextlib import suppress

from tests.support.hub_process import HubProcess
from tests.support.raw_client import request
from tests.trials import bystander

HELLOS = {"rpc": request("hello", protocol=1, name="pest"), "telnet": b"pest\r\n"}
NUISANCES = {
    "floods the RPC port": ("rpc", request("games") * 1000, True, 0),
    "floods the telnet port": ("telnet", b"rules boomboom\r\n" * 1000, True, 0),
    "never reads the RPC port": ("rpc", request("games") * 1000, False, 0),
    "never reads the telnet port": ("telnet", b"rules boomboom\r\n" * 1000, False, 0),
    "sends a line with no end": ("telnet", b"a" * 16_000, True, 0),
    "sends a byte a second": ("rpc", request("games"), True, 1),
}
"""The port, what is sent over and over, whether the answers are read, and the pause a byte."""


def pester(address, hello, data, reads, pause, seconds):
    with socket.create_connection(address) as pest, suppress(ConnectionError):
        pest.sendall(hello)
        pest.setblocking(False)
        unsent, ends = b"", time.monotonic() + seconds
        while time.monotonic() < ends:
            readable, writable, _ = select.select([pest] * reads, [pest], [], 0.1)
            if readable and not pest.recv(1 << 20):
                return
            if writable:
                unsent = unsent or data
                unsent = unsent[pest.send(unsent[:1] if pause else unsent) :]
                time.sleep(pause)


def run(folder, seconds, names=NUISANCES):
    for number, name in enumerate(names):
        port, *manner = NUISANCES[name]
        with HubProcess(folder / str(number)) as hub:
            player = hub.client("player")
            warm = time.monotonic() + seconds / 2
            bystander.delays_while(player, lambda warm=warm: time.monotonic() < warm)
            before = most = hub.resident_bytes
            arguments = (("127.0.0.1", hub.ports[port]), HELLOS[port], *manner, seconds)
            pest = multiprocessing.Process(target=pester, args=arguments)
            pest.start()

            def pest_is_at_it(hub=hub, pest=pest):
                nonlocal most
                most = max(most, hub.resident_bytes)
                return pest.is_alive()

            delays = bystander.delays_while(player, pest_is_at_it)
            pest.join()
            assert pest.exitcode == 0 and "Traceback" not in hub.output
        yield f"a client {name}: {(most - before) / 1e6:.2f} MB; {bystander.describe(delays)}"
