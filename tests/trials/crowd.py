"""Hold many connections while many more arrive at once, starting from a low limit on files."""

import socket
import time
from contextlib import ExitStack

from kaboard.server.ports import make_room_for
from tests.support.hub_process import PATIENCE, HubProcess
from tests.support.raw_client import RawClient, request

WITH_FEW_FILES = ["sh", "-c", 'ulimit -Sn 128 && exec "$@"', "sh"]


def run(folder, held, at_once):
    make_room_for(held + at_once)
    with HubProcess(folder, prefix=WITH_FEW_FILES) as hub, ExitStack() as stack:
        crowd = [stack.enter_context(RawClient(hub, f"held{n}")) for n in range(held)]
        began = time.perf_counter()
        arrivals = [stack.enter_context(socket.socket()) for _ in range(at_once)]
        for number, arrival in enumerate(arrivals):
            arrival.setblocking(False)
            arrival.connect_ex(("127.0.0.1", hub.ports["telnet" if number % 2 else "rpc"]))
        for number, arrival in enumerate(arrivals):
            arrival.settimeout(PATIENCE)
            hello = request("hello", protocol=1, name=f"new{number}")
            arrival.sendall(f"new{number}\r\n".encode() if number % 2 else hello)
        for number, arrival in enumerate(arrivals):
            heard = b""
            while f"new{number}".encode() not in heard:
                heard += (data := arrival.recv(4096))
                assert data, heard
        seconds = time.perf_counter() - began
        for client in crowd:
            client.call_each("ping", [{}])
        assert len(hub.client("counter").who()) == held + at_once + 1
    yield f"{held:,} held and answered; {at_once} more were all let in within {seconds:.2f} s"
