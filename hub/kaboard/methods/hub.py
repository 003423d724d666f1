"""The hub: every part that a method may need, put together."""

from collections.abc import Mapping
from random import Random, SystemRandom

from kaboard.core.journal import Journal
from kaboard.core.lobby import Lobby
from kaboard.core.names import name_key
from kaboard.core.players import Account, Roster
from kaboard.core.promise import Promise
from kaboard.core.rates import GuessPace
from kaboard.core.referee import Referee
from kaboard.core.runtime import Archive, Runtime
from kaboard.core.state import TableState
from kaboard.core.table import Table
from kaboard.methods import arriving, browsing, chatting, playing, seating
from kaboard.methods.audience import Audience
from kaboard.methods.catalogue import Method
from kaboard.methods.housekeeping import check_absences, check_clock
from kaboard.methods.opponents import Opponents
from kaboard.methods.session import Peer, Session
from kaboard.registry import Registry
from kaboard.settings import Settings

METHODS = arriving.METHODS | seating.METHODS | playing.METHODS | browsing.METHODS | chatting.METHODS
TICK_SECONDS = 0.1
_ABSENCE_CHECK_SECONDS = 1.0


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
        self.archive = archive
        self.runtime = runtime
        self.addresses: dict[str, list[tuple[str, int]]] = {"telnet": [], "rpc": [], "web": []}
        """How guests join, best first. The server fills it in once it listens."""
        self.sanctions = archive.sanctions()
        self.guesses = GuessPace()
        self.roster = Roster(archive.last_player_id())
        self.lobby = Lobby(registry, archive, self.roster, runtime)
        self.journal = Journal(runtime, self._committed, self.lobby.refile)
        self.referee = Referee(self.journal, runtime, dice or SystemRandom())
        self.audience = Audience(self.lobby, self.roster, runtime)
        self.opponents = Opponents(self.referee, runtime)
        self._absences_checked_at = runtime.now()
        for table in list(self.lobby.unfinished.values()):
            self.opponents.consider(table)

    def open_session(self, peer: Peer, methods: Mapping[str, Method] = METHODS) -> Session:
        return Session(self, peer, methods)

    def tick(self) -> None:
        """Call this every `TICK_SECONDS`."""
        now = self.runtime.now()
        for table in [table for table in self.lobby.unfinished.values() if table.spec.clock]:
            check_clock(self, table)
        if now - self._absences_checked_at >= _ABSENCE_CHECK_SECONDS:
            self._absences_checked_at = now
            away = [p for p in self.roster.by_id.values() if p.gone_since is not None]
            for number in {number for player in away for number in player.tables}:
                if number in self.lobby.unfinished:
                    check_absences(self, self.lobby.unfinished[number])

    def announce(self, text: str) -> None:
        for session in self.audience.sessions.values():
            session.notify("notice", {"text": text})

    def account_named(self, name: str) -> Account | None:
        """Whoever holds a name, or None if it is free."""
        player = self.roster.named(name)
        return player.account if player else self.archive.registered_account(name_key(name))

    async def save_account(self, account: Account) -> None:
        """Store a change to an account, which takes effect once it is committed."""
        player = self.roster.by_id.get(account.id)
        if player is None:
            await self.journal.save(account)
            return
        player.saves_pending += 1
        try:
            await self.journal.save(account)
            player.account = account
        finally:
            player.saves_pending -= 1
            self.roster.forget_if_idle(player)

    def save_clocks(self) -> Promise[None]:
        """Before a clean stop, so that the turns in progress come back as they stood."""
        for table in self.lobby.unfinished.values():
            clocks = table.pending.clocks
            if clocks and clocks.since is not None and table.pending.status == "playing":
                self.referee.note_clocks(table)
        return self.journal.settled()

    def game_concerned(self, params: object) -> str | None:
        """The game that a failed request was about, for the log."""
        match params:
            case [{"game": str(name)}] if name.strip().casefold() in self.registry.games:
                return name.strip().casefold()
            case [{"table": int(number)}]:
                return self.lobby.game_at(number)
        return None

    def _committed(self, table: Table, before: TableState) -> None:
        if not before.status == table.committed.status == "playing":
            self.lobby.refile(table)
        if not table.shelved_because:
            self.audience.publish(table)
            self.opponents.consider(table)
