"""The hub: the core, the sessions, the feeds and the methods, put together. It has no ports."""

from random import Random

from kaboard.core.archive import Archive
from kaboard.core.assembly import Core
from kaboard.core.runtime import Runtime
from kaboard.feeds.assembly import Feeds
from kaboard.methods.coach import CoachMethods
from kaboard.methods.games import GameMethods
from kaboard.methods.group import Addresses
from kaboard.methods.host import HostMethods
from kaboard.methods.lobby import LobbyMethods
from kaboard.methods.members import MemberMethods
from kaboard.methods.people import PeopleMethods
from kaboard.methods.tables import TableMethods
from kaboard.methods.tournaments import TournamentMethods
from kaboard.registry import Registry
from kaboard.sessions.method import EVERYONE, GUESTS, HOST, methods_of
from kaboard.sessions.session import Peer, Session, Sessions
from kaboard.settings import Settings

_GROUPS = (
    PeopleMethods,
    GameMethods,
    TableMethods,
    LobbyMethods,
    TournamentMethods,
    CoachMethods,
    HostMethods,
    MemberMethods,
)

# These are for tests and tools to read. Each hub has its own, which can be called.
METHODS = methods_of(_GROUPS, GUESTS)
HOST_METHODS = methods_of(_GROUPS, HOST)


class Hub:
    def __init__(
        self,
        settings: Settings,
        registry: Registry,
        archive: Archive,
        runtime: Runtime,
        dice: Random | None = None,
    ) -> None:
        self.settings = settings
        self.registry = registry
        self.runtime = runtime
        self.addresses = Addresses(telnet=[], ssh=[], rpc=[], web=[])
        self.core = Core(settings, registry, archive, runtime, dice)
        self.sessions = Sessions(self.core)
        self.feeds = Feeds(self.core, self.sessions)
        groups = [group(self.core, self.feeds, self.sessions, self.addresses) for group in _GROUPS]
        self.sessions.methods = methods_of(groups, EVERYONE)

    def open_session(self, peer: Peer, *, as_host: bool = False) -> Session:
        return Session(self.sessions, peer, "host" if as_host else "stranger")
