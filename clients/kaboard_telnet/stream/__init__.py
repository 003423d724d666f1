"""Bytes from a terminal to lines, and text back to bytes. Nothing here touches a socket."""
