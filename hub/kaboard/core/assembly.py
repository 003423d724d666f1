"""The parts of the core, put together. Each part leans only on those above it here."""

from functools import partial
from random import Random, SystemRandom

from kaboard.core.archive import Archive
from kaboard.core.coaching import Practice, Reviews
from kaboard.core.deadlines import Deadlines
from kaboard.core.journal import Journal
from kaboard.core.people.absences import Absences
from kaboard.core.people.chat import Chat
from kaboard.core.people.complaints import Complaints
from kaboard.core.people.door import Door
from kaboard.core.people.enrolment import Enrolment
from kaboard.core.people.guesses import Guesses
from kaboard.core.people.keys import Keys
from kaboard.core.people.passes import Passes
from kaboard.core.people.room import Room
from kaboard.core.people.roster import Roster
from kaboard.core.people.sanctions import Sanctions
from kaboard.core.people.visits import Visits
from kaboard.core.runtime import Runtime
from kaboard.core.tables.agreements import Agreements
from kaboard.core.tables.assistance import Assistance
from kaboard.core.tables.computer_seats import ComputerSeats
from kaboard.core.tables.inbox import Inbox
from kaboard.core.tables.invitations import Invitations
from kaboard.core.tables.ledger import Ledger
from kaboard.core.tables.lobby import Lobby
from kaboard.core.tables.nameplates import rename_seats
from kaboard.core.tables.ratings import Ratings
from kaboard.core.tables.referee import Referee
from kaboard.core.tables.seating import Seating
from kaboard.core.tables.showing import Seal
from kaboard.core.tables.timekeeper import Timekeeper
from kaboard.core.tournaments.boards import Boards
from kaboard.core.tournaments.director import Director
from kaboard.core.tournaments.register import Register
from kaboard.core.tournaments.schedule import Schedule
from kaboard.registry import Registry
from kaboard.settings import Settings


class Core:
    def __init__(
        self,
        settings: Settings,
        registry: Registry,
        archive: Archive,
        runtime: Runtime,
        dice: Random | None = None,
        seal: Seal | None = None,
    ) -> None:
        self.settings = settings
        self.registry = registry
        self.archive = archive
        self.runtime = runtime
        limits, seal = settings.limits, seal or Seal()
        journal = self.journal = Journal(runtime)
        deadlines = self.deadlines = Deadlines(runtime)

        roster = self.roster = Roster(archive, journal, runtime)
        sanctions = self.sanctions = Sanctions(archive.sanctions(), roster, journal)
        roster.renames.subscribe(sanctions.follow_rename)
        visits = Visits(archive, journal, roster, deadlines, runtime)
        keys, guesses = Keys(archive, journal, roster), Guesses(deadlines, runtime)
        room = self.room = Room(settings, archive.switches(), archive.new_names(), journal)
        passes = self.passes = Passes(archive.console_keys(), journal, runtime)
        self.complaints = Complaints(limits, archive.ignoring(), roster, journal, runtime)
        self.door = Door(settings, roster, sanctions, room, passes, visits, keys, guesses, runtime)
        self.enrolment = Enrolment(roster, runtime)
        self.chat = Chat(settings, sanctions, room, self.complaints, runtime)

        ratings = self.ratings = Ratings(archive, journal, roster)
        ledger = self.ledger = Ledger(journal, ratings, runtime, dice or SystemRandom(), seal)
        lobby = self.lobby = Lobby(registry, archive, roster, ledger, runtime, seal)
        roster.renames.subscribe(partial(rename_seats, lobby, ledger))
        seating = self.seating = Seating(limits, registry, roster, lobby, ledger, runtime)
        self.invitations = Invitations(roster, sanctions, self.chat, lobby, ledger)
        self.inbox = Inbox(archive, journal, lobby, self.invitations)
        absences = Absences(
            limits, archive, journal, roster, sanctions, lobby.shelved, deadlines, runtime
        )
        self.timekeeper = Timekeeper(
            limits, roster, absences, sanctions, lobby, ledger, seating, deadlines, runtime
        )
        referee = self.referee = Referee(limits, journal, ledger, self.timekeeper, runtime)
        computer = ComputerSeats(lobby, journal, ledger, referee, deadlines, runtime)
        self.agreements = Agreements(journal, ledger, referee, runtime)
        self.assistance = Assistance(journal, ledger, referee, computer, runtime)

        register = self.register = Register(archive.tournaments, journal, roster, runtime)
        boards = Boards(limits, roster, lobby, ledger, seating, register, deadlines, runtime)
        self.schedule = Schedule(limits, registry, roster, register, boards, deadlines, runtime)
        self.director = Director(
            settings, registry, roster, self.chat, register, boards, self.schedule, runtime
        )

        self.practice = Practice(archive, journal, roster, runtime)
        self.reviews = Reviews(seating, runtime)
        sanctions.bans.subscribe(self.director.expel)
