"""Reads `HOST[:PORT]` as people write it."""

import re
import socket

from kaboard import KaboardError

DEFAULT_SERVER = "localhost"
RPC_PORT = 7701


def parse_address(server: str | tuple[str, int]) -> tuple[str, int]:
    """`lab-pc`, `10.0.0.5:7701`, `:7701`, `::1` or `[::1]:7701` as a host and a port.

    `auto` looks for the hub on this network, unless a machine has that name.
    """
    if not isinstance(server, str):
        return server
    text = server.strip()
    if text.casefold() == "auto" and not _is_a_machine(text):
        from kaboard_sdk.discovery import find_server

        return find_server()
    if text.count(":") > 1 and not text.startswith("["):
        text = f"[{text}]"
    match = re.fullmatch(r"(?:\[([\w:.%-]+)\]|([\w.-]*))(?:[: ]([0-9]{1,5}))?", text)
    port = int(match[3] or RPC_PORT) if match else 0
    if match is None or not 0 < port < 65536:
        raise KaboardError(f"write the server as HOST or HOST:PORT, not {server!r:.60}")
    return match[1] or match[2] or DEFAULT_SERVER, port


def _is_a_machine(name: str) -> bool:
    try:
        return bool(socket.getaddrinfo(name, None))
    except OSError:
        return False


def format_address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
