"""msgpack-RPC over a blocking socket."""

import contextlib
import selectors
import socket
import time
from collections import deque
from typing import Any, Self

from kaboard.protocol.client import ClientCore, NotAHub, Notification, Reply
from kaboard.protocol.errors import Refusal
from kaboard.system.sockets import tune_for_play
from kaboard_sdk.address import DEFAULT_SERVER, RPC_PORT, format_address, parse_address
from kaboard_sdk.errors import Disconnected, HubError

CONNECT_SECONDS = 10
KEPT_NOTIFICATIONS = 10_000


class Connection:
    def __init__(
        self, server: str | tuple[str, int] = DEFAULT_SERVER, *, timeout: float | None = None
    ) -> None:
        """Connect. With a `timeout`, a hub that is silent for so many seconds counts as lost."""
        host, port = parse_address(server)
        self._address = format_address(host, port)
        self._socket = open_socket(host, port)
        self._socket.settimeout(timeout)
        self._core = ClientCore()
        self._notifications: deque[tuple[str, Any]] = deque(maxlen=KEPT_NOTIFICATIONS)

    def call(self, method: str, /, **params: Any) -> Any:
        """Call any method and return its result. Parameters that are None are left out."""
        request_id, message = self._core.request(method, params)
        # If sending fails, reading finds out why, which may be a parting message from the hub.
        with contextlib.suppress(OSError):
            self._socket.sendall(message)
        while True:
            event = self._next_event()
            if event is None:
                self._receive()
            elif isinstance(event, Notification):
                self._notifications.append(event)
            elif event.id == request_id:
                if event.refusal is not None:
                    raise HubError(event.refusal.code, event.refusal.message)
                return event.result

    def notification(self, timeout: float | None = None) -> tuple[str, Any] | None:
        """The oldest unread notification's name and parameters, or None once the time is up."""
        deadline = None if timeout is None else time.monotonic() + timeout
        while not self._notifications:
            event = self._next_event()
            if event is None:
                left = None if deadline is None else max(0, deadline - time.monotonic())
                if not self._has_news(left):
                    return None
                self._receive()
            elif isinstance(event, Notification):
                self._notifications.append(event)
        return self._notifications.popleft()

    def close(self) -> None:
        self._socket.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _has_news(self, seconds: float | None) -> bool:
        if self._socket.fileno() < 0:  # closed, as reading will report
            return True
        with selectors.DefaultSelector() as selector:
            selector.register(self._socket, selectors.EVENT_READ)
            return bool(selector.select(seconds))

    def _receive(self) -> None:
        try:
            data = self._socket.recv(65536)
        except OSError:
            data = b""
        if not data:
            self.close()
            raise lost(self._address)
        self._core.feed(data)

    def _next_event(self) -> Reply | Notification | None:
        try:
            event = next(self._core.events(), None)
        except NotAHub:
            self.close()
            raise not_a_hub(self._address) from None
        if isinstance(event, Refusal):
            self.close()
            raise HubError(event.code, event.message)
        return event


def open_socket(host: str, port: int) -> socket.socket:
    try:
        opened = socket.create_connection((host, port), CONNECT_SECONDS)
    except (OSError, UnicodeError) as error:
        address, reason = format_address(host, port), getattr(error, "strerror", None) or error
        raise Disconnected(
            f"no hub is running at {address} ({reason}); start one with: kaboard serve"
        ) from None
    # A hub that loses power says nothing, so the kernel has to notice for a waiting bot.
    tune_for_play(opened, quiet_seconds=20, gap_seconds=5, probes=4)
    return opened


def lost(address: str) -> Disconnected:
    return Disconnected(f"lost the connection to the hub at {address}")


def not_a_hub(address: str) -> HubError:
    return HubError("bad_request", f"{address} is not a hub's RPC port, usually {RPC_PORT}")
