"""msgpack-RPC on a connection, however it is framed."""

from kaboard.protocol.errors import Refusal
from kaboard.protocol.framing import Framer, StreamFramer
from kaboard.protocol.packing import error_notification
from kaboard.server.connection import Connection, Handler


class Rpc(Handler):
    """Decodes a connection's requests for its session, and serves that session as its `Peer`."""

    __slots__ = ("_connection", "_framer", "_session", "address", "hang_up", "resume")

    def __init__(
        self, connection: Connection, framer: Framer | None = None, *, as_host: bool = False
    ) -> None:
        self.address = connection.address
        self.resume, self.hang_up = connection.resume, connection.hang_up
        self._connection = connection
        self._framer = framer or StreamFramer(connection.server.limits.message_bytes)
        self._session = connection.server.hub.open_session(self, as_host=as_host)

    def take_in(self, data: bytes) -> None:
        self._framer.feed(data)

    def step(self) -> bool:
        if (request := self._framer.next_request()) is not None:
            self._session.submit(request)
        return self._framer.has_more

    def send(self, message: bytes) -> None:
        self._connection.write(self._framer.frame(message))

    def farewell(self, refusal: Refusal) -> bytes:
        return self._framer.frame(error_notification(refusal))

    def caught_up(self) -> None:
        self._session.caught_up()

    def close(self) -> None:
        self._session.close()

    @property
    def is_behind(self) -> bool:
        return self._connection.is_behind

    @property
    def logged_in(self) -> bool:
        return self._session.is_in

    @property
    def busy(self) -> bool:
        return self._session.queue is not None

    @property
    def idle(self) -> bool:
        return self._session.idle
