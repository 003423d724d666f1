"""Points, tie-breaks and ranks.

Buchholz and Sonneborn-Berger treat a Swiss's unplayed games as FIDE's rules of 2026 do, with each
game of a match counted as a round of its own.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

from kaboard.core.tournaments.state import TournamentState

DIRECT, BUCHHOLZ, SONNEBORN_BERGER = "direct encounter", "Buchholz", "Sonneborn-Berger"
MEANINGS = {
    DIRECT: "Points won against the others on the same score, if all of them have met.",
    BUCHHOLZ: "The opponents' scores, added up. It is higher after stronger opponents.",
    SONNEBORN_BERGER: "The scores of the opponents beaten, and half of those drawn with.",
}
UNPLAYED_RULE = (
    "A game that wasn't played counts as one against someone with the player's own score, but no "
    "more than the opponent's after a forfeit, or else than drawing every game would give. For "
    "their opponents, someone who has left draws the remaining games."
)


class Outing(NamedTuple):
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


Term = tuple[Outing, float]
"""What an outing adds to a tie-break."""


class Scores:
    """The crosstable of a tournament as it stands."""

    def __init__(self, tournament: TournamentState) -> None:
        self._tournament = tournament
        self._is_swiss = tournament.spec.format == "swiss"
        self._outings = _outings(tournament)
        self.points = [sum((o.points for o in outings), 0.0) for outings in self._outings]
        self._worth = [self._worth_to_opponents(i) for i in range(len(self.points))]
        # One who left before they were ever paired has no place in the standings.
        seen = {*tournament.busy, *tournament.active}
        self._listed = [
            i
            for i, outings in enumerate(self._outings)
            if i in seen or any(outing.how != "missed" for outing in outings)
        ]
        self._peers = self._tied_and_all_met()

    @property
    def tie_breaks(self) -> tuple[str, ...]:
        if self._tournament.spec.format == "round_robin":  # where all have the same opponents
            return DIRECT, SONNEBORN_BERGER
        return DIRECT, BUCHHOLZ, SONNEBORN_BERGER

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
            games = sum(outing.opponent is not None for outing in self._outings[i])
            rows.append(Standing(i, rank, self.points[i], values, games))
        return rows

    def terms(self, entrant: int, tie_break: str) -> list[Term]:
        """The sum behind a tie-break."""
        outings = self._outings[entrant]
        if tie_break == DIRECT:
            peers = self._peers.get(entrant, ())
            return [(o, o.points) for o in self._meetings(entrant) if o.opponent in peers]
        counted = outings if self._is_swiss else self._meetings(entrant)
        if tie_break == BUCHHOLZ:
            return [(o, self._opposition(entrant, o)) for o in counted]
        return [(o, self._opposition(entrant, o) * o.points) for o in counted]

    def _total(self, entrant: int, tie_break: str) -> float:
        return sum((value for _, value in self.terms(entrant, tie_break)), 0.0)

    def _meetings(self, entrant: int) -> Iterable[Outing]:
        counted = ("played",) if self._is_swiss else ("played", "forfeit")
        return (outing for outing in self._outings[entrant] if outing.how in counted)

    def _opposition(self, entrant: int, outing: Outing) -> float:
        if outing.opponent is None:
            all_drawn = self._tournament.round * self._tournament.spec.games_per_match / 2
            return min(self.points[entrant], all_drawn)
        if outing.how == "forfeit" and self._is_swiss:
            return min(self.points[entrant], self._worth[outing.opponent])
        return self._worth[outing.opponent]

    def _worth_to_opponents(self, entrant: int) -> float:
        worth = self.points[entrant]
        if self._is_swiss and entrant not in self._tournament.busy:
            for outing in reversed(self._outings[entrant]):
                if outing.how == "played" or outing.points:
                    break
                worth += 0.5 if outing.how == "missed" else 0
        return worth

    def _tied_and_all_met(self) -> dict[int, set[int]]:
        """By entrant, those on the same score, where each of them has met every other."""
        groups: dict[float, set[int]] = defaultdict(set)
        for entrant in self._listed:
            groups[self.points[entrant]].add(entrant)
        return {
            entrant: group
            for group in groups.values()
            if all(group <= {i, *(o.opponent for o in self._meetings(i))} for i in group)
            for entrant in group
        }


def _outings(tournament: TournamentState) -> list[list[Outing]]:
    """By entrant, in order of rounds."""
    games = tournament.spec.games_per_match
    outings: list[list[Outing]] = [[] for _ in tournament.entrants]
    rounds_in: list[set[int]] = [set() for _ in tournament.entrants]
    for match in tournament.matches:
        for entrant in match.pair:
            rounds_in[entrant].add(match.round)
        for _, (first, second), points, played, _ in match.legs:
            if points is not None:
                how: Literal["played", "forfeit"] = "played" if played else "forfeit"
                outings[first].append(Outing(match.round, how, second, points[0]))
                outings[second].append(Outing(match.round, how, first, points[1]))
    for number, entrant in tournament.byes:
        rounds_in[entrant].add(number)
        outings[entrant] += [Outing(number, "bye", None, tournament.bye_points)] * games
    if tournament.spec.format == "swiss":
        for own, rounds in zip(outings, rounds_in, strict=True):
            missed = (number for number in range(1, tournament.round + 1) if number not in rounds)
            own += [Outing(number, "missed", None, 0.0) for number in missed] * games
            own.sort(key=lambda outing: outing.round)
    return outings
