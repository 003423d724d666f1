"""What the tree search has learned of one seat's moves at one point, and which to try next.

A move that has seldom been tried is judged by the rounds in which the seat played it later on:
all moves as first (Gelly and Silver, 2011). Proofs follow Winands, Björnsson and Saito (2008), and
the use of a game's evaluations follows Lanctot and others (2014).
"""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from kaboard.api import Result

EXPLORATION = 0.9
"""Divided by the square root of the number of moves: among many, few can be followed up."""
LATER_TRUST = 100
"""The rounds in which a move came later never count for more than this many of its own."""
DOUBT = 4
"""Until shown otherwise, a move counts as having had this many average rounds."""
FORESIGHT_WEIGHT = 0.8
"""How much the best line's evaluation counts, against the mean of all that were seen."""
CAUTION = 0.1
"""The final choice marks down a move that was seldom tried."""

Outlook = dict[int, float]
"""What a position is worth to each seat that moved on the way to it."""


@dataclass(slots=True)
class Tally:
    visits: int = 0
    score: float = 0.0
    later_visits: int = 0
    later_score: float = 0.0
    offers: int = 0
    """How often the move was legal when its seat came to choose. That varies with the guess."""
    foreseen: Outlook | None = None
    """The game's evaluation at the end of the best line that is known to follow."""
    proved: Result | None = None
    """How the game ends after this move, with best play."""


@dataclass(slots=True)
class Decision:
    seat: int
    tallies: dict[str, Tally] = field(default_factory=dict)
    visits: int = 0
    score: float = 0.0

    def most_promising(self, moves: Collection[str]) -> str:
        curiosity = EXPLORATION / math.sqrt(len(moves))

        def promise(move: str) -> tuple[int, float]:
            tally = self.tallies[move]
            tally.offers += 1
            doubt = curiosity * math.sqrt(math.log(tally.offers) / (tally.visits + 1))
            return self._verdict(tally), self._value(tally) + doubt

        return max(moves, key=promise)

    def best(self) -> str:
        def merit(move: str) -> tuple[int, float]:
            tally = self.tallies[move]
            return self._verdict(tally), self._value(tally) - CAUTION / math.sqrt(tally.visits + 1)

        return max(self.tallies, key=merit)

    def proved(self) -> Result | None:
        """How the game ends from here, if that doesn't hang on a loser's choice of winner."""
        top = max(map(self._verdict, self.tallies.values()))
        endings = [tally.proved for tally in self.tallies.values() if self._verdict(tally) == top]
        agree = len({ending and ending.winners for ending in endings}) == 1
        return endings[0] if top > 0 or agree else None

    def foreseen(self) -> Outlook | None:
        known = (tally.foreseen for tally in self.tallies.values() if tally.foreseen)
        return max(known, key=lambda outlook: outlook[self.seat], default=None)

    def credit(self, tally: Tally, later: Iterable[str], score: float) -> None:
        self.visits += 1
        self.score += score
        tally.visits += 1
        tally.score += score
        for move in later:
            if other := self.tallies.get(move):
                other.later_visits += 1
                other.later_score += score

    def favour(self, move: str) -> None:
        """Count a move as having come later in a round that was won."""
        if tally := self.tallies.get(move):
            tally.later_visits += 1
            tally.later_score += 1

    def _verdict(self, tally: Tally) -> int:
        """1 for a proved win, -1 for a proved loss, and otherwise 0."""
        if tally.proved is None or not tally.proved.winners:
            return 0
        return 1 if self.seat in tally.proved.winners else -1

    def _value(self, tally: Tally) -> float:
        if tally.foreseen:
            foreseen = tally.foreseen[self.seat]
            mean = (tally.score + foreseen) / (tally.visits + 1)
            return mean + FORESIGHT_WEIGHT * (foreseen - mean)
        average = (self.score + 0.5) / (self.visits + 1)
        later = (tally.later_score + DOUBT * average) / (tally.later_visits + DOUBT)
        trust = 1 + tally.later_visits / (1 + tally.later_visits / LATER_TRUST)
        return (tally.score + later * trust) / (tally.visits + trust)
