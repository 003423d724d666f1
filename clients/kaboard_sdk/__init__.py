"""Write a bot as one function, or talk to a hub directly. It needs no Twisted."""

from typing import TYPE_CHECKING

from kaboard.protocol.tables import State
from kaboard_sdk.client import Client
from kaboard_sdk.errors import BotError, Disconnected, HubError
from kaboard_sdk.series import play
from kaboard_sdk.turn import Ending, Turn

__all__ = [
    "AsyncClient",
    "BotError",
    "Client",
    "Disconnected",
    "Ending",
    "HubError",
    "State",
    "Turn",
    "play",
]

if TYPE_CHECKING:
    from kaboard_sdk.async_client import AsyncClient
else:

    def __getattr__(name: str) -> type:
        """Only those who use asyncio wait for it to be imported."""
        if name != "AsyncClient":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from kaboard_sdk.async_client import AsyncClient

        return AsyncClient
