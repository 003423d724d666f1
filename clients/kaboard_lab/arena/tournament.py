"""Plays a schedule to its end, or until the sequential test has an answer."""

import contextlib
from typing import Any

from kaboard import KaboardError
from kaboard_lab.arena.job import Played
from kaboard_lab.arena.run import Run
from kaboard_lab.arena.schedule import Schedule
from kaboard_lab.arena.sprt import ERROR_RATE, MARGIN_ELO, SequentialTest
from kaboard_lab.arena.standings import Standings


class Tournament:
    def __init__(self, schedule: Schedule, games_each: int, stop_early: bool) -> None:
        if stop_early and len(schedule.entrants) != 2:
            raise KaboardError("--sprt compares exactly two entrants")
        self.played: list[Played] = []
        self._schedule = schedule
        self._games_each = games_each
        self._names = [entrant.name for entrant in schedule.entrants]
        self._standings = Standings(self._names)
        self._test = SequentialTest() if stop_early else None

    def plan(self) -> dict[str, Any]:
        """The number of games is left out, so that a run can be made longer."""
        return {key: value for key, value in vars(self._schedule).items() if key != "game"}

    def play(self, run: Run) -> None:
        jobs = self._schedule.jobs(self._games_each, run.seed)
        with contextlib.closing(run.play(jobs, self._schedule.count(self._games_each))) as games:
            for job, outcome in games:
                self.played.append((job, outcome))
                pair = self._standings.add(job, outcome)
                if self._test and pair.games == 2:
                    self._test.add(pair.points / 2)
                    if self._test.verdict:
                        return

    def results(self, seed: int) -> dict[str, Any]:
        """What `--json` prints."""
        return {
            "game": self._schedule.game.name,
            "options": self._schedule.options,
            "seed": seed,
            "games": len(self.played),
            "standings": self._standings.rows(),
            "cross_table": self._standings.cross_table(),
            "sprt": self._test and self._verdict(self._test),
        }

    def _verdict(self, test: SequentialTest) -> dict[str, Any]:
        stronger = dict(zip(("first", "second"), self._names, strict=True)).get(test.verdict or "")
        return {
            "verdict": "different" if stronger else test.verdict or "undecided",
            "stronger": stronger,
            "error_rate": ERROR_RATE,
            "margin_elo": MARGIN_ELO,
        }
