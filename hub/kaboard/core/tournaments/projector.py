"""Which tournament the projector shows: the host's choice, or else the likeliest."""

from collections.abc import Sequence
from typing import NamedTuple

from kaboard.core.journal import Journal
from kaboard.core.runtime import Runtime
from kaboard.core.signals import Signal
from kaboard.core.tournaments.events import ProjectorChoice
from kaboard.core.tournaments.tournament import Tournament, Tournaments

PODIUM_SECONDS = 15 * 60
_IDLE_SECONDS = 12 * 3600
"""A tournament that has lain still for this long is from another evening."""


class ProjectorSet(NamedTuple):
    choice: ProjectorChoice


class Projector:
    def __init__(
        self, choice: ProjectorChoice, tournaments: Tournaments, journal: Journal, runtime: Runtime
    ) -> None:
        self.changes: Signal[()] = Signal()
        self._choice = choice
        self._tournaments = tournaments
        self._journal = journal
        self._runtime = runtime

    async def choose(self, choice: ProjectorChoice) -> None:
        if isinstance(choice, int):
            await self._tournaments.fetch(choice)
        await self._journal.save(ProjectorSet(choice))
        self._choice = choice
        self.changes.publish()

    async def showing(self) -> tuple[ProjectorChoice, Tournament | None]:
        """The host's choice, and what comes of it. A deleted tournament is no longer chosen."""
        choice = self._choice
        if choice == "games":
            return choice, None
        if isinstance(choice, int) and (chosen := await self._tournaments.find(choice)):
            return choice, chosen
        return "auto", self._likeliest(await self._tournaments.listed())

    def _likeliest(self, listed: Sequence[Tournament]) -> Tournament | None:
        now = self._runtime.calendar_time()

        def is_fresh(tournament: Tournament) -> bool:
            state, age = tournament.committed, now - tournament.changed_at
            if state.status == "over":
                return state.round > 0 and age < PODIUM_SECONDS
            return age < _IDLE_SECONDS

        return max(filter(is_fresh, listed), key=_priority, default=None)


def _priority(tournament: Tournament) -> tuple[int, ...]:
    """The host's come before the players', and a player's new one never displaces a podium."""
    state, spec = tournament.committed, tournament.spec
    is_hosts = spec.organiser_id is None
    return (
        spec.format != "ladder",  # which would otherwise hide every other for a whole term
        is_hosts,
        state.status != ("over" if is_hosts else "open"),
        len(state.active),
        spec.number,
    )
