"""Adds up games into standings and a cross table."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from kaboard_lab.arena.elo import Pair, rate
from kaboard_lab.arena.job import Job, Outcome


def winner_of(job: Job, outcome: Outcome) -> str | None:
    """None for a draw, which includes a win that both entrants share."""
    names = {job.players[seat].name for seat in outcome.winners}
    return names.pop() if len(names) == 1 else None


class Standings:
    def __init__(self, names: Sequence[str]) -> None:
        self._names = list(names)
        self._pairs: dict[str, Pair] = {}
        self._against: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._forfeits: Counter[str] = Counter()

    def add(self, job: Job, outcome: Outcome) -> Pair:
        """Count a game. Gives the pair that it is part of, as far as that has been played."""
        first, second = sorted({self._names.index(player.name) for player in job.players})
        one, other = self._names[first], self._names[second]
        winner = winner_of(job, outcome)
        for name, rival in ((one, other), (other, one)):
            self._against[name, rival][{name: "wins", rival: "losses", None: "draws"}[winner]] += 1
        if outcome.culprit is not None:
            self._forfeits[job.players[outcome.culprit].name] += 1
        points = {one: 1.0, other: 0.0, None: 0.5}[winner]
        so_far = self._pairs.get(job.luck, Pair(first, second, 0, 0))
        pair = self._pairs[job.luck] = Pair(first, second, so_far.points + points, so_far.games + 1)
        return pair

    def rows(self) -> list[dict[str, Any]]:
        """Best first."""
        ratings = rate(len(self._names), list(self._pairs.values()))
        rows: list[dict[str, Any]] = [
            {
                "name": name,
                **self._results(name, self._names),
                "elo": round(rating.elo),
                "elo_error": round(rating.error),
                "forfeits": self._forfeits[name],
            }
            for name, rating in zip(self._names, ratings, strict=True)
        ]
        return sorted(rows, key=lambda row: (-row["elo"], row["losses"] - row["wins"]))

    def cross_table(self) -> dict[str, dict[str, dict[str, int]]]:
        return {
            name: {rival: self._results(name, [rival]) for rival in self._names if rival != name}
            for name in self._names
        }

    def _results(self, name: str, rivals: Sequence[str]) -> dict[str, int]:
        return {
            kind: sum(self._against[name, rival][kind] for rival in rivals)
            for kind in ("wins", "draws", "losses")
        }
