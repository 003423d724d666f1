"""What people can type, and the help for it."""

from kaboard_telnet.commands.obeying import obey

__all__ = ["obey"]
