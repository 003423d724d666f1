"""What the games of one variant show. These classes are also the shape of `--json`."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, median_low
from typing import Any

from kaboard import CHANCE, Game, Result
from kaboard.api.game import seat_count
from kaboard.api.places import places
from kaboard.records.tally import Readings, Tally, is_running_total, tally
from kaboard_lab.arena.job import GameJob, Outcome
from kaboard_lab.arena.standings import winner_of
from kaboard_lab.study.design import Design
from kaboard_lab.study.estimates import Estimate, explained, mean, share
from kaboard_lab.study.fairness import Teams, credit, is_fair, side_shares
from kaboard_lab.study.variants import Variant

MAX_ENDINGS = 8
POINTS_ON_A_CURVE = 60


@dataclass(frozen=True)
class Length:
    moves: Estimate
    """The players' moves in a game, without chance's."""
    turns: Estimate
    shortest: int
    median: int
    longest: int
    branching: Estimate
    """The mean number of legal moves."""
    still_going: list[tuple[int, float]]
    """The share of games that are longer than so many moves."""
    branching_by_move: list[tuple[int, float]]


@dataclass(frozen=True)
class Rung:
    stronger: str
    weaker: str
    wins: int
    draws: int
    losses: int
    share: Estimate | None
    """The stronger level's share of the decided games."""


@dataclass(frozen=True)
class StartResult:
    moves: tuple[str, ...]
    games: int
    score: Estimate
    """Seat 0's wins, with its part of draws and shared wins, as a share of the games."""


@dataclass(frozen=True)
class Starts:
    kind: str
    """`deal` or `first move`."""
    explained: Estimate | None
    results: list[StartResult]
    """The best for seat 0 first."""


@dataclass(frozen=True)
class Count:
    per_game: Estimate
    games_with_any: Estimate
    is_running_total: bool
    """If so, a game's count is its last value, and not the sum of them all."""


@dataclass(frozen=True)
class MoveKind:
    played: int
    legal: int
    """At how many moves a player could have picked one."""
    share: float
    """Of all the players' moves."""


@dataclass(frozen=True)
class Findings:
    label: str
    options: dict[str, Any]
    teams: list[list[int]]
    games: int
    distinct_games: int
    wins: list[int]
    fair: bool | None
    """None if the games can't tell."""
    draws: int
    """A cooperative or solo game has none: there, a game that nobody wins is lost."""
    win_shares: list[Estimate]
    draw_share: Estimate
    sides: list[Estimate]
    """Each team's share of the decided games, with shared wins split. Empty if there were none."""
    first_seat: Estimate | None
    """The same for seat 0's team."""
    scores: list[Estimate]
    """The mean points by seat, in a game that has them."""
    places: list[Estimate]
    endings: dict[str, Estimate]
    length: Length
    skill: list[Rung]
    starts: Starts | None
    counters: dict[str, Count]
    move_kinds: dict[str, MoveKind]
    """The most played first."""


def find_in_play(game: Game, design: Design, outcomes: Mapping[str, Outcome]) -> Findings:
    """From the computer's games. `outcomes` are by their jobs' seeds."""
    start = game.setup(design.variant.options)
    games = [
        tally(start, one.moves, Result(tuple(one.winners), one.text, tuple(one.scores)))
        for one in (outcomes[job.seed] for job in design.self_play)
    ]
    findings, dealt = find(game, design.variant, games), start.to_move == CHANCE
    return replace(
        findings,
        skill=[_rung(*names, jobs, outcomes) for names, jobs in design.skill.items()],
        starts=_starts(design, outcomes, dealt, findings.teams) if design.starts else None,
    )


