"""What people can type, and the help for it."""

from kaboard_telnet.commands.catalogue import obey

__all__ = ["obey"]
