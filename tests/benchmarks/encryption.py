"""What encryption adds to the hub's CPU time for a move: python -m tests.benchmarks.encryption

Two clients with pushes play boom-boom on a real hub, so a move is one request, one reply and two
states. The four ways of connecting take turns, and each one's quickest round counts.
"""

import itertools
import ssl
import tempfile
from functools import partial
from random import Random

import msgpack
import psutil

from kaboard import load_game
from tests.support.hub_process import HubProcess
from tests.support.page_socket import PageSocket
from tests.support.raw_client import connect, request

ROUNDS, MOVES = 7, 600


class RpcSocket:
    def __init__(self, hub, encrypted):
        self._socket, self._messages = connect(hub, "rpc"), msgpack.Unpacker()
        if encrypted:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
            self._socket = context.wrap_socket(self._socket)

    def call(self, method, /, **params):
        self._socket.sendall(request(method, **params))
        while True:
            for kind, *_, result in self._messages:
                if kind == 1:
                    return result
            self._messages.feed(self._socket.recv(65536))


def microseconds_a_move(hub, players):
    rng, moves, process = Random(1), 0, psutil.Process(hub.process.pid)
    before = _cpu_seconds(process)
    while moves < MOVES:
        table = players[0].call("create", game="boomboom")["table"]
        state = players[1].call("join", table=table)
        position, revision = load_game("boomboom").setup(state["options"]), state["revision"]
        while position.to_move is not None:
            move, mover = rng.choice(position.legal()), players[position.to_move]
            revision = mover.call("move", table=table, revision=revision, move=move)["revision"]
            position, moves = position.play(move), moves + 1
    return 1e6 * (_cpu_seconds(process) - before) / moves


def _cpu_seconds(process):
    return sum(process.cpu_times()[:2])


def main(hub):
    ways = {
        "RPC port, plain": (partial(RpcSocket, hub, False), False),
        "RPC port, TLS": (partial(RpcSocket, hub, True), False),
        "WebSocket with scenes, plain": (partial(PageSocket, hub, encrypted=False), "lean"),
        "WebSocket with scenes, NaCl's box": (partial(PageSocket, hub), "lean"),
    }
    pairs, numbers = {}, itertools.count()
    for way, (open_socket, scenes) in ways.items():
        pairs[way] = open_socket(), open_socket()
        for player in pairs[way]:
            player.call("hello", protocol=1, name=f"p{next(numbers)}", push=True, scenes=scenes)
    rounds = [[microseconds_a_move(hub, pair) for pair in pairs.values()] for _ in range(ROUNDS)]
    for way, costs in zip(ways, zip(*rounds, strict=True), strict=True):
        print(f"{way}: {min(costs):.0f} µs")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, HubProcess(folder) as running:
        main(running)
