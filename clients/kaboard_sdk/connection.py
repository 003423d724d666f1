"""msgpack-RPC over a blocking socket."""

import contextlib
import ipaddress
import selectors
import socket
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any, Self, TypeVar

from kaboard.protocol.client import ClientCore, NotAHub, Notification, Reply
from kaboard.protocol.errors import Refusal
from kaboard.system.sockets import tune_for_play
from kaboard_sdk.address import DEFAULT_SERVER, RPC_PORT, format_address, parse_address
from kaboard_sdk.errors import Disconnected, HubError

CONNECT_SECONDS = 10
KEPT_NOTIFICATIONS = 10_000

_T = TypeVar("_T")
# Unlike the default selector, these hold no file that would need closing.
_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)


class Connection:
    """Threads may share it. One of those that wait reads the socket, for itself and the others."""

    def __init__(
        self, server: str | tuple[str, int] = DEFAULT_SERVER, *, timeout: float | None = None
    ) -> None:
        """Connect. With a `timeout`, a call that takes longer means that the hub is lost."""
        self.dismissal: HubError | None = None
        """The hub's reason for closing the connection, if it gave one."""
        host, port = parse_address(server)
        self._address = format_address(host, port)
        self._timeout = timeout
        self._socket, self._core = open_socket(host, port)
        self.hub_id = self._core.hub_fingerprint or self._address
        """Tells one hub from another, even after its address on the network has changed."""
        self._selector = _Selector()
        self._selector.register(self._socket, selectors.EVENT_READ)
        self._changed = threading.Condition()
        """Guards all that follows, and each use of the socket but for waiting on it."""
        self._replies: dict[int, Reply] = {}
        self._notifications: deque[tuple[str, Any]] = deque(maxlen=KEPT_NOTIFICATIONS)
        self._has_reader = self._is_closed = self._has_told_why = False

    def call(self, method: str, /, **params: Any) -> Any:
        """Call any method and return its result. Parameters that are None are left out."""
        with self._changed:
            request_id, message = self._core.request(method, params)
            # If sending fails, reading finds out why, which may be a parting message from the hub.
            with contextlib.suppress(OSError):
                self._socket.sendall(message)
        reply = self._wait_for(lambda: self._replies.pop(request_id, None), self._timeout)
        if reply is None:
            self.close()
            raise lost(self._address)
        if reply.refusal is not None:
            raise HubError(reply.refusal.code, reply.refusal.message)
        return reply.result

    def notification(self, timeout: float | None = None) -> tuple[str, Any] | None:
        """The oldest unread notification's name and parameters, or None once the time is up."""
        unread = self._notifications
        return self._wait_for(lambda: unread.popleft() if unread else None, timeout)

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            if self._has_reader:  # this wakes it, and it then closes the socket
                with contextlib.suppress(OSError):
                    self._socket.shutdown(socket.SHUT_RDWR)
            else:
                self._socket.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _wait_for(self, take: Callable[[], _T | None], seconds: float | None) -> _T | None:
        deadline = None if seconds is None else time.monotonic() + seconds
        left = seconds
        while True:
            with self._changed:
                if (taken := take()) is not None:
                    return taken
                if self._is_closed:
                    raise self._why_closed()
                if left is not None and left < 0:
                    return None
                if another_reads := self._has_reader:
                    self._changed.wait(left)
                else:
                    self._has_reader = True
            if not another_reads:
                self._read(left)
            left = None if deadline is None else deadline - time.monotonic()

    def _read(self, seconds: float | None) -> None:
        has_data = False
        try:
            has_data = bool(self._selector.select(seconds))
        finally:
            with self._changed:
                self._has_reader = False
                self._changed.notify_all()
                if self._is_closed or (has_data and not self._receive()):
                    self.close()

    def _receive(self) -> bool:
        """Sort what has come into replies and notifications. Says whether more can come."""
        try:
            self._core.feed(data := self._socket.recv(65536))
            for event in self._core.events():
                if isinstance(event, Reply):
                    self._replies[event.id] = event
                elif isinstance(event, Notification):
                    self._notifications.append(event)
                else:
                    self.dismissal = HubError(event.code, event.message)
        except NotAHub:
            self.dismissal = not_a_hub(self._address)
        except OSError:
            return False
        return bool(data) and self.dismissal is None

    def _why_closed(self) -> HubError | Disconnected:
        if self.dismissal is None or self._has_told_why:
            return lost(self._address)
        self._has_told_why = True
        return self.dismissal


def open_socket(host: str, port: int) -> tuple[socket.socket, ClientCore]:
    """A socket, and the protocol for its bytes. They are encrypted unless it stays on loopback."""
    address = format_address(host, port)
    try:
        opened = socket.create_connection((host, port), CONNECT_SECONDS)
    except (OSError, UnicodeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise Disconnected(
            f"no hub is running at {address} ({reason}); start one with: kaboard serve"
        ) from None
    try:
        # A hub that loses power says nothing, so the kernel has to notice for a waiting bot.
        tune_for_play(opened, quiet_seconds=20, gap_seconds=5, probes=4)
        peer = ipaddress.ip_address(opened.getpeername()[0].removeprefix("::ffff:"))
        return opened, ClientCore() if peer.is_loopback else _encrypted(opened, address)
    except BaseException as error:
        opened.close()
        raise (lost(address) if isinstance(error, OSError) else error) from None


def _encrypted(opened: socket.socket, address: str) -> ClientCore:
    from kaboard_sdk.pinning import NotEncrypted, start_tls  # ssl is slow to import

    try:
        return ClientCore(start_tls(opened, address))
    except NotEncrypted as plain:
        (core := ClientCore()).feed(plain.answer)
    with contextlib.suppress(NotAHub):
        match next(core.events(), None):
            case Refusal(code="limit"):
                raise HubError("limit", "the room is full; try again later")
            case Refusal():
                too_old = f"the hub at {address} is too old to encrypt; ask its host to upgrade it"
                raise HubError("unsupported_protocol", too_old)
    raise not_a_hub(address)


def lost(address: str) -> Disconnected:
    return Disconnected(f"lost the connection to the hub at {address}")


def not_a_hub(address: str) -> HubError:
    return HubError("bad_request", f"{address} is not a hub's RPC port, usually {RPC_PORT}")
