"""A loopback relay to a hub's RPC port, which cuts the line at a chosen moment."""

import select
import socket
import threading
from contextlib import suppress

import msgpack


class Proxy:
    """`should_cut(method, answered)` is asked before a request and before its reply is passed on.

    With `half_open`, the hub is never told that a line was cut, as when a cable is pulled.
    """

    def __init__(self, hub, should_cut, *, half_open=False):
        self.cuts = 0
        self._hub_address = ("127.0.0.1", hub.ports["rpc"])
        self._should_cut = should_cut
        self._half_open = half_open
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = [self._listener]
        self.server = f"127.0.0.1:{self._listener.getsockname()[1]}"

    def __enter__(self):
        threading.Thread(target=self._serve, daemon=True).start()
        return self

    def __exit__(self, *exception):
        for end in self._sockets:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def _serve(self):
        with suppress(OSError, ValueError):  # closed by __exit__
            while True:
                bot, _ = self._listener.accept()
                hub = socket.create_connection(self._hub_address)
                self._sockets += [bot, hub]
                self._relay(bot, hub)
                if not self._half_open:
                    hub.shutdown(socket.SHUT_WR)
                    while hub.recv(65536):  # so that the hub notices before the bot is back
                        pass
                bot.close()

    def _relay(self, bot, hub):
        unpackers, method = {bot: msgpack.Unpacker(), hub: msgpack.Unpacker()}, None
        while True:
            source = select.select([bot, hub], [], [])[0][0]
            if not (data := source.recv(65536)):
                return
            unpackers[source].feed(data)
            for message in unpackers[source]:
                method = message[2] if source is bot else method
                destination, packed = (hub if source is bot else bot), msgpack.packb(message)
                if self._should_cut(method, source is hub):
                    self.cuts += 1
                    destination.sendall(packed[: len(packed) // 2])
                    return
                destination.sendall(packed)
