"""A bare socket to the RPC port, for what the SDK won't do: pipelining, and sending nonsense."""

import socket

import msgpack

from tests.support.hub_process import PATIENCE


def request(method, request_id=0, /, **params):
    return msgpack.packb([0, request_id, method, [params]])


def connect(hub, port):
    return socket.create_connection(("127.0.0.1", hub.ports[port]), PATIENCE)


class RawClient:
    def __init__(self, hub, name=None, **hello):
        self.socket = connect(hub, "rpc")
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._unpacker = msgpack.Unpacker()
        if name is not None:
            self.call_each("hello", [{"protocol": 1, "name": name, **hello}])

    def call_each(self, method, params):
        """Send all the requests at once, and return their results in order."""
        self.socket.sendall(b"".join(request(method, n, **p) for n, p in enumerate(params)))
        results = {}
        while len(results) < len(params):
            kind, *rest = self.next_message()
            if kind == 1:
                request_id, error, results[request_id] = rest
                assert error is None, error
        return [results[n] for n in range(len(params))]

    def next_message(self):
        """None once the hub has closed the connection."""
        while (message := next(self._unpacker, None)) is None:
            if not (data := self.socket.recv(65536)):
                return None
            self._unpacker.feed(data)
        return message

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.socket.close()
