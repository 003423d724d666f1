"""Write a bot as one function, or talk to a hub directly. It needs no Twisted."""

from kaboard_sdk.client import Client
from kaboard_sdk.errors import BotError, Disconnected, HubError
from kaboard_sdk.runner import play
from kaboard_sdk.turn import Turn

__all__ = ["BotError", "Client", "Disconnected", "HubError", "Turn", "play"]
