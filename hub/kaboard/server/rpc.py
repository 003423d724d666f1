"""The RPC port: msgpack-RPC over TCP."""

from kaboard import wire
from kaboard.methods.session import Session
from kaboard.server.connection import Connection
from kaboard.server.gate import Gate
from kaboard.wire import MessageReader, Refusal


class RpcConnection(Connection):
    """It is its session's `Peer`."""

    def __init__(self, gate: Gate) -> None:
        super().__init__(gate)
        self.reader = MessageReader(gate.limits.message_bytes)
        self.session = self.open_session()

    def open_session(self) -> Session:
        return self.gate.hub.open_session(self)

    def send(self, message: bytes) -> None:
        self.write(message)

    def closed(self) -> None:
        self.session.close()

    def take_in(self, data: bytes) -> None:
        self.reader.feed(data)

    def handle_next(self) -> bool:
        message = self.reader.next_message()
        if message is None:
            return False
        if (request := wire.decode_request(message)) is not None:
            self.submit(request)
        return True

    def submit(self, request: wire.Request) -> None:
        self.session.submit(request)

    def farewell(self, refusal: Refusal) -> bytes:
        return wire.error_notification(refusal)

    @property
    def logged_in(self) -> bool:
        return self.session.player is not None

    @property
    def busy(self) -> bool:
        return self.session.backed_up

    @property
    def idle(self) -> bool:
        return self.session.idle