def find(game: Game, variant: Variant, games: Sequence[Tally]) -> Findings:
    """All that any finished games show, whoever played them."""
    options, results = variant.options, [one.result for one in games]
    teams = [list(team) for team in game.teams(options)]
    seats = seat_count(game, options)
    wins = [sum(seat in one.winners for one in results) for seat in range(seats)]
    draws = sum(not one.winners for one in results) if len(teams) > 1 else 0
    winners = [one.winners for one in results]
    sides = side_shares(teams, winners)
    own_side = next(side for side, team in enumerate(teams) if 0 in team)
    ranks = [places(one.winners, one.scores, seats) for one in results]
    return Findings(
        label=variant.label,
        options=options,
        teams=teams,
        games=len(games),
        distinct_games=len({tuple(one.moves) for one in games}),
        wins=wins,
        fair=is_fair(teams, winners),
        draws=draws,
        win_shares=[share(count, len(games)) for count in wins],
        draw_share=share(draws, len(games)),
        sides=sides,
        first_seat=sides[own_side] if sides else None,
        scores=[*map(mean, zip(*(one.scores for one in results if one.scores), strict=True))],
        places=[*map(mean, zip(*ranks, strict=True))],
        endings=_endings(results),
        length=_length(games),
        skill=[],
        starts=None,
        counters=_counters(games),
        move_kinds=_move_kinds(games),
    )


def _of_decided(wins: int, decided: int) -> Estimate | None:
    return share(wins, decided) if decided else None


def _endings(games: Sequence[Result]) -> dict[str, Estimate]:
    texts = Counter(one.text for one in games)
    if len(texts) > MAX_ENDINGS:  # probably scores, as in "Won by 7 points to 3."
        texts = Counter(re.sub("[0-9]+", "N", one.text) for one in games)
    counts = Counter(dict(texts.most_common(MAX_ENDINGS)))
    counts += Counter({"Some other way.": len(games) - counts.total()})
    return {text: share(count, len(games)) for text, count in counts.items()}


def _length(games: Sequence[Tally]) -> Length:
    lengths = sorted(len(one.branching) for one in games)
    # An even step averages over both players' moves, which would otherwise make a zigzag.
    step = 2 * max(1, math.ceil(lengths[-1] / POINTS_ON_A_CURVE / 2))
    # Past this move, the mean branching would rest on under a tenth of the games.
    long_game = lengths[len(lengths) * 9 // 10]
    return Length(
        moves=mean(lengths),
        turns=mean([one.turns for one in games]),
        shortest=lengths[0],
        median=median_low(lengths),
        longest=lengths[-1],
        branching=mean([fmean(one.branching or [0]) for one in games]),
        still_going=[
            (move, fmean(length > move for length in lengths))
            for move in range(0, lengths[-1] + step, step)
        ],
        branching_by_move=[
            (move + 1, fmean(n for one in games for n in one.branching[move : move + step]))
            for move in range(0, long_game, step)
        ],
    )


def _rung(
    stronger: str, weaker: str, jobs: Sequence[GameJob], outcomes: Mapping[str, Outcome]
) -> Rung:
    winners = Counter(winner_of(job, outcomes[job.seed]) for job in jobs)
    wins, losses = winners[stronger], winners[weaker]
    return Rung(stronger, weaker, wins, winners[None], losses, _of_decided(wins, wins + losses))


def _starts(design: Design, outcomes: Mapping[str, Outcome], dealt: bool, teams: Teams) -> Starts:
    scores = {
        start: [_first_seat_score(teams, outcomes[job.seed]) for job in jobs]
        for start, jobs in design.starts.items()
    }
    results = [StartResult(start, len(s), share(sum(s), len(s))) for start, s in scores.items()]
    results.sort(key=lambda result: -result.score.value)
    return Starts("deal" if dealt else "first move", explained(list(scores.values())), results)


def _first_seat_score(teams: Teams, outcome: Outcome) -> float:
    if len(teams) == 1:
        return float(bool(outcome.winners))
    return credit(sorted(teams, key=min), outcome.winners)[0]


def _counters(games: Sequence[Tally]) -> dict[str, Count]:
    counters = {}
    for name in dict.fromkeys(name for one in games for name in one.counters):
        readings = [one.counters.get(name, Readings()) for one in games]
        is_total = is_running_total(readings)
        values = [one.last if is_total else one.total for one in readings]
        counters[name] = Count(mean(values), share(sum(map(bool, values)), len(games)), is_total)
    return counters


def _move_kinds(games: Sequence[Tally]) -> dict[str, MoveKind]:
    played, offered = Counter[str](), Counter[str]()
    for one in games:
        played.update(one.played)
        offered.update(one.offered)
    moves = sum(len(one.branching) for one in games)
    kinds = sorted(offered, key=lambda kind: (-played[kind], kind))
    return {kind: MoveKind(played[kind], offered[kind], played[kind] / moves) for kind in kinds}
