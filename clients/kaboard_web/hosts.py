"""Keeps other sites' pages from reaching the hub through a player's browser."""

import ipaddress
import re
import socket
from collections.abc import Iterable
from urllib.parse import urlsplit

# Nobody outside the local network can own a name that ends in one of these.
_LOCAL_SUFFIXES = ("", ".local", ".lan", ".home.arpa")
_ANNOUNCED = re.compile(r"kaboard(-[0-9]+)?\.local")
_DEFAULT_PORTS = {"http": 80, "https": 443}


class Hosts:
    """The names that the hub answers to. Any other may have been pointed here by a stranger."""

    def __init__(self, allowed: Iterable[str]) -> None:
        machine = socket.gethostname()
        own = [machine, *(machine.partition(".")[0] + suffix for suffix in _LOCAL_SUFFIXES)]
        self._names = {_name_in(host) for host in ("localhost", *own, *allowed)} - {""}

    def expects(self, host: str) -> bool:
        """Whether a Host header names this hub."""
        name = _name_in(host)
        return name in self._names or _is_address(name) or bool(_ANNOUNCED.fullmatch(name))


def same_origin(origin: str, host: str) -> bool:
    """Whether an Origin header is that of a page which came from this Host."""
    try:
        page, hub = urlsplit(origin), urlsplit(f"//{host}")
        usual = _DEFAULT_PORTS[page.scheme]
        return (page.hostname, page.port or usual) == (hub.hostname, hub.port or usual)
    except (KeyError, ValueError):
        return False


def _name_in(host: str) -> str:
    """The bare name in a header, or in a setting that was written with a scheme or a port."""
    host = host.strip()
    try:
        name = urlsplit(host if "//" in host else f"//{host}").hostname or ""
        return name.removesuffix(".").encode("idna").decode()
    except ValueError:
        return ""


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
