"""The feeds, put together. Each subscribes to the changes that it tells of."""

from kaboard.core.assembly import Core
from kaboard.feeds.inbox import InboxFeed
from kaboard.feeds.lobby import LobbyFeed, StayingBots
from kaboard.feeds.people import ChatFeed, KeyHolders, LeaverNotices
from kaboard.feeds.scenes import Scenes
from kaboard.feeds.states import States
from kaboard.feeds.tables import TableFeed
from kaboard.feeds.tournaments import TournamentFeed
from kaboard.sessions.session import Sessions


class Feeds:
    def __init__(self, core: Core, sessions: Sessions) -> None:
        self.scenes = Scenes()
        self.states = States(core, self.scenes)
        self.tables = TableFeed(core, sessions, self.states)
        self.inbox = InboxFeed(core, sessions, self.tables)

        self.bots = StayingBots(core, sessions)
        self.lobby = LobbyFeed(core, sessions, self.bots, self.states)

        self.chat = ChatFeed(core.chat, sessions, self.tables)
        self.leaver_notices = LeaverNotices(core, sessions)
        self.key_holders = KeyHolders(core, sessions)

        self.tournaments = TournamentFeed(core, sessions)
