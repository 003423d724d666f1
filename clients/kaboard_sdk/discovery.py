"""`--server auto`: the one hub that announces itself on this network."""

import socket
from contextlib import suppress

from kaboard.records.text import plain
from kaboard.system.mdns import find_hubs
from kaboard_sdk.errors import Disconnected

_TRY_SECONDS = 2


def find_server() -> tuple[str, int]:
    hubs = [hub for hub in find_hubs() if hub.addresses]
    if not hubs:
        raise Disconnected(
            "no hub was found on this network; start one with: kaboard serve --lan, "
            "or give its address, as some networks hide hubs"
        )
    if len(hubs) > 1:
        choices = ", ".join(f"{hub.addresses[0]}:{hub.rpc_port} ({hub.name})" for hub in hubs)
        raise Disconnected(plain(f"this network has {len(hubs)} hubs, so name one: {choices}"))
    _, _, addresses, port = hubs[0]
    for address in addresses[:-1]:  # a hub on two networks gives its address on each
        with suppress(OSError), socket.create_connection((address, port), _TRY_SECONDS):
            return address, port
    return addresses[-1], port
