"""Write a bot as one function, or talk to a hub directly. It needs no Twisted."""

import importlib
from typing import TYPE_CHECKING

from kaboard.protocol.tables import State
from kaboard_sdk.client import Client
from kaboard_sdk.errors import BotError, Disconnected, HubError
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
    from kaboard_sdk.series import play
else:

    def __getattr__(name):
        """Only those who use them wait for asyncio, or for the games' machinery, to load."""
        home = {"AsyncClient": "async_client", "play": "series"}.get(name)
        if home is None:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"kaboard_sdk.{home}"), name)
