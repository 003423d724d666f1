"""Announcing a hub by multicast DNS, and finding the hubs that do.

Each hub offers a service whose name sorts by its age, and says in it which `.local` name it has
taken. Of two hubs that find themselves with one name, the younger takes the next that is free.
A name is free only if no other device, hub or not, answers to it.
"""

import ipaddress
import logging
import secrets
import socket
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count, filterfalse, islice
from typing import Any, NamedTuple

from zeroconf import (  # type: ignore[attr-defined]  # it leaves one out of __all__
    AddressResolver,
    ServiceBrowser,
    ServiceInfo,
    ServiceStateChange,
    Zeroconf,
)
from zeroconf import Error as ZeroconfError

SERVICE = "_kaboard._tcp.local."
SSH_SERVICE = "_ssh._tcp.local."
LISTEN_SECONDS = 1.5
"""A hub that has only just answered somebody waits a second before it answers again."""
_NAMES_TRIED = 10
_GROUP = ("224.0.0.251", 5353)

log = logging.getLogger(__name__)


class FoundHub(NamedTuple):
    service: str
    name: str
    addresses: list[str]
    rpc_port: int


def find_hubs() -> list[FoundHub]:
    """The hubs on this network, the oldest first."""
    try:
        with _browsing(Zeroconf(), threading.Event()) as hubs:
            time.sleep(LISTEN_SECONDS)
            return hubs()
    except (OSError, RuntimeError, ZeroconfError):
        return []


class Announcer:
    """Works on a thread of its own, from which it calls `named` with each name that it takes."""

    def __init__(
        self, addresses: Sequence[str], rpc_port: int, ssh_port: int, named: Callable[[str], None]
    ):
        self._addresses = _reachable(addresses)
        self._ports, self._named = {SERVICE: rpc_port, SSH_SERVICE: ssh_port}, named
        self._service = f"kaboard-{int(time.time()):09x}{secrets.token_hex(3)}.{SERVICE}"
        self._stopping, self._news = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="mDNS", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._news.set()
        self._thread.join(2 * LISTEN_SECONDS)

    def move_to(self, addresses: Sequence[str]) -> None:
        """The machine's addresses have changed, so it may be on another network."""
        if (reachable := _reachable(addresses)) != self._addresses:
            self._addresses = reachable
            self._news.set()

    def _run(self) -> None:
        while not self._stopping.is_set():
            addresses = self._addresses
            try:
                self._announce(Zeroconf(self._multicast_addresses()), addresses)
            except (OSError, RuntimeError, ZeroconfError) as error:
                reason = getattr(error, "strerror", None) or error
                log.info("the hub has no name on this network, only its address: %s", reason)
            while self._stays_at(addresses):
                self._wait_for_news()

    def _stays_at(self, addresses: list[str]) -> bool:
        return self._addresses is addresses and not self._stopping.is_set()

    def _wait_for_news(self) -> None:
        self._news.wait()
        self._news.clear()

    def _multicast_addresses(self) -> list[str]:
        usable = [address for address in self._addresses if _can_multicast(address)]
        if not usable:
            raise OSError("there is no IPv4 network with multicast")
        return usable

    def _describe(self, kind: str, name: str) -> ServiceInfo:
        instance = self._service.removesuffix(SERVICE) + kind
        return ServiceInfo(
            kind, instance, self._ports[kind], server=f"{name}.", parsed_addresses=self._addresses
        )

    def _announce(self, zeroconf: Zeroconf, addresses: list[str]) -> None:
        with _browsing(zeroconf, self._news) as hubs:
            offered, name = list[ServiceInfo](), ""
            self._stopping.wait(LISTEN_SECONDS)
            while self._stays_at(addresses):
                others = [hub for hub in hubs() if hub.service != self._service]
                if not name or any(o.name == name and o.service < self._service for o in others):
                    for service in offered:
                        zeroconf.unregister_service(service)
                    name = _free_name(zeroconf, {other.name for other in others}, addresses)
                    offered = [self._describe(kind, name) for kind in self._ports]
                    for service in offered:
                        zeroconf.register_service(service)
                    self._named(name)
                self._wait_for_news()


@contextmanager
def _browsing(zeroconf: Zeroconf, news: threading.Event) -> Iterator[Callable[[], list[FoundHub]]]:
    """Gives a function that lists the hubs heard of, and sets `news` when they change."""
    # It would log a traceback for each odd packet on the network.
    logging.getLogger("zeroconf").setLevel(logging.CRITICAL)
    services: set[str] = set()

    def heard(name: str, state_change: ServiceStateChange, **_: Any) -> None:
        (services.discard if state_change is ServiceStateChange.Removed else services.add)(name)
        news.set()

    def hubs() -> list[FoundHub]:
        found = (zeroconf.get_service_info(SERVICE, name, 500) for name in sorted(services))
        return [
            FoundHub(info.name, info.server.rstrip("."), info.parsed_addresses(), info.port)
            for info in found
            if info and info.server and info.port
        ]

    with zeroconf, ServiceBrowser(zeroconf, SERVICE, handlers=[heard]):
        yield hubs


def _free_name(zeroconf: Zeroconf, taken: set[str], own_addresses: list[str]) -> str:
    """Zeroconf probes the name of a service, but not that of its host, so this asks for it."""
    names = (f"kaboard-{number}.local" if number > 1 else "kaboard.local" for number in count(1))
    for name in islice(filterfalse(taken.__contains__, names), _NAMES_TRIED):
        holder = AddressResolver(f"{name}.")
        is_answered = holder.request(zeroconf, 1000 * LISTEN_SECONDS)
        if not is_answered or set(holder.parsed_addresses()) & set(own_addresses):
            return name
    raise OSError("other devices answer to every name that it tried")


def _reachable(addresses: Sequence[str]) -> list[str]:
    parsed = map(ipaddress.ip_address, addresses)
    return [str(address) for address in parsed if address.version == 4 and not address.is_loopback]


def _can_multicast(address: str) -> bool:
    """Asks the system for a route, and sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton(address))
            probe.connect(_GROUP)
        except OSError:
            return False
    return True
