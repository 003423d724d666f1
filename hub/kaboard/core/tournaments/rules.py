"""What may happen to a tournament. Each function gives the events that follow, or refuses."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, get_args

from kaboard.core.people.names import as_name, name_key
from kaboard.core.tables.terms import Terms
from kaboard.core.tournaments import events, pairing
from kaboard.core.tournaments.events import Format, InactiveStatus, TournamentEvent, TournamentSpec
from kaboard.core.tournaments.state import Identity, TournamentState
from kaboard.protocol.errors import Refusal
from kaboard.records.text import plain
from kaboard.registry import Registry

CLOCK = "5+5"
MINUTES = 30
PAUSE_SECONDS = {"swiss": 10, "round_robin": 10, "rolling": 3, "ladder": None}
MAX_ENTRANTS = {"swiss": 500, "round_robin": 64, "rolling": 500, "ladder": 500}
MAX_GAMES = 5000
MAX_ROUNDS = 100
MAX_MINUTES = 24 * 60
MAX_PAUSE_SECONDS = 3600
MAX_TITLE_LENGTH = 80
LADDER_MATCHES_KEPT = 250
RESULTS = {"1-0": (1.0, 0.0), "0-1": (0.0, 1.0), "draw": (0.5, 0.5), "0-0": (0.0, 0.0)}


class Plan(NamedTuple):
    """What an organiser asks for. None leaves a choice to the defaults."""

    format: str
    title: str | None = None
    rounds: int | None = None
    minutes: float | None = None
    games_per_match: int | None = None
    pause_seconds: float | None = None


def checked_spec(plan: Plan, terms: Terms, organiser_id: int | None, now: float) -> TournamentSpec:
    """The spec's number is 0 until `Tournaments.add` gives it one."""
    format, title = _format(plan.format), checked_title(plan.title or "")
    usual_games = 2 if format == "ladder" else 1
    games = usual_games if plan.games_per_match is None else plan.games_per_match
    pause = PAUSE_SECONDS[format] if plan.pause_seconds is None else plan.pause_seconds
    _require(games in (1, 2), "games_per_match is 1 or 2")
    _require(games >= usual_games, "a ladder plays two games a match, with the seats swapped")
    _require(0 <= (pause or 0) <= MAX_PAUSE_SECONDS, f"pause_seconds is 0 to {MAX_PAUSE_SECONDS}")
    if plan.rounds is not None:
        _require(format == "swiss", "only a Swiss has a set number of rounds")
        _require(1 <= plan.rounds <= MAX_ROUNDS, f"rounds is 1 to {MAX_ROUNDS}")
    if plan.minutes is not None:
        _require(format == "rolling", "only a rolling tournament lasts for set minutes")
        _require(0 < plan.minutes <= MAX_MINUTES, f"minutes is above 0, and up to {MAX_MINUTES}")
    return TournamentSpec(
        number=0,
        title=title,
        titled_by=organiser_id if title else None,
        game=terms.game,
        options=terms.options,
        clock=str(terms.clock or CLOCK),
        format=format,
        rounds=plan.rounds,
        minutes=(plan.minutes or MINUTES) if format == "rolling" else None,
        games_per_match=games,
        pause_seconds=pause,
        organiser_id=organiser_id,
        opened_at=now,
    )


def checked_title(typed: str) -> str:
    title = " ".join(plain(typed).split())
    _require(len(title) <= MAX_TITLE_LENGTH, f"a title has up to {MAX_TITLE_LENGTH} characters")
    return title


def title_of(spec: TournamentSpec, registry: Registry) -> str:
    game = registry.games.get(spec.game)
    kind = "ladder" if spec.format == "ladder" else "tournament"
    return spec.title or f"{game.title if game else spec.game} {kind}"


def _format(typed: str) -> Format:
    formats: tuple[Format, ...] = get_args(Format)
    for format in formats:
        if format == re.sub("[ -]", "_", typed.strip().casefold()):
            return format
    raise Refusal("bad_request", f"format is one of {', '.join(formats)}")


def _require(holds: bool, rule: str) -> None:
    if not holds:
        raise Refusal("bad_request", rule)


def enter(tournament: TournamentState, newcomer: events.Entered) -> list[TournamentEvent]:
    """Someone who was in it before comes back to their own points, and byes."""
    check_not_over(tournament)
    for index, entrant in enumerate(tournament.entrants):
        if (entrant.player_id, entrant.level) == newcomer:
            if entrant.status == "removed" and entrant.player_id is not None:
                raise Refusal("not_allowed", "the organiser has removed you from this tournament")
            return [] if entrant.status == "in" else [events.Returned(index)]
    most = MAX_ENTRANTS[tournament.spec.format]
    if len(tournament.entrants) >= most:
        raise Refusal("limit", f"this tournament is full, with {most} players")
    return [newcomer]


