"""Points, tie-breaks and ranks.

Buchholz and Sonneborn-Berger treat a Swiss's unplayed games as FIDE's rules of 2026 do, with each
game of a match counted as a round of its own.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal, NamedTuple

from kaboard.core.tournaments.state import TournamentState

DIRECT, BUCHHOLZ, SONNEBORN_BERGER = "direct encounter", "Buchholz", "Sonneborn-Berger"
_MEANINGS = {
    DIRECT: "Points won against the others on the same score, if all of them have met.",
    BUCHHOLZ: "The opponents' scores, added up. It is higher after stronger opponents.",
    SONNEBORN_BERGER: "The scores of the opponents beaten, and half of those drawn with.",
}
_DIRECT_AGAIN = "The same again, among those who are still level."
UNPLAYED_RULE = (
    "A game that wasn't played counts as one against an imaginary opponent who has the player's "
    "own score. After a forfeit, that score is at most the real opponent's. After a bye or a "
    "missed round, it is at most what drawing every game would give. If an opponent has left "
    "early, the games that they missed count as draws."
)


class Encounter(NamedTuple):
    """What came of one game for one entrant, or of a game that they didn't get."""

    round: int
    how: Literal["played", "forfeit", "bye", "missed"]
    opponent: int | None
    points: float


class Standing(NamedTuple):
    entrant: int
    rank: int
    points: float
    tie_breaks: dict[str, float]
    """In the order applied."""
    games: int


Addend = tuple[Encounter, float]
"""What an encounter adds to a tie-break."""


class Scores:
    """The crosstable of a tournament as it stands."""

    def __init__(self, tournament: TournamentState) -> None:
        self._tournament = tournament
        self._is_swiss = tournament.spec.format == "swiss"
        self._encounters = _encounters(tournament)
        self.points = [
            sum((it.points for it in encounters), 0.0) for encounters in self._encounters
        ]
        self._worth = [self._worth_to_opponents(i) for i in range(len(self.points))]
        # One who left before they were ever paired has no place in the standings.
        seen = {*tournament.busy, *tournament.active}
        self._listed = [
            i
            for i, encounters in enumerate(self._encounters)
            if i in seen or any(encounter.how != "missed" for encounter in encounters)
        ]
        self._rivals: dict[str, dict[int, set[int]]] = {}
        """For each time that direct encounter is applied, whom each entrant is compared with."""
        self._apply_direct_encounter()

    @property
    def tie_breaks(self) -> tuple[str, ...]:
        if self._tournament.spec.format == "round_robin":  # where all have the same opponents
            return *self._rivals, SONNEBORN_BERGER
        return *self._rivals, BUCHHOLZ, SONNEBORN_BERGER

    def standings(self) -> list[Standing]:
        """Best first. Those who can't be told apart share a rank, in order of entry."""
        keys = {
            i: (self.points[i], *(self._total(i, name) for name in self.tie_breaks))
            for i in self._listed
        }
        rows: list[Standing] = []
        for place, i in enumerate(sorted(keys, key=keys.__getitem__, reverse=True), start=1):
            rank = rows[-1].rank if rows and keys[rows[-1].entrant] == keys[i] else place
            values = dict(zip(self.tie_breaks, keys[i][1:], strict=True))
            games = sum(encounter.opponent is not None for encounter in self._encounters[i])
            rows.append(Standing(i, rank, self.points[i], values, games))
        return rows

    def terms(self, entrant: int, tie_break: str) -> list[Addend]:
        """The sum behind a tie-break."""
        encounters = self._encounters[entrant]
        if tie_break in self._rivals:
            rivals = self._rivals[tie_break].get(entrant, ())
            return [(it, it.points) for it in self._meetings(entrant) if it.opponent in rivals]
        counted = encounters if self._is_swiss else self._meetings(entrant)
        if tie_break == BUCHHOLZ:
            return [(it, self._opposition(entrant, it)) for it in counted]
        return [(it, self._opposition(entrant, it) * it.points) for it in counted]

    def _total(self, entrant: int, tie_break: str) -> float:
        return sum((value for _, value in self.terms(entrant, tie_break)), 0.0)

    def _meetings(self, entrant: int) -> Iterable[Encounter]:
        counted = ("played",) if self._is_swiss else ("played", "forfeit")
        return (encounter for encounter in self._encounters[entrant] if encounter.how in counted)

    def _opposition(self, entrant: int, encounter: Encounter) -> float:
        if encounter.opponent is None:
            all_drawn = self._tournament.round * self._tournament.spec.games_per_match / 2
            return min(self.points[entrant], all_drawn)
        if encounter.how == "forfeit" and self._is_swiss:
            return min(self.points[entrant], self._worth[encounter.opponent])
        return self._worth[encounter.opponent]

    def _worth_to_opponents(self, entrant: int) -> float:
        worth = self.points[entrant]
        if self._is_swiss and entrant not in self._tournament.busy:
            for encounter in reversed(self._encounters[entrant]):
                if encounter.how == "played" or encounter.points:
                    break
                worth += 0.5 if encounter.how == "missed" else 0
        return worth

    def _apply_direct_encounter(self) -> None:
        """Apply it to those on one score, and again to any still level, while that helps."""
        name, groups = DIRECT, _ties(self._listed, self.points.__getitem__)
        while True:
            groups = [group for group in groups if self._all_have_met(group)]
            self._rivals[name] = {entrant: group for group in groups for entrant in group}
            total = partial(self._total, tie_break=name)
            still_level = [part for group in groups for part in _ties(group, total)]
            if still_level == groups:
                if name != DIRECT:
                    del self._rivals[name]
                return
            name, groups = f"{DIRECT} {len(self._rivals) + 1}", still_level

    def _all_have_met(self, group: set[int]) -> bool:
        return all(group <= {i, *(it.opponent for it in self._meetings(i))} for i in group)


