"""Remembers guests between their visits, holds their names for a while, and then forgets them."""

from functools import partial
from typing import NamedTuple

from kaboard.core.archive import Archive
from kaboard.core.deadlines import Deadlines
from kaboard.core.journal import Journal
from kaboard.core.people.accounts import Account, Visit, hash_code
from kaboard.core.people.roster import Player, Roster
from kaboard.core.runtime import Runtime

CODE_SECONDS = 30 * 86_400
"""How long after a guest's last visit their resume code still works."""
HOLD_SECONDS = 3600
MOST_NAMES_HELD = 20_000
RENEW_SECONDS = 600
"""How often a visit that holds a name is stored again, so that the hold outlasts a crash."""
SWEEP_SECONDS = 3600
_SWEPT_AT_ONCE = 500


class Expired(NamedTuple):
    """A guest who can't come back, and whom no table or tournament refers to."""

    player_id: int


class Guests:
    def __init__(
        self,
        archive: Archive,
        journal: Journal,
        roster: Roster,
        deadlines: Deadlines,
        runtime: Runtime,
    ) -> None:
        self._archive = archive
        self._journal = journal
        self._roster = roster
        self._deadlines = deadlines
        self._runtime = runtime
        self._held_until: dict[Player, float] = {}
        """These are calendar times, which run on while the machine sleeps."""
        roster.presence.subscribe(self._record)
        for visit in archive.visits_that_keep_names(since=runtime.calendar_time() - HOLD_SECONDS):
            self._hold(roster.player(visit.player_id), since=visit.at)
        self._sweep()

    def with_code(self, code: str) -> Account | None:
        """The guest whose resume code this is, if it still works."""
        if (visit := self._archive.last_visit(hash_code(code))) is None:
            return None
        if player := self._roster.by_id.get(visit.player_id):
            return player.account
        is_recent = self._runtime.calendar_time() - visit.at <= CODE_SECONDS
        return self._archive.account(visit.player_id) if is_recent else None

    def keep_name(self, player: Player, wanted: bool) -> None:
        """Say whether a guest who is here is to keep their name for a while after they go."""
        if wanted == (player in self._held_until) or player.account.is_member:
            return
        if not wanted:
            self._release(player)
        elif len(self._held_until) < MOST_NAMES_HELD:
            self._hold(player, since=self._runtime.calendar_time())
        self._record(player)

    def _record(self, player: Player) -> None:
        """A member's visit is stored too, for the host's list."""
        now, keeps_name = self._runtime.calendar_time(), player in self._held_until
        if keeps_name:
            self._held_until[player] = now + HOLD_SECONDS
        if not player.account.is_member:
            self._roster.store(player, is_history=False)
        self._journal.save(Visit(player.account.id, now, keeps_name))

    def _sweep(self) -> None:
        before = self._runtime.calendar_time() - CODE_SECONDS
        found = self._archive.expired_guests(before, _SWEPT_AT_ONCE)
        expired = [player_id for player_id in found if player_id not in self._roster.by_id]
        for player_id in expired:
            self._journal.save(Expired(player_id))
        there_are_more = expired and len(found) == _SWEPT_AT_ONCE
        pause = 1 if there_are_more else SWEEP_SECONDS
        self._deadlines.book(self, self._runtime.now() + pause, self._sweep)

    def _hold(self, player: Player, since: float) -> None:
        self._held_until[self._roster.hold(player.account.id)] = since + HOLD_SECONDS
        self._book(player)

    def _release(self, player: Player) -> None:
        del self._held_until[player]
        self._deadlines.cancel((self, player))
        self._roster.release(player)

    def _book(self, player: Player) -> None:
        left = min(self._held_until[player] - self._runtime.calendar_time(), RENEW_SECONDS)
        look = partial(self._look_at, player)
        self._deadlines.book((self, player), self._runtime.now() + max(left, 0.001), look)

    def _look_at(self, player: Player) -> None:
        if player.gone_since is None:
            self._record(player)
        if self._held_until[player] > self._runtime.calendar_time():
            self._book(player)
        else:
            self._release(player)
