"""How long each seated player has been away, counted only while the hub was running.

The hub keeps a count of all the seconds that it has run, and stores where that count stood when a
player left. So an absence goes on after a restart, and the time in between is charged to nobody.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

from kaboard.core.archive import Archive
from kaboard.core.deadlines import Deadlines
from kaboard.core.journal import Journal
from kaboard.core.people.roster import Player, Roster
from kaboard.core.people.sanctions import Sanctions
from kaboard.core.runtime import Runtime
from kaboard.settings import Limits

GRACE_SECONDS = 3600.0
"""How long someone is away before an old game of theirs is closed, so they can come back first."""


class Uptime(NamedTuple):
    seconds: float


class Absence(NamedTuple):
    player_id: int
    since: float | None
    """The hub's uptime when the player left, or None once that no longer matters."""


class Absences:
    """It must be made after `TableIndex`, which puts the stored tables' players in the roster.

    Nobody can play at a suspended table, so a restart sets its players' absences back to zero.
    """

    def __init__(
        self,
        limits: Limits,
        archive: Archive,
        journal: Journal,
        roster: Roster,
        sanctions: Sanctions,
        suspended: Mapping[int, object],
        deadlines: Deadlines,
        runtime: Runtime,
    ) -> None:
        self._journal = journal
        self._roster = roster
        self._sanctions = sanctions
        self._suspended = suspended
        self._deadlines = deadlines
        self._runtime = runtime
        self._longest_wait = max(GRACE_SECONDS, limits.claim_seconds, limits.open_table_seconds)
        self._seconds_between_saves = min(60, max(1, limits.claim_seconds / 5))
        self._offset = archive.uptime() - runtime.now()
        self._since = archive.absences()
        self._drop_the_unseated()
        for player in roster.by_id.values():
            if player.account.id not in self._since or self._is_excused(player):
                self._note(player)
        self._book_save()
        roster.presence.subscribe(self._note)

    def of(self, player_id: int | None) -> float:
        """Seconds away: 0 for the computer (None), and infinity if they can't come back."""
        if player_id is None or player_id in self._roster.here:
            return 0
        account = self._roster.by_id[player_id].account
        if account.is_abandoned or self._sanctions.applies("ban", account.name):
            return math.inf
        since = self._since.get(player_id)
        return self._roster.absence(player_id) if since is None else self._uptime() - since

    def save(self) -> None:
        if self._since:
            self._journal.save(Uptime(self._uptime()))

    def _uptime(self) -> float:
        return self._offset + self._runtime.now()

    def _note(self, player: Player) -> None:
        player_id = player.account.id
        if player_id in self._roster.here or self._is_excused(player):
            self._drop(player_id)
        elif player.tables:
            since = self._since[player_id] = self._uptime()
            self._journal.save(Absence(player_id, since))
            self._book_save()

    def _is_excused(self, player: Player) -> bool:
        return not self._suspended.keys().isdisjoint(player.tables)

    def _drop(self, player_id: int) -> None:
        if self._since.pop(player_id, None) is not None:
            self._journal.save(Absence(player_id, None))

    def _drop_the_unseated(self) -> None:
        for player_id in self._since.keys() - self._roster.by_id.keys():
            self._drop(player_id)

    def _book_save(self) -> None:
        if self._since:
            due = self._runtime.now() + self._seconds_between_saves
            self._deadlines.book(self, due, self._save_in_case_of_a_crash)

    def _save_in_case_of_a_crash(self) -> None:
        """It stops once every absence is past all limits, so that an idle hub writes nothing."""
        self._drop_the_unseated()
        self.save()
        if self._uptime() - max(self._since.values(), default=-math.inf) < self._longest_wait:
            self._book_save()
