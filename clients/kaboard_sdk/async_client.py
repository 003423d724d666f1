"""The client for asyncio. It has a module of its own, since asyncio is slow to import."""

import asyncio
import contextlib
from collections import deque
from typing import Any, Self

from kaboard import KaboardError
from kaboard.protocol.client import ClientCore, Event, NotAHub, Notification, Reply
from kaboard_sdk.address import DEFAULT_SERVER, format_address, parse_address
from kaboard_sdk.client import Methods
from kaboard_sdk.connection import KEPT_NOTIFICATIONS, lost, not_a_hub, open_socket
from kaboard_sdk.errors import HubError


class AsyncClient(Methods):
    """One connection to a hub, for any number of tasks. A refused request raises `HubError`."""

    def __init__(
        self, server: str | tuple[str, int] = DEFAULT_SERVER, *, timeout: float | None = None
    ) -> None:
        """It connects when first used. With a `timeout`, a slower answer means a lost hub."""
        self._server = self._address = server
        self._timeout = timeout
        self._core = ClientCore()
        self._connecting = asyncio.Lock()
        self._writer: asyncio.StreamWriter | None = None
        self._reading: asyncio.Task[None] | None = None
        self._pending: dict[int, asyncio.Future[Reply | None]] = {}
        self._notifications: deque[tuple[str, Any]] = deque(maxlen=KEPT_NOTIFICATIONS)
        self._news = asyncio.Event()
        self._ending: KaboardError | None = None

    async def call(self, method: str, /, **params: Any) -> Any:
        """Call any method and return its result. Parameters that are None are left out."""
        writer = await self._connected()
        request_id, message = self._core.request(method, params)
        answer = self._pending[request_id] = asyncio.get_running_loop().create_future()
        writer.write(message)
        try:
            reply = await asyncio.wait_for(answer, self._timeout)
        except TimeoutError:
            reply = None
        finally:
            del self._pending[request_id]
        if reply is None:
            raise self._end()
        if reply.refusal is not None:
            raise HubError(reply.refusal.code, reply.refusal.message)
        return reply.result

    async def notification(self, timeout: float | None = None) -> tuple[str, Any] | None:
        """The oldest unread notification's name and parameters, or None once the time is up."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                while not self._notifications:
                    await self._connected()
                    self._news.clear()
                    await self._news.wait()
        return self._notifications.popleft() if self._notifications else None

    async def close(self) -> None:
        self._end()
        if self._reading is not None:
            await asyncio.wait([self._reading])

    async def __aenter__(self) -> Self:
        await self._connected()
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def _connected(self) -> asyncio.StreamWriter:
        async with self._connecting:
            if self._writer is None and self._ending is None:
                # In a thread, since finding a hub and looking up a name both block.
                host, port = await asyncio.to_thread(parse_address, self._server)
                self._address = format_address(host, port)
                socket, self._core = await asyncio.to_thread(open_socket, host, port)
                reader, self._writer = await asyncio.open_connection(sock=socket)
                self._reading = asyncio.create_task(self._read(reader))
        if self._writer is None or self._ending is not None:
            raise self._end()
        return self._writer

    async def _read(self, reader: asyncio.StreamReader) -> None:
        try:
            while self._ending is None and (data := await reader.read(65536)):
                self._core.feed(data)
                for event in self._core.events():
                    self._take(event)
        except NotAHub:
            self._end(not_a_hub(str(self._address)))
        except OSError:
            pass
        finally:
            self._end()

    def _take(self, event: Event) -> None:
        if isinstance(event, Notification):
            self._notifications.append(event)
            self._news.set()
        elif not isinstance(event, Reply):
            self._end(HubError(event.code, event.message))
        elif (answer := self._pending.get(event.id)) and not answer.done():
            answer.set_result(event)

    def _end(self, why: KaboardError | None = None) -> KaboardError:
        """Close the connection and wake whoever waits. Gives the first reason that it had."""
        self._ending = self._ending or why or lost(str(self._address))
        if self._writer is not None:
            self._writer.transport.abort()
        for answer in self._pending.values():
            if not answer.done():
                answer.set_result(None)
        self._news.set()
        return self._ending.with_traceback(None)
