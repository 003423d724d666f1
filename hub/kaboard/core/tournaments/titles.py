"""Takes down the titles that a player wrote, when the host mutes, bans or renames them."""

from kaboard.core.archive import Archive
from kaboard.core.people.roster import Roster
from kaboard.core.people.sanctions import Sanctions
from kaboard.core.promise import in_background
from kaboard.core.tournaments.tournament import Tournaments


class Titles:
    def __init__(
        self, archive: Archive, roster: Roster, sanctions: Sanctions, tournaments: Tournaments
    ) -> None:
        self._archive = archive
        self._roster = roster
        self._sanctions = sanctions
        self._tournaments = tournaments
        roster.renames.subscribe(lambda player, _: in_background(self._drop(player.account.id)))
        sanctions.bans.subscribe(lambda _: in_background(self._drop()))
        sanctions.mutes.subscribe(lambda _: in_background(self._drop()))
        in_background(self._drop())  # the hub may have stopped just after a ban or a mute

    async def _drop(self, renamed: int | None = None) -> None:
        """Take down the titles by all who are muted or banned, and by the `renamed` player."""

        def is_unwanted(author: int | None) -> bool:
            if author is None:
                return False
            name, applies = self._roster.account(author).name, self._sanctions.applies
            return author == renamed or applies("mute", name) or applies("ban", name)

        found = self._tournaments.in_memory()  # an erasure has cleaned only the archive
        for spec in self._archive.tournaments.specs(finished=True):
            if is_unwanted(spec.titled_by) and (past := await self._tournaments.find(spec.number)):
                found.append(past)
        for tournament in found:
            if is_unwanted(tournament.pending.spec.titled_by):
                self._tournaments.retitle(tournament, "")
