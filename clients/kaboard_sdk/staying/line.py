"""An asyncio connection that comes back by itself."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from kaboard_sdk.async_client import AsyncClient
from kaboard_sdk.errors import Disconnected, HubError
from kaboard_sdk.login import Login, is_worth_retrying, pauses

_Answer = TypeVar("_Answer")


class Line:
    def __init__(self, login: Login) -> None:
        self._login = login
        self._hub: AsyncClient | None = None
        self._up = asyncio.Event()

    @property
    def is_up(self) -> bool:
        return self._up.is_set()

    async def keep_up(
        self, serve: Callable[[AsyncClient], Awaitable[None]], *, waits_for_hub: bool
    ) -> None:
        """Run `serve` on each connection in turn, until it returns or the hub shuts us out.

        Without `waits_for_hub`, a first connection that fails is taken for a wrong address.
        """
        hub = await (self._keep_trying() if waits_for_hub else self._connect())
        while True:
            self._hub = hub
            self._up.set()
            try:
                return await serve(hub)
            except Disconnected:
                self._up.clear()
            self._login.report("Lost the hub. Trying again...")
            hub = await self._keep_trying()
            self._login.report("Connected again.")

    async def ask(self, request: Callable[[AsyncClient], Awaitable[_Answer]]) -> _Answer:
        """For a request that is safe to repeat. It waits out any outage."""
        while True:
            await self._up.wait()
            hub = self._hub
            assert hub is not None
            try:
                return await request(hub)
            except Disconnected:
                if hub is self._hub:
                    self._up.clear()

    async def close(self) -> None:
        if self._hub is not None:
            await self._hub.close()

    async def _connect(self) -> AsyncClient:
        login, hub = self._login, AsyncClient(self._login.server)
        try:
            while True:
                try:
                    welcome = await hub.hello(**login.greeting(), push=True)
                    break
                except HubError as error:
                    login.recover_from(error)
            if password := login.password_to_register(welcome):
                await hub.register(password)
        except BaseException:
            await hub.close()
            raise
        login.take(welcome)
        return hub

    async def _keep_trying(self) -> AsyncClient:
        waits = pauses()
        while True:
            await asyncio.sleep(next(waits))
            try:
                return await self._connect()
            except (Disconnected, HubError) as error:
                if not is_worth_retrying(error):
                    raise
