"""Adds up games into standings and a cross table."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from statistics import fmean
from typing import Any

from kaboard_lab.arena.elo import Pair, Rating, rate
from kaboard_lab.arena.job import GameJob, Outcome


def winner_of(job: GameJob, outcome: Outcome) -> str | None:
    """None for a draw, which includes a win that both entrants share."""
    names = {job.players[seat].name for seat in outcome.winners}
    return names.pop() if len(names) == 1 else None


class Scoreboard:
    """The absent, who couldn't load, lose their games. Nobody is credited with those wins."""

    def __init__(self, names: Sequence[str], opponents: Collection[str] = ()) -> None:
        """Those of the names that are `opponents` are the fixed ones."""
        self._names = list(names)
        self._opponents = opponents
        self._pairs: dict[tuple[str, int, int], Pair] = {}
        self._against: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._forfeits: Counter[str] = Counter()
        self.have_moved: set[str] = set()

    def add(self, job: GameJob, outcome: Outcome) -> Pair:
        """Count a game. Gives the pair that it is part of, as far as that has been played."""
        first, second = sorted({self._names.index(player.name) for player in job.players})
        one, other = self._names[first], self._names[second]
        winner = winner_of(job, outcome)
        for name, rival in ((one, other), (other, one)):
            self._against[name, rival][{name: "wins", rival: "losses", None: "draws"}[winner]] += 1
        if outcome.culprit is not None:
            self._forfeits[job.players[outcome.culprit].name] += 1
        uses = zip(job.players, outcome.usage, strict=False)
        self.have_moved.update(player.name for player, usage in uses if usage.answers)
        points = {one: 1.0, other: 0.0, None: 0.5}[winner]
        so_far = self._pairs.get(key := (job.luck, first, second), Pair(first, second, 0, 0))
        pair = self._pairs[key] = Pair(first, second, so_far.points + points, so_far.games + 1)
        return pair

    def rows(self, absent: Collection[str] = ()) -> list[dict[str, Any]]:
        """Best first, then the absent, and then the fixed opponents."""
        ratings = self._against_the_opponents() if self._opponents else self._ratings(absent)
        rows: list[dict[str, Any]] = [
            {
                "name": name,
                **self._results(name, self._names, absent),
                "elo": round(rating.elo),
                "elo_error": round(rating.error),
                "forfeits": self._forfeits[name],
            }
            for name, rating in zip(self._names, ratings, strict=True)
        ]

        def order(row: dict[str, Any]) -> tuple[int, ...]:
            if row["name"] in self._opponents:
                return (2,)
            return row["name"] in absent, -row["elo"], row["losses"] - row["wins"]

        return sorted(rows, key=order)

    def cross_table(self, absent: Collection[str] = ()) -> dict[str, dict[str, dict[str, int]]]:
        return {
            name: {
                rival: self._results(name, [rival], absent)
                for rival in self._names
                if rival != name
            }
            for name in self._names
        }

    def _ratings(self, absent: Collection[str]) -> list[Rating]:
        pairs = list(self._pairs.values())
        ratings = rate(len(self._names), pairs)
        present = [number for number, name in enumerate(self._names) if name not in absent]
        if len(present) in (0, len(ratings)):
            return ratings
        place = {number: at for at, number in enumerate(present)}
        among_them = [
            pair._replace(first=place[pair.first], second=place[pair.second])
            for pair in pairs
            if pair.first in place and pair.second in place
        ]
        own = dict(zip(present, rate(len(present), among_them), strict=True))
        # The absent keep their distance from the others' mean, which is now 0.
        mean = fmean(ratings[number].elo for number in present)
        lowest = min(rating.elo for rating in own.values())
        return [
            own.get(number) or rating._replace(elo=min(rating.elo - mean, lowest))
            for number, rating in enumerate(ratings)
        ]

    def _against_the_opponents(self) -> list[Rating]:
        """Each entrant is rated by its own games alone, with the opponents together as 0."""
        own: dict[int, list[Pair]] = defaultdict(list)
        for pair in self._pairs.values():  # the opponents are the last of the names
            own[pair.first].append(pair._replace(first=0, second=1))
        halves = (rate(2, own[number])[0] for number in range(len(self._names)))
        return [
            Rating(0, 0) if name in self._opponents else Rating(2 * half.elo, 2 * half.error)
            for name, half in zip(self._names, halves, strict=True)
        ]

    def _results(self, name: str, rivals: Sequence[str], absent: Collection[str]) -> dict[str, int]:
        if name in absent:  # even if the rival failed first
            games = sum(self._against[name, rival].total() for rival in rivals)
            return {"wins": 0, "draws": 0, "losses": games}
        counted = [rival for rival in rivals if rival not in absent]
        return {
            kind: sum(self._against[name, rival][kind] for rival in counted)
            for kind in ("wins", "draws", "losses")
        }
