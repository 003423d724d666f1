"""A connection to the web port. It speaks HTTP until it asks for `/ws`, and msgpack-RPC after."""

from http import HTTPStatus
from typing import Any

from twisted.internet.protocol import Factory

from kaboard.protocol.errors import Refusal
from kaboard.server.certificates import Certificate
from kaboard.server.connection import Connection, Handler, Server
from kaboard.server.rpc import Rpc
from kaboard_web.hosts import Hosts, same_origin
from kaboard_web.http import BadRequest, Exchange, Request, refuse
from kaboard_web.site import Site
from kaboard_web.websocket import WebSocket

MAX_HTTP_CONNECTIONS = 1000
REQUEST_SECONDS = 15.0


def web_factory(server: Server, certificate: Certificate | None = None) -> Factory:
    settings, names = server.hub.settings, certificate.names if certificate else []
    site, hosts = Site(server.hub.registry), Hosts([settings.host, *settings.web_hosts, *names])
    idle = IdleConnections(server.reactor)
    tls = certificate.context if certificate else None
    return server.factory(lambda connection: Http(connection, site, hosts, idle), tls)


class IdleConnections:
    """Bounds how many connections may wait in plain HTTP, and for how long."""

    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._timers: dict[Connection, Any] = {}
        """Whoever has waited longest is first."""

    def enter(self, connection: Connection) -> None:
        self.leave(connection)
        if len(self._timers) >= MAX_HTTP_CONNECTIONS:
            # Turning the newcomer away would let idle connections lock everyone out.
            next(iter(self._timers)).hang_up()
        self._timers[connection] = self._reactor.callLater(REQUEST_SECONDS, connection.hang_up)

    def leave(self, connection: Connection) -> None:
        timer = self._timers.pop(connection, None)
        if timer is not None and timer.active():
            timer.cancel()


class Http(Handler):
    logged_in = busy = False

    def __init__(
        self, connection: Connection, site: Site, hosts: Hosts, idle: IdleConnections
    ) -> None:
        self._connection = connection
        self._site = site
        self._hosts = hosts
        self._idle = idle
        self._exchange = Exchange()

    def open(self) -> None:
        self._idle.enter(self._connection)

    def close(self) -> None:
        self._idle.leave(self._connection)

    def take_in(self, data: bytes) -> None:
        self._exchange.feed(data)

    def step(self) -> bool:
        try:
            request = self._exchange.next_request()
            if request is None:
                return False
            self._check_host(request)
            if request.target.partition("?")[0] == "/ws" and request.method == "GET":
                self._upgrade(request)
            else:
                self._serve(request)
        except BadRequest as error:
            self._connection.write(self._exchange.last_words(error.response))
            self._connection.hang_up()
        return True

    def farewell(self, refusal: Refusal) -> bytes:
        return self._exchange.last_words(refuse(HTTPStatus.SERVICE_UNAVAILABLE, refusal.message))

    def _check_host(self, request: Request) -> None:
        if not self._hosts.expects(request.header(b"host") or ""):
            reason = (
                "This hub doesn't know itself by that name. Use its IP address, "
                "or ask the host to add the name to web_hosts in the hub's settings."
            )
            raise BadRequest(HTTPStatus.FORBIDDEN, reason)

    def _serve(self, request: Request) -> None:
        hub = self._connection.server.hub
        if hub.settings.tls_certificate and not self._connection.is_encrypted:
            url = hub.addresses.page_url() + request.target.lstrip("/")
            response = refuse(HTTPStatus.TEMPORARY_REDIRECT, f"Go to {url}", ("Location", url))
        else:
            response = self._site.get(request.target, request.header(b"if-none-match") or "")
        self._idle.enter(self._connection)
        self._connection.write(self._exchange.answer(response))
        if self._exchange.finished:
            self._connection.hang_up()

    def _upgrade(self, request: Request) -> None:
        origin = request.header(b"origin")
        if origin is not None and not same_origin(origin, request.header(b"host") or ""):
            raise BadRequest(HTTPStatus.FORBIDDEN, "Only this hub's own page may open a socket.")
        connection = self._connection
        socket = WebSocket(request, connection.server.limits.message_bytes, connection.write)
        socket.feed(self._exchange.unread)
        self.close()
        connection.handler = _SocketRpc(connection, socket)


class _SocketRpc(Rpc):
    def __init__(self, connection: Connection, socket: WebSocket) -> None:
        super().__init__(connection, socket)
        self._socket = socket

    def step(self) -> bool:
        more = super().step()
        if not self._socket.is_open:
            self.hang_up()
        return more

    def farewell(self, refusal: Refusal) -> bytes:
        self._socket.note_refusal()
        return super().farewell(refusal)

    def close(self) -> None:
        self._socket.close()
        super().close()
