"""What encryption adds to the hub's CPU time for a move: python -m tests.benchmarks.encryption

Two clients with pushes play boom-boom on a real hub, so a move is one request, one reply and two
states. Each game is played in plain and then encrypted, and the difference is taken game by game,
since a machine's speed drifts by more than encryption costs. It needs Linux.
"""

import ssl
import statistics
import tempfile
from random import Random

import msgpack

from kaboard import load_game
from tests.benchmarks.timing import heading, row
from tests.support.hub_process import HubProcess
from tests.support.page_socket import PageSocket
from tests.support.raw_client import connect, request
from tests.trials.bystander import reactor_clock

GAMES = 60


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


def two_players(hub, socket_type, encrypted, scenes):
    players = socket_type(hub, encrypted), socket_type(hub, encrypted)
    for seat, player in enumerate(players):
        name = f"{socket_type.__name__}{encrypted:d}{seat}"
        player.call("hello", protocol=1, name=name, push=True, scenes=scenes)
    return players


def microseconds_a_move(clock, players, seed):
    table = players[0].call("create", game="boomboom")["table"]
    state = players[1].call("join", table=table)
    position, revision = load_game("boomboom").setup(state["options"]), state["revision"]
    rng, moves, before = Random(seed), 0, clock()
    while position.to_move is not None:
        move, mover = rng.choice(position.legal()), players[position.to_move]
        revision = mover.call("move", table=table, revision=revision, move=move)["revision"]
        position, moves = position.play(move), moves + 1
    return 1e6 * (clock() - before) / moves


def main(hub):
    heading("Client", "A move in plain", "Encryption adds (quartiles)")
    clock = reactor_clock(hub)
    ways = {"A bot, by TLS": (RpcSocket, False), "The page, by NaCl's box": (PageSocket, "lean")}
    for way, (socket_type, scenes) in ways.items():
        pairs = [two_players(hub, socket_type, encrypted, scenes) for encrypted in (False, True)]
        costs = [
            [microseconds_a_move(clock, pair, seed) for pair in pairs] for seed in range(GAMES)
        ]
        low, median, high = statistics.quantiles(encrypted - plain for plain, encrypted in costs)
        in_plain = statistics.median(plain for plain, _ in costs)
        row(way, f"{in_plain:.0f} µs", f"{median:.0f} µs ({low:.0f} to {high:.0f})")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, HubProcess(folder) as running:
        main(running)