def leave(
    tournament: TournamentState, entrant: int, status: InactiveStatus
) -> list[TournamentEvent]:
    check_not_over(tournament)
    if tournament.entrants[entrant].status in (status, "removed"):
        return []
    return [events.Left(entrant, status)]


def restore(tournament: TournamentState, entrant: int) -> list[TournamentEvent]:
    """Undo a removal, or pair a no-show again. Someone who withdrew decides for themselves."""
    check_not_over(tournament)
    status = tournament.entrants[entrant].status
    if status == "withdrawn":
        raise Refusal("not_allowed", "that player has withdrawn, and can enter again themselves")
    return [] if status == "in" else [events.Returned(entrant)]


def start(tournament: TournamentState, seeding: Sequence[int] = ()) -> list[TournamentEvent]:
    check_not_over(tournament)
    if tournament.status == "running":
        return []
    spec, size = tournament.spec, len(tournament.active)
    if size < 2 and tournament.has_rounds:
        raise Refusal("not_allowed", f"a tournament needs two players, and this one has {size}")
    rounds = (spec.rounds or usual_rounds(size)) if spec.format == "swiss" else None
    return [events.Started(rounds, tuple(seeding))]


def usual_rounds(size: int) -> int:
    """Enough to leave one player unbeaten, and three if there are enough players."""
    return min(max(3, math.ceil(math.log2(size))), size - 1 + size % 2)


def expected_rounds(tournament: TournamentState) -> int | None:
    """How many rounds there will be in all. A round robin's changes as people come and go."""
    if tournament.spec.format != "round_robin":
        return tournament.rounds or tournament.spec.rounds
    active = set(tournament.active)
    if tournament.status == "over" or len(active) < 2:
        return tournament.round or None
    met = Counter(i for it in tournament.matches if active.issuperset(it.pair) for i in it.pair)
    left = [len(active) - 1 - met[entrant] for entrant in active]
    return tournament.round + max(*left, math.ceil(sum(left) / 2 / (len(active) // 2)))


def correct(tournament: TournamentState, table: int, result: str) -> list[TournamentEvent]:
    if tournament.spec.format == "ladder":
        raise Refusal("not_allowed", "a ladder's results stand, since its ratings build on them")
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
    spec = tournament.spec
    if spec.format == "ladder":
        return None
    if tournament.round == tournament.rounds or tournament.seconds_left == 0:
        return events.Finished("completed")
    if spec.format == "round_robin" and _all_have_met(tournament):
        return events.Finished("completed")
    matches = len(tournament.matches) + len(tournament.active) // 2
    return events.Finished("too_long") if matches * spec.games_per_match > MAX_GAMES else None


def _all_have_met(tournament: TournamentState) -> bool:
    active = set(tournament.active)
    met = sum(active.issuperset(match.pair) for match in tournament.matches)
    return 0 < met == math.comb(len(active), 2) and not tournament.someone_is_paused


def next_round(tournament: TournamentState) -> events.Paired | events.Finished:
    """What follows a finished round of a Swiss or a round robin. It may be slow."""
    if end := ending(tournament):
        return end
    if len(tournament.active) < 2:
        return events.Finished("too_few")
    if tournament.spec.format == "swiss":
        return pairing.pair_swiss(tournament) or events.Finished("no_pairing")
    return pairing.pair_round_robin(tournament) or events.Finished("completed")


def forget_old_matches(ladder: TournamentState) -> list[TournamentEvent]:
    """Keep a ladder's log short, so that it opens as fast after a term as after a day."""
    if len(ladder.matches) - len(ladder.unfinished) < 2 * LADDER_MATCHES_KEPT:
        return []
    return [ladder.checkpoint(LADDER_MATCHES_KEPT)]


def entrant_named(identities: Sequence[Identity], name: str) -> int:
    key = name_key(as_name(name))
    for index, identity in reversed([*enumerate(identities)]):
        if name_key(identity.name) == key:
            return index
    raise Refusal("not_found", f"nobody called {name!r:.40} is in this tournament")


def check_not_over(tournament: TournamentState) -> None:
    if tournament.status == "over":
        raise Refusal("not_allowed", f"tournament {tournament.spec.number} is over")
