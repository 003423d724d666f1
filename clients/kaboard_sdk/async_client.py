"""The client for asyncio. It is apart from `client`, since asyncio is slow to import."""

from kaboard_sdk.async_connection import AsyncConnection
from kaboard_sdk.client import Methods


class AsyncClient(AsyncConnection, Methods):
    """One connection to a hub, for any number of tasks. A refused request raises `HubError`."""
