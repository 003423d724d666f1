"""The RPC port: msgpack-RPC over TCP."""

from kaboard import wire
from kaboard.methods.session import Session
from kaboard.server.connection import Connection
from kaboard.server.gate import Gate
from kaboard.wire import MessageReader, Refusal


class SessionConnection(Connection):
    """One whose client speaks msgpack-RPC, however that is framed. It is its session's `Peer`."""

    def __init__(self, gate: Gate) -> None:
        super().__init__(gate)
        self.session = self.open_session()

    def open_session(self) -> Session:
        return self.gate.hub.open_session(self)

    send = Connection.write

    def receive(self, message: bytearray) -> None:
        if (request := wire.decode_request(message)) is not None:
            self.session.submit(request)

    def closed(self) -> None:
        self.session.close()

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


class RpcConnection(SessionConnection):
    def __init__(self, gate: Gate) -> None:
        super().__init__(gate)
        self._reader = MessageReader(gate.limits.message_bytes)

    def handle(self, data: bytes) -> bool:
        request = None if self.session.backed_up else self._reader.lone_request(data)
        if request is not None:
            self.session.submit(request)
        return request is not None

    def take_in(self, data: bytes) -> None:
        self._reader.feed(data)

    def handle_next(self) -> bool:
        message = self._reader.next_message()
        if message is not None:
            self.receive(message)
        return message is not None
