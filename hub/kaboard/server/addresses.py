"""Which of the machine's addresses to tell guests."""

import ipaddress
import re
import socket
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import ifaddr

from kaboard.api import KaboardError

LOOPBACK = ("127.0.0.1", "::1")
EVERYWHERE = ("0.0.0.0", "::")

# The short names of Linux and macOS, and then words in the descriptions that Windows gives.
_VIRTUAL = re.compile(
    r"^(docker|podman|cni|flannel|br-|veth|virbr|vboxnet|vmnet|vmenet|lx[cd]|u?tun|tap|wg|zt|ppp)"
    r"|virtual|hyper-v|vmware|wireguard|tailscale|zerotier|vpn|tunnel|tap-|loopback",
    re.IGNORECASE,
)
_HOTSPOT = re.compile("wi-?fi direct", re.IGNORECASE)
_OVERLAY = ipaddress.ip_network("100.64.0.0/10")
"""Shared address space, which Tailscale uses."""
_FAR_AWAY = ("192.0.2.1", 9)
"""Reserved for examples, so it is reached by the default route."""


class _Rank(NamedTuple):
    """Addresses are sorted by these, so false and IPv4 come first."""

    is_virtual: bool
    is_link_local: bool
    version: int
    is_off_the_default_route: bool


def checked_address(text: str) -> str:
    try:
        return text and str(ipaddress.ip_address(text.strip(" []")))
    except ValueError:
        raise KaboardError(f"advertise must be an IP address, not {text!r:.60}") from None


def guest_hosts(bound: Sequence[str], chosen: str = "") -> list[str]:
    """The addresses to tell people, the likeliest first. The host may have `chosen` the first."""
    if set(bound) & set(EVERYWHERE):
        versions: set[int] = {ipaddress.ip_address(host).version for host in bound}
        found = best_addresses(ifaddr.get_adapters(), versions, _default_route_source())
        hosts = found or [LOOPBACK[4 not in versions]]
    else:
        hosts = list(bound[:1] if tuple(bound) == LOOPBACK else bound)
    return [*dict.fromkeys([chosen, *hosts])] if chosen else hosts


def best_addresses(
    adapters: Iterable[ifaddr.Adapter], versions: set[int], routed: str | None
) -> list[str]:
    """Real networks' addresses, or else the next best kind. `routed` is on the default route."""
    ranks = {}
    for adapter in adapters:
        name = adapter.nice_name
        for entry in adapter.ips:
            address = ipaddress.ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
            # Nobody can type an IPv6 link-local address: it needs the name of their own adapter.
            is_usable = not (
                address.is_loopback or (address.version == 6 and address.is_link_local)
            )
            if is_usable and address.version in versions:
                by_name = bool(_VIRTUAL.search(name)) and not _HOTSPOT.search(name)
                is_virtual = by_name or entry.network_prefix == 32
                is_virtual |= address in _OVERLAY and str(address) != routed
                ranks[str(address)] = _Rank(
                    is_virtual, address.is_link_local, address.version, str(address) != routed
                )
    ranked = sorted(ranks, key=ranks.__getitem__)
    return [address for address in ranked if ranks[address][:2] == ranks[ranked[0]][:2]]


def _default_route_source() -> str | None:
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_FAR_AWAY)  # this only looks up the route, and sends nothing
            return str(probe.getsockname()[0])
    except OSError:
        return None
