"""Removes a person from all that the hub keeps.

Games and tournaments refer to players by id, so they stay whole. The account that they refer to is
emptied, and given a name such as `(erased-17)`, which nobody can take or sign in under.
"""

from dataclasses import dataclass
from typing import NamedTuple

from kaboard.core.archive import Archive
from kaboard.core.journal import Journal
from kaboard.core.people.accounts import Account, Traces, erased_name
from kaboard.core.people.complaints import Complaints
from kaboard.core.people.members import Members
from kaboard.core.people.names import as_name, name_key
from kaboard.core.people.roster import Player, Roster
from kaboard.core.people.sanctions import ON_A_NAME, Sanctions
from kaboard.core.promise import Task
from kaboard.core.runtime import Purged, Runtime
from kaboard.core.tables.index import TableIndex
from kaboard.protocol.errors import Refusal


class Erasure(NamedTuple):
    """The journal's entry that removes these traces from the database's rows."""

    traces: Traces


@dataclass
class Eraser:
    archive: Archive
    journal: Journal
    roster: Roster
    members: Members
    sanctions: Sanctions
    complaints: Complaints
    tables: TableIndex
    runtime: Runtime

    async def erase(self, name: str) -> Purged:
        """A name that only backups still hold is erased from those, so this can be repeated."""
        await self.journal.settled()
        traces = find_traces(self.archive, self.roster.spelling_of(name))
        # Whoever has one of the old names now is someone else.
        taken = {key for key in traces.keys if self.roster.is_held_by_another(key, traces.ids)}
        traces = traces._replace(keys=traces.keys - taken)
        players = [self.roster.hold(player_id) for player_id in traces.ids]
        try:
            await self._lock_out(players)
            await self._forget(players, traces)
        finally:
            for player in players:
                self.roster.release(player)
        purged = await self.runtime.purge(traces)
        if not (traces.ids or purged.copies or purged.problems):
            self.members.find(name)  # which refuses, and suggests a name
        return purged

    async def _lock_out(self, players: list[Player]) -> None:
        """From here on they count as guests, so no game gives them a new rating."""
        for player in players:
            account = player.account
            await self.roster.change(Account(account.id, account.name, account.kind, code_hash=""))
            if account.id in self.roster.here:
                self.roster.evictions.publish(player, "the host has erased your account")

    async def _forget(self, players: list[Player], traces: Traces) -> None:
        for key in traces.keys:
            await self.sanctions.lift(ON_A_NAME, key)
        self.complaints.forget(traces)
        ids = [player.account.id for player in players]
        renames = [Task(self.roster.rename(it, erased_name(it))) for it in ids]
        await self.journal.save(Erasure(traces))
        for rename in renames:
            await rename
        # As after a ban, nobody goes on waiting for them at a table or in a tournament.
        for name in (*traces.keys, *map(erased_name, ids)):
            self.sanctions.bans.publish(name)
        await self.journal.settled()
        self.tables.forget_finished()


def summary(name: str, purged: Purged) -> str:
    """What the host is told. It is raised if any file may still hold the name."""
    if purged.problems:
        raise Refusal("internal", " ".join(["the erasure is not complete.", *purged.problems]))
    copies = f"{purged.copies} {'copy' if purged.copies == 1 else 'copies'}"
    also = f", and from {copies} in the data folder" if purged.copies else ""
    elsewhere = "The name may still be in files that you saved, the arena's results and old logs."
    return f"{name} is erased from the hub{also}. {elsewhere}"


def find_traces(archive: Archive, name: str) -> Traces:
    return archive.traces(name_key(as_name(name)))
