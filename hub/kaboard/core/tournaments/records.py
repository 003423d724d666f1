"""What a tournament adds to the record of one of its games: the event, the round, a correction."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from kaboard.api import Result
from kaboard.core.archive import Archive
from kaboard.core.tables.events import TableSpec
from kaboard.core.tournaments.events import Points
from kaboard.core.tournaments.rules import title_of
from kaboard.core.tournaments.state import TournamentState
from kaboard.core.tournaments.tournament import Tournaments
from kaboard.records.record import ADJUDICATION, result_header
from kaboard.registry import Registry


class TournamentGame(NamedTuple):
    event: str = ""
    round: int | None = None
    correction: Points | None = None

    @property
    def corrected_result(self) -> Result | None:
        if self.correction is None:
            return None
        score = "-".join(f"{points:g}" for points in self.correction)
        winners = tuple(seat for seat, points in enumerate(self.correction) if points == 1)
        return Result(winners, f"The result was corrected to {score}.")

    @property
    def headers(self) -> dict[str, str]:
        """They take the place of the table's own."""
        headers = {"event": self.event, "round": str(self.round or "")}
        if (result := self.corrected_result) is not None:
            # With no points for either player, an empty list of winners would pass for a draw.
            counts = any(self.correction or ())
            stated = result_header(ADJUDICATION, result)
            headers["result"] = stated if counts else f"{ADJUDICATION} {result.text}"
        return headers


async def tournament_game(
    table: TableSpec, tournaments: Tournaments, registry: Registry
) -> TournamentGame:
    number = table.terms.tournament
    found = None if number is None else await tournaments.find(number)
    return _game_in(found.committed if found else None, table.number, registry)


def stored_games(archive: Archive, registry: Registry) -> Callable[[TableSpec], TournamentGame]:
    """The same for a program that reads the database, with no hub running."""

    @cache
    def state_of(number: int | None) -> TournamentState | None:
        stored = None if number is None else archive.tournaments.find(number)
        return TournamentState(stored.spec).after(*stored.events) if stored else None

    return lambda table: _game_in(state_of(table.terms.tournament), table.number, registry)


def _game_in(state: TournamentState | None, table: int, registry: Registry) -> TournamentGame:
    if state is None:
        return TournamentGame()
    event = title_of(state.spec, registry)
    if state.spec.format == "ladder" or (place := state.find_leg(table)) is None:
        return TournamentGame(event)
    match = state.matches[place[0]]
    leg = match.legs[place[1]]
    return TournamentGame(event, match.round, leg.points if leg.corrected else None)
