"""Keeps what guests are told true while a laptop moves from one network to another."""

import logging
from functools import partial
from typing import Any

from kaboard.core.promise import Promise
from kaboard.hub import Hub
from kaboard.server.addresses import checked_address, guest_hosts
from kaboard.server.ports import hosts_to_bind
from kaboard.system.mdns import Announcer

CHECK_SECONDS = 3.0
_PORTS = ("web", "ssh", "telnet", "rpc")

log = logging.getLogger(__name__)


class NetworkWatch:
    """For a hub that listens on every address. It also announces the hub by mDNS, if it may."""

    def __init__(self, hub: Hub, reactor: Any) -> None:
        settings = hub.settings
        self._hub = hub
        self._reactor = reactor
        self._ports = {job: hub.addresses[job][0][1] for job in _PORTS}
        self._hosts = [host for host, _ in hub.addresses["web"]]
        bound = hosts_to_bind(settings.host, settings.lan)
        self._find_hosts = partial(guest_hosts, bound, checked_address(settings.advertise))
        named = partial(reactor.callFromThread, self._take_name)
        self._announcer = Announcer(self._hosts, self._ports["rpc"], self._ports["ssh"], named)

    def start(self) -> None:
        self._reactor.callLater(CHECK_SECONDS, self._check)
        if self._hub.settings.mdns:
            self._reactor.callWhenRunning(self._announcer.start)
            self._reactor.addSystemEventTrigger("after", "shutdown", self._announcer.stop)

    def _check(self) -> None:
        self._hub.runtime.offload(self._find_hosts).then(self._follow)

    def _follow(self, found: Promise[list[str]]) -> None:
        self._reactor.callLater(CHECK_SECONDS, self._check)
        if found.error is not None or found.value == self._hosts:
            return
        addresses, self._hosts = self._hub.addresses, found.value
        old_url = addresses.page_url()
        for job, port in self._ports.items():
            addresses[job] = [(host, port) for host in self._hosts]
        self._announcer.move_to(self._hosts)
        if (url := addresses.page_url()) != old_url:
            log.info("this machine's address has changed, and guests now join at %s", url)
            self._hub.sessions.announce(f"The address to join at is now {url}")

    def _take_name(self, name: str) -> None:
        self._hub.addresses.name = name
        web, ssh, telnet, _ = self._ports.values()
        ways = f"http://{name}:{web}/, ssh -p {ssh} NAME@{name} or telnet {name} {telnet}"
        log.info("guests can also use %s", ways)
