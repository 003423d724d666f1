"""The hub: the core, its feeds and the methods, put together. It has no ports of its own."""

from random import Random

from kaboard.core.archive import Archive
from kaboard.core.assembly import Core
from kaboard.core.people.enrolment import Enrolment
from kaboard.core.runtime import Runtime
from kaboard.core.tables.showing import Seal
from kaboard.feeds.caller import Caller, Peer
from kaboard.feeds.callers import Callers
from kaboard.feeds.followers import Followers
from kaboard.feeds.gallery import Gallery
from kaboard.feeds.inboxes import Inboxes
from kaboard.feeds.messenger import Messenger
from kaboard.feeds.overview import Overview
from kaboard.feeds.residents import Residents
from kaboard.feeds.scenes import Scenes
from kaboard.feeds.scoreboard import Scoreboard
from kaboard.feeds.states import States
from kaboard.feeds.suspensions import Suspensions
from kaboard.methods.answering import Answering
from kaboard.methods.arriving import Arriving
from kaboard.methods.browsing import Browsing
from kaboard.methods.catalogue import catalogue
from kaboard.methods.chatting import Chatting
from kaboard.methods.competing import Competing
from kaboard.methods.complaining import Complaining
from kaboard.methods.describing import Describing
from kaboard.methods.dispatcher import Dispatcher
from kaboard.methods.hosting import Hosting
from kaboard.methods.learning import Learning
from kaboard.methods.moderating import Moderating
from kaboard.methods.narrating import Narrating
from kaboard.methods.organising import Organising
from kaboard.methods.playing import Playing
from kaboard.methods.recalling import Recalling
from kaboard.methods.session import Session
from kaboard.methods.sitting import Sitting
from kaboard.methods.staying import Staying
from kaboard.methods.teaching import Teaching
from kaboard.methods.unlocking import Unlocking
from kaboard.protocol.packing import pack, packed
from kaboard.registry import Registry
from kaboard.settings import Settings

METHODS = catalogue(
    Arriving,
    Describing,
    Sitting,
    Playing,
    Answering,
    Browsing,
    Recalling,
    Learning,
    Narrating,
    Chatting,
    Complaining,
    Unlocking,
    Staying,
    Competing,
    Organising,
)
"""What players can call, to be read. Each hub has its own that can be called."""
HOST_METHODS = catalogue(Describing, Organising, Hosting, Moderating, Teaching)


class _Packing(Seal):
    ready = staticmethod(packed)
    spell = staticmethod(pack)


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
        self.addresses: dict[str, list[tuple[str, int]]] = {"telnet": [], "rpc": [], "web": []}
        """How guests join, best first. The server fills it in once it listens."""
        core = self.core = Core(settings, registry, archive, runtime, dice, seal=_Packing())
        journal, roster, lobby, ledger = core.journal, core.roster, core.lobby, core.ledger

        callers = self.callers = Callers(roster)
        scenes = Scenes()
        states = States(roster, core.ratings, ledger, scenes, runtime)
        followers = self._followers = Followers(settings.limits, lobby, callers, states, runtime)
        messenger = Messenger(journal, roster, core.chat, callers, followers)
        residents = Residents(archive, journal, callers)
        overview = Overview(
            roster, lobby, ledger, callers, residents, states, core.deadlines, runtime
        )
        ledger.commits.subscribe(followers.publish)
        core.agreements.changes.subscribe(followers.publish)
        roster.presence.subscribe(followers.publish_tables_of)
        roster.registrations.subscribe(followers.publish_tables_of)
        roster.presence.subscribe(Suspensions(lobby, callers, runtime).remind)
        core.seating.invitations.subscribe(messenger.invite)
        inboxes = Inboxes(core.inbox, callers, runtime)
        ledger.endings.subscribe(inboxes.note_ending)
        ledger.status_changes.subscribe(inboxes.refresh_quitters)
        core.inbox.changes.subscribe(inboxes.refresh)
        followers.inbox_changes.subscribe(inboxes.refresh)
        followers.endings_shown.subscribe(core.inbox.note_seen)

        register, director = core.register, core.director
        scoreboard = Scoreboard(settings.limits, archive, core.schedule)
        gallery = Gallery(settings.limits, register, scoreboard, callers, core.deadlines, runtime)
        organising = Organising(registry, journal, register, director, scoreboard, gallery, runtime)
        describing = Describing(settings, core.room, registry, self.addresses)

        for_players = catalogue(
            Arriving(core.door, lobby, callers),
            describing,
            Complaining(core.complaints),
            Unlocking(core.passes),
            Sitting(registry, journal, core.seating, states, followers),
            Playing(core.referee, core.assistance, followers, scenes),
            Answering(journal, core.agreements, core.invitations, inboxes, followers),
            Browsing(roster, lobby, states, followers, overview, runtime),
            Recalling(registry, archive, core.sanctions, scenes, runtime),
            Narrating(),
            Learning(registry, journal, core.practice, core.reviews, followers),
            Chatting(core.chat, messenger),
            Staying(registry, residents),
            Competing(journal, lobby, register, director, scoreboard, gallery, followers),
            organising,
        )
        for_the_host = catalogue(
            describing,
            organising,
            Moderating(core.room, roster, core.sanctions, core.complaints, callers),
            Teaching(Enrolment(roster, runtime), archive, self.addresses, runtime),
            Hosting(
                registry,
                journal,
                core.door,
                core.sanctions,
                lobby,
                ledger,
                callers,
                states,
                core.passes,
                self.addresses,
            ),
        )
        self._dispatcher = Dispatcher(for_players, for_the_host, registry, lobby)

    def open_session(self, peer: Peer, *, as_host: bool = False) -> Session:
        caller = Caller(peer)
        caller.is_host = as_host
        return Session(caller, self._dispatcher, self.core.journal, self.callers, self._followers)
