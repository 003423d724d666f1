"""What may happen to a tournament. Each function gives the events that follow, or refuses."""

import math
from collections.abc import Mapping

from kaboard.core.people.names import name_key
from kaboard.core.tournaments import events, pairing
from kaboard.core.tournaments.events import Standby, TournamentEvent
from kaboard.core.tournaments.state import TournamentState
from kaboard.protocol.errors import Refusal

MAX_ENTRANTS = {"swiss": 500, "round_robin": 64, "rolling": 500}
MAX_GAMES = 5000
RESULTS = {"1-0": (1.0, 0.0), "0-1": (0.0, 1.0), "draw": (0.5, 0.5), "0-0": (0.0, 0.0)}

TOO_FEW = "fewer than two players were left"
NO_PAIRING = "no round was left without a repeat or a second bye"
TOO_LONG = f"it reached the limit of {MAX_GAMES:,} games"


def enter(tournament: TournamentState, newcomer: events.Entered) -> list[TournamentEvent]:
    """Someone who was in it before comes back to their own points, and byes."""
    check_not_over(tournament)
    for index, entrant in enumerate(tournament.entrants):
        is_computer = newcomer.player_id is None
        if entrant.player_id != newcomer.player_id or (
            is_computer and entrant.name != newcomer.name
        ):
            continue
        if entrant.status == "removed" and not is_computer:
            raise Refusal("not_allowed", "the organiser has removed you from this tournament")
        return [] if entrant.status == "in" else [events.Returned(index)]
    most = MAX_ENTRANTS[tournament.spec.format]
    if len(tournament.entrants) >= most:
        raise Refusal("limit", f"this tournament is full, with {most} players")
    return [newcomer]


def leave(tournament: TournamentState, entrant: int, status: Standby) -> list[TournamentEvent]:
    check_not_over(tournament)
    if tournament.entrants[entrant].status in (status, "removed"):
        return []
    return [events.Left(entrant, status)]


def start(tournament: TournamentState) -> list[TournamentEvent]:
    check_not_over(tournament)
    if tournament.status == "running":
        return []
    spec, size = tournament.spec, len(tournament.active)
    if size < 2 and spec.format != "rolling":
        raise Refusal("not_allowed", f"a tournament needs two players, and this one has {size}")
    rounds = (spec.rounds or usual_rounds(size)) if spec.format == "swiss" else None
    return [events.Started(rounds)]


def usual_rounds(size: int) -> int:
    """Enough to leave one player unbeaten, and three if the field allows it."""
    return min(max(3, math.ceil(math.log2(size))), size - 1 + size % 2)


def correct(tournament: TournamentState, table: int, result: str) -> list[TournamentEvent]:
    place = tournament.find_leg(table)
    if place is None:
        raise Refusal("not_found", f"table {table} is not one of this tournament's")
    if (points := RESULTS.get("".join(result.casefold().split()))) is None:
        raise Refusal("bad_request", "a result is 1-0, 0-1, draw or 0-0")
    leg = tournament.matches[place[0]].legs[place[1]]
    if leg.points is None:
        raise Refusal("not_allowed", f"the game at table {table} has no result yet")
    return [] if leg.points == points else [events.Corrected(table, points)]


def ending(tournament: TournamentState) -> events.Finished | None:
    """The end, if no more games are to be paired. It falls due once the last one is over."""
    if tournament.round == tournament.rounds or tournament.seconds_left == 0:
        return events.Finished("")
    if tournament.spec.format == "round_robin" and _all_have_met(tournament):
        return events.Finished("")
    games = (len(tournament.matches) + len(tournament.active) // 2) * (
        tournament.spec.games_per_match
    )
    return events.Finished(TOO_LONG) if games > MAX_GAMES else None


def _all_have_met(tournament: TournamentState) -> bool:
    active = set(tournament.active)
    met = sum(active.issuperset(match.pair) for match in tournament.matches)
    return 0 < met == math.comb(len(active), 2) and not tournament.someone_is_paused


def next_round(tournament: TournamentState) -> events.Paired | events.Finished:
    """What follows a finished round of a Swiss or a round robin. It may be slow."""
    if end := ending(tournament):
        return end
    if len(tournament.active) < 2:
        return events.Finished(TOO_FEW)
    if tournament.spec.format == "swiss":
        return pairing.pair_swiss(tournament) or events.Finished(NO_PAIRING)
    return pairing.pair_round_robin(tournament) or events.Finished("")


def next_games(tournament: TournamentState, waited: Mapping[int, float]) -> events.Paired | None:
    """The same for a rolling tournament, at any moment."""
    return None if ending(tournament) else pairing.pair_rolling(tournament, waited)


def entrant_named(tournament: TournamentState, name: str) -> int:
    for index, entrant in reversed([*enumerate(tournament.entrants)]):
        if name_key(entrant.name) == name_key(name):
            return index
    raise Refusal("not_found", f"nobody called {name!r:.40} is in this tournament")


def check_not_over(tournament: TournamentState) -> None:
    if tournament.status == "over":
        raise Refusal("not_allowed", f"tournament {tournament.spec.number} is over")
