"""Tries the entrants, then plays a schedule to its end or until the sequential test answers."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from kaboard import KaboardError
from kaboard_lab.arena.entrant import path_of
from kaboard_lab.arena.job import GameJob, Outcome
from kaboard_lab.arena.journal import Version
from kaboard_lab.arena.run import Run
from kaboard_lab.arena.schedule import Schedule
from kaboard_lab.arena.sprt import ERROR_RATE, SequentialTest
from kaboard_lab.arena.standings import Scoreboard
from kaboard_sdk.entrant import Bot, Entrant, Unfit


class PlayedGame(NamedTuple):
    number: int
    job: GameJob
    outcome: Outcome


class Contest:
    def __init__(
        self, schedule: Schedule, games_each: int, test: SequentialTest | None = None
    ) -> None:
        """With a `test`, it stops as soon as that has an answer."""
        if test and len(schedule.everyone) != 2:
            raise KaboardError("--sprt and --margin compare exactly two entrants")
        self.schedule = schedule
        self.played: list[PlayedGame] = []
        self.failed_trials: dict[str, Outcome] = {}
        self._games_each = games_each
        self._entrants = {entrant.name: entrant for entrant in schedule.everyone}
        self._opponents = [opponent.name for opponent in schedule.opponents]
        self._scoreboard = Scoreboard(list(self._entrants), self._opponents)
        self._test = test

    def plan(self) -> dict[str, Any]:
        """The players and the number of games are left out, so that a run can be added to."""
        plan = {k: v for k, v in vars(self.schedule).items() if k not in ("game", "entrants")}
        return plan | {"opponents": bool(self._opponents)}

    def try_entrants(self, run: Run) -> Iterator[tuple[Bot, Outcome]]:
        """Each bot that can't load, as soon as that is known."""
        bots = [entrant for entrant in self._entrants.values() if isinstance(entrant, Bot)]
        if not bots:
            return
        with contextlib.closing(run.runner(map(self.schedule.trial, bots))) as outcomes:
            for bot, outcome in zip(bots, outcomes, strict=True):
                if outcome.culprit is not None:
                    self.failed_trials[bot.name] = outcome
                    yield bot, outcome
        if broken := [name for name in self._opponents if name in self.failed_trials]:
            raise KaboardError(f"nobody can be marked against {broken[0]}, since it can't load")

    def play(self, run: Run, *, in_place: bool = False) -> None:
        """Bots that run `in_place` may change their own data, and are still the same bots."""
        run.enrol({name: self._version(name) for name in self._entrants})
        entrants = [self._as_tried(entrant.name) for entrant in self.schedule.entrants]
        schedule = replace(self.schedule, entrants=entrants)
        count = self._games_each * len(schedule.pairings())
        try:
            if in_place:
                run.revise(
                    {name: self._version(name)._replace(data=None) for name in self._entrants}
                )
            self._play(run, schedule.jobs(self._games_each, run.seed), count)
        finally:
            if in_place:
                run.revise({name: self._version(name, anew=True) for name in self._entrants})

    def results(self, seed: int) -> dict[str, Any]:
        """What `--json` prints."""
        problems = {
            name: trial.text
            for name, trial in self.failed_trials.items()
            if name not in self._scoreboard.have_moved
        }
        rows = self._scoreboard.rows(absent=problems)
        for row in rows:
            name = row["name"]
            row |= {"path": path_of(self._entrants[name]), "problem": problems.get(name)}
        return {
            "game": self.schedule.game.name,
            "options": self.schedule.options,
            "seed": seed,
            "games": len(self.played),
            "against": self._opponents,
            "standings": rows,
            "cross_table": self._scoreboard.cross_table(absent=problems),
            "sprt": self._test and self._verdict(self._test),
        }

    def _play(self, run: Run, jobs: Iterator[GameJob], count: int) -> None:
        with contextlib.closing(run.play(jobs, count)) as games:
            for job, outcome in games:
                self.played.append(PlayedGame(run.number(job), job, outcome))
                pair = self._scoreboard.add(job, outcome)
                if self._test and pair.games == 2:
                    self._test.add(pair.points / 2)
                    if self._test.verdict:
                        return

    def _version(self, name: str, anew: bool = False) -> Version:
        """A bot that loads at last, once its library is installed, counts as corrected."""
        one = self._entrants[name]
        if not isinstance(one, Bot):
            return Version(f"{one.level} {one.seconds}", "")
        code = f"{one.code_version} {one.seconds}" + " fails" * (name in self.failed_trials)
        return Version(code, (one.read_again() if anew and one.read_again else one).data_version)

    def _as_tried(self, name: str) -> Entrant:
        """One that hung is not waited for again. Any other may yet load, so it gets its chances."""
        entrant, trial = self._entrants[name], self.failed_trials.get(name)
        if not (isinstance(entrant, Bot) and trial and trial.reason == "time"):
            return entrant
        return Unfit(name=name, path=entrant.path, fault=("time", trial.text, trial.details))

    def _verdict(self, test: SequentialTest) -> dict[str, Any]:
        first, second = self._entrants
        stronger = {"first": first, "second": second}.get(test.verdict or "")
        return {
            "verdict": "different" if stronger else test.verdict or "undecided",
            "stronger": stronger,
            "error_rate": ERROR_RATE,
            "margin_elo": test.margin_elo,
        }
