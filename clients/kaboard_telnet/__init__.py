"""The text interface, for the telnet port and for `kaboard play`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from twisted.internet.protocol import Factory

    from kaboard.server.connection import Gate


def telnet_factory(gate: "Gate") -> "Factory":
    """The factory for the telnet port."""
    from kaboard_telnet.telnet import Telnet  # here, so that drawing loads no Twisted

    return gate.factory(Telnet)
