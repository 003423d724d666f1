"""The web port: the page, and the WebSocket that it plays through."""

from kaboard_web.connection import web_factory

__all__ = ["web_factory"]
