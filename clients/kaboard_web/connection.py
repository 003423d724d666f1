"""A connection to the web port. It speaks HTTP until it asks for `/ws`, and msgpack-RPC after."""

from http import HTTPStatus
from typing import Any

from twisted.internet.protocol import Factory

from kaboard.server.gate import Gate
from kaboard.server.rpc import SessionConnection
from kaboard.wire import Refusal
from kaboard_web.hosts import Hosts, same_origin
from kaboard_web.http import BadRequest, Exchange, Request, last_words
from kaboard_web.responses import refuse
from kaboard_web.site import Site
from kaboard_web.websocket import WebSocket

MAX_HTTP_CONNECTIONS = 1000
REQUEST_SECONDS = 15.0


def web_factory(gate: Gate) -> Factory:
    settings = gate.hub.settings
    site, hosts = Site(gate.hub.registry), Hosts([settings.host, *settings.web_hosts])
    waiting = WaitingRoom(gate.reactor)
    return gate.factory(lambda gate: WebConnection(gate, site, hosts, waiting))


class WaitingRoom:
    """Bounds how many connections may wait in plain HTTP, and for how long."""

    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._timers: dict[WebConnection, Any] = {}
        """Whoever has waited longest is first."""

    def enter(self, connection: "WebConnection") -> None:
        self.leave(connection)
        if len(self._timers) >= MAX_HTTP_CONNECTIONS:
            # Turning the newcomer away would let idle connections lock everyone out.
            next(iter(self._timers)).hang_up()
        self._timers[connection] = self._reactor.callLater(REQUEST_SECONDS, connection.hang_up)

    def leave(self, connection: "WebConnection") -> None:
        timer = self._timers.pop(connection, None)
        if timer is not None and timer.active():
            timer.cancel()


class WebConnection(SessionConnection):
    def __init__(self, gate: Gate, site: Site, hosts: Hosts, waiting: WaitingRoom) -> None:
        super().__init__(gate)
        self._site = site
        self._hosts = hosts
        self._waiting = waiting
        self._speaking: Exchange | WebSocket = Exchange()

    def opened(self) -> None:
        self._waiting.enter(self)

    def closed(self) -> None:
        self._waiting.leave(self)
        super().closed()

    def take_in(self, data: bytes) -> None:
        self._speaking.feed(data)

    def handle_next(self) -> bool:
        if isinstance(self._speaking, Exchange):
            return self._handle_request(self._speaking)
        handled = self._speaking.handle_next(self.receive)
        if not self._speaking.is_open:
            self.hang_up()
        return handled

    def send(self, message: bytes) -> None:
        assert isinstance(self._speaking, WebSocket), "a session only speaks when spoken to"
        self.write(self._speaking.frame(message))

    def farewell(self, refusal: Refusal) -> bytes:
        if isinstance(self._speaking, WebSocket):
            return self._speaking.frame(super().farewell(refusal))
        return last_words(refuse(HTTPStatus.SERVICE_UNAVAILABLE, refusal.message))

    def hang_up(self) -> None:
        if isinstance(self._speaking, WebSocket):
            self._speaking.close()
        self._waiting.leave(self)
        super().hang_up()

    def _handle_request(self, exchange: Exchange) -> bool:
        try:
            request = exchange.next_request()
            if request is None:
                return False
            self._check_host(request)
            if request.target.partition("?")[0] == "/ws" and request.method == "GET":
                self._upgrade(exchange, request)
            else:
                self._serve(exchange, request)
        except BadRequest as error:
            self.write(last_words(error.response))
            self.hang_up()
        return True

    def _check_host(self, request: Request) -> None:
        if not self._hosts.expects(request.header(b"host") or ""):
            reason = (
                "This hub doesn't know itself by that name. Use its IP address, "
                "or ask the host to add the name to web_hosts in the hub's settings."
            )
            raise BadRequest(HTTPStatus.FORBIDDEN, reason)

    def _serve(self, exchange: Exchange, request: Request) -> None:
        response = self._site.get(request.target, request.header(b"if-none-match") or "")
        self._waiting.enter(self)
        self.write(exchange.answer(request, response))
        if exchange.finished:
            self.hang_up()

    def _upgrade(self, exchange: Exchange, request: Request) -> None:
        origin = request.header(b"origin")
        if origin is not None and not same_origin(origin, request.header(b"host") or ""):
            raise BadRequest(HTTPStatus.FORBIDDEN, "Only this hub's own page may open a socket.")
        self._speaking = WebSocket(request, self.gate.limits.message_bytes, self.write)
        self._speaking.feed(exchange.unread)
        self._waiting.leave(self)
