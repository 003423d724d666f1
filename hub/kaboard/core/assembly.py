"""The parts of the core, put together. Each part uses only those that are made before it."""

from random import Random, SystemRandom

from kaboard.core.archive import Archive
from kaboard.core.coaching import Practice, Reviews
from kaboard.core.deadlines import Deadlines
from kaboard.core.erasure import Eraser
from kaboard.core.journal import Journal
from kaboard.core.people.absences import Absences
from kaboard.core.people.chat import Chat
from kaboard.core.people.complaints import Complaints
from kaboard.core.people.console_keys import ConsoleKeys
from kaboard.core.people.enrolment import Enrolment
from kaboard.core.people.guesses import Guesses
from kaboard.core.people.guests import Guests
from kaboard.core.people.login import Login
from kaboard.core.people.members import Members
from kaboard.core.people.room import Room
from kaboard.core.people.roster import Roster
from kaboard.core.people.sanctions import Sanctions
from kaboard.core.runtime import Runtime
from kaboard.core.tables.assistance import Assistance
from kaboard.core.tables.inbox import Inbox
from kaboard.core.tables.index import TableIndex
from kaboard.core.tables.invitations import Invitations
from kaboard.core.tables.ledger import Ledger
from kaboard.core.tables.offers import Offers
from kaboard.core.tables.play import Play
from kaboard.core.tables.playtest import Playtest
from kaboard.core.tables.ratings import Ratings
from kaboard.core.tables.seating import Seating
from kaboard.core.tables.timekeeper import Timekeeper
from kaboard.core.tournaments.director import Director
from kaboard.core.tournaments.games import TournamentGames
from kaboard.core.tournaments.projector import Projector
from kaboard.core.tournaments.scheduler import Scheduler
from kaboard.core.tournaments.titles import Titles
from kaboard.core.tournaments.tournament import Tournaments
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
    ) -> None:
        self.settings = settings
        self.registry = registry
        self.archive = archive
        self.runtime = runtime
        limits = settings.limits
        journal = self.journal = Journal(runtime)
        deadlines = self.deadlines = Deadlines(runtime)

        roster = self.roster = Roster(archive, journal, runtime)
        sanctions = self.sanctions = Sanctions(archive.sanctions(), roster, journal)
        room = self.room = Room(settings, archive.switches(), journal, runtime)
        guests = Guests(archive, journal, roster, deadlines, runtime)
        guesses = Guesses(deadlines, runtime)
        self.login = Login(
            settings, archive, journal, roster, sanctions, room, guests, guesses, runtime
        )
        self.console_keys = ConsoleKeys(archive.console_keys(), journal, runtime)
        self.members = Members(archive, journal, roster, runtime)
        self.enrolment = Enrolment(roster, self.members)
        self.complaints = Complaints(limits, archive.ignoring(), roster, journal, runtime)
        self.chat = Chat(settings, roster, sanctions, room, self.complaints, runtime)

        ratings = self.ratings = Ratings(archive.rating, roster.is_registered, journal)
        ledger = self.ledger = Ledger(journal, ratings, runtime, dice or SystemRandom())
        tables = self.tables = TableIndex(registry, archive, roster, ledger, runtime)
        seating = self.seating = Seating(limits, registry, roster, tables, ledger, ratings, runtime)
        self.invitations = Invitations(roster, sanctions, self.chat, tables, ledger)
        self.inbox = Inbox(archive, journal, tables, self.invitations)
        absences = Absences(
            limits, archive, journal, roster, sanctions, tables.suspended, deadlines, runtime
        )
        self.timekeeper = Timekeeper(
            limits, roster, absences, sanctions, tables, ledger, seating, deadlines, runtime
        )
        play = self.play = Play(tables, journal, ledger, self.timekeeper, deadlines, runtime)
        self.offers = Offers(journal, ledger, play, runtime)
        self.playtest = Playtest(journal, ledger, play, runtime)
        self.assistance = Assistance(journal, ledger, play, runtime)

        tournaments = self.tournaments = Tournaments(archive, journal, roster, runtime)
        games = self.tournament_games = TournamentGames(
            limits, roster, tables, ledger, seating, tournaments, deadlines, runtime
        )
        self.scheduler = Scheduler(limits, registry, roster, tournaments, games, deadlines, runtime)
        self.director = Director(
            settings, registry, roster, room, sanctions, self.chat, ratings,
            tournaments, games, self.scheduler, runtime, ledger.dice,
        )  # fmt: skip
        self.titles = Titles(archive, roster, sanctions, tournaments)
        choice = archive.tournaments.projector_choice()
        self.projector = Projector(choice, tournaments, journal, runtime)

        self.practice = Practice(archive, journal, roster, runtime)
        self.reviews = Reviews(seating, runtime)
        roster.renames.subscribe(lambda _player, _old_name: self.reviews.forget())
        self.eraser = Eraser(
            archive, journal, roster, self.members, sanctions, self.complaints, tables, runtime
        )
