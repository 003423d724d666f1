"""Scenes as lines of text. A scene here is the plain map that the protocol sends."""

from kaboard_telnet.drawing.scene import draw_scene

__all__ = ["draw_scene"]
