"""Where a hub is: `HOST[:PORT]` as people write it, or `auto`."""

import re
import socket
from contextlib import suppress

from kaboard import KaboardError
from kaboard_sdk.errors import Disconnected

DEFAULT_SERVER = "localhost"
RPC_PORT = 7701
_TRY_SECONDS = 2


def parse_address(server: str | tuple[str, int]) -> tuple[str, int]:
    """`lab-pc`, `10.0.0.5:7701`, `:7701`, `::1` or `[::1]:7701` as a host and a port.

    `auto` looks for the hub on this network, unless a machine has that name.
    """
    if not isinstance(server, str):
        return server
    text = server.strip()
    if text.casefold() == "auto" and not _is_a_machine(text):
        return _find_hub()
    if text.count(":") > 1 and not text.startswith("["):
        text = f"[{text}]"
    match = re.fullmatch(r"(?:\[([\w:.%-]+)\]|([\w.-]*))(?:[: ]([0-9]{1,5}))?", text)
    port = int(match[3] or RPC_PORT) if match else 0
    if match is None or not 0 < port < 65536:
        raise KaboardError(f"write the server as HOST or HOST:PORT, not {server!r:.60}")
    return match[1] or match[2] or DEFAULT_SERVER, port


def _find_hub() -> tuple[str, int]:
    """The one hub that announces itself on this network."""
    from kaboard.records.text import plain
    from kaboard.system.mdns import find_hubs  # slow to import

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


def _is_a_machine(name: str) -> bool:
    try:
        return bool(socket.getaddrinfo(name, None))
    except OSError:
        return False


def format_address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
