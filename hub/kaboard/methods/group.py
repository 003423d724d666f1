"""What every class of methods has at hand."""

from dataclasses import dataclass

from kaboard.core.assembly import Core
from kaboard.feeds.assembly import Feeds
from kaboard.sessions.session import Sessions


class Addresses(dict[str, list[tuple[str, int]]]):
    """How guests reach each port, best first. The server keeps it up to date."""

    name = ""
    """Such as `kaboard.local`, once the hub has taken it."""

    def page_url(self, host: str = "") -> str:
        """A certificate holds for its own name alone, so with HTTPS `host` is ignored."""
        if "https" in self:
            scheme, (host, port) = "https", self["https"][0]
        else:
            best, port = next(iter(self["web"]), ("localhost", 80))
            scheme, host = "http", host or best
        return f"{scheme}://[{host}]:{port}/" if ":" in host else f"{scheme}://{host}:{port}/"

    def lasting_page_url(self) -> str:
        """By the hub's name if it has one, since that outlasts a change of its address."""
        return self.page_url(self.name)


@dataclass
class MethodGroup:
    core: Core
    feeds: Feeds
    sessions: Sessions
    addresses: Addresses