def meaning(tie_break: str) -> str:
    return _MEANINGS.get(tie_break, _DIRECT_AGAIN)


def ladder_order(ladder: TournamentState) -> list[int]:
    """The entrants by rating, best first. Those who haven't played come last."""
    records = [entrant.record for entrant in ladder.entrants]
    return sorted(range(len(records)), key=lambda i: (not records[i].games, -records[i].mu))


def standings(tournament: TournamentState) -> list[Standing]:
    if tournament.spec.format != "ladder":
        return Scores(tournament).standings()
    return [
        Standing(i, rank, record.points, {}, record.games)
        for rank, i in enumerate(ladder_order(tournament), start=1)
        for record in [tournament.entrants[i].record]
    ]


def _ties(entrants: Iterable[int], score: Callable[[int], float]) -> list[set[int]]:
    """The groups of two or more who have the same score."""
    groups: dict[float, set[int]] = defaultdict(set)
    for entrant in entrants:
        groups[score(entrant)].add(entrant)
    return [group for group in groups.values() if len(group) > 1]


def _encounters(tournament: TournamentState) -> list[list[Encounter]]:
    """By entrant, in order of rounds."""
    games = tournament.spec.games_per_match
    encounters: list[list[Encounter]] = [[] for _ in tournament.entrants]
    rounds_in: list[set[int]] = [set() for _ in tournament.entrants]
    for match in tournament.matches:
        for entrant in match.pair:
            rounds_in[entrant].add(match.round)
        for _, (first, second), points, played, _ in match.legs:
            if points is not None:
                how: Literal["played", "forfeit"] = "played" if played else "forfeit"
                encounters[first].append(Encounter(match.round, how, second, points[0]))
                encounters[second].append(Encounter(match.round, how, first, points[1]))
    for number, entrant in tournament.byes:
        rounds_in[entrant].add(number)
        encounters[entrant] += [Encounter(number, "bye", None, tournament.bye_points)] * games
    if tournament.spec.format == "swiss":
        for own, rounds in zip(encounters, rounds_in, strict=True):
            missed = (number for number in range(1, tournament.round + 1) if number not in rounds)
            own += [Encounter(number, "missed", None, 0.0) for number in missed] * games
            own.sort(key=lambda encounter: encounter.round)
    return encounters
