"""Tries the entrants, then plays a schedule to its end or until the sequential test answers."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from kaboard import KaboardError
from kaboard_lab.arena.entrant import path_of
from kaboard_lab.arena.job import GameJob, Outcome
from kaboard_lab.arena.run import Run
from kaboard_lab.arena.schedule import Schedule
from kaboard_lab.arena.sprt import ERROR_RATE, MARGIN_ELO, SequentialTest
from kaboard_lab.arena.standings import Standings
from kaboard_sdk.entrant import Bot, Entrant, Unfit


class PlayedGame(NamedTuple):
    number: int
    job: GameJob
    outcome: Outcome


class Tournament:
    def __init__(self, schedule: Schedule, games_each: int, stop_early: bool) -> None:
        if stop_early and len(schedule.entrants) != 2:
            raise KaboardError("--sprt compares exactly two entrants")
        self.schedule = schedule
        self.played: list[PlayedGame] = []
        self.failed_trials: dict[str, Outcome] = {}
        self._games_each = games_each
        self._entrants = {entrant.name: entrant for entrant in schedule.entrants}
        self._names = list(self._entrants)
        self._standings = Standings(self._names)
        self._test = SequentialTest() if stop_early else None

    def plan(self) -> dict[str, Any]:
        """The entrants and the number of games are left out, so that a run can be added to."""
        return {k: v for k, v in vars(self.schedule).items() if k not in ("game", "entrants")}

    def versions(self) -> dict[str, str]:
        """A bot that loads at last, once its library is installed, counts as corrected."""
        return {
            name: f"{one.version if isinstance(one, Bot) else one.level} {one.seconds}"
            + " fails" * (name in self.failed_trials)
            for name, one in self._entrants.items()
        }

    def try_entrants(self, run: Run) -> Iterator[tuple[Bot, Outcome]]:
        """Each bot that can't load, as soon as that is known."""
        bots = [entrant for entrant in self.schedule.entrants if isinstance(entrant, Bot)]
        if not bots:
            return
        with contextlib.closing(run.runner(map(self.schedule.trial, bots))) as outcomes:
            for bot, outcome in zip(bots, outcomes, strict=True):
                if outcome.culprit is not None:
                    self.failed_trials[bot.name] = outcome
                    yield bot, outcome

    def play(self, run: Run) -> None:
        # A game's luck follows its players' places. Those who can't load go last, and those who
        # come late after them, so that neither changes anybody else's games.
        versions = sorted(self.versions().items(), key=lambda one: one[0] in self.failed_trials)
        self._names = run.enrol(dict(versions))
        self._standings = Standings(self._names)
        schedule = replace(self.schedule, entrants=list(map(self._as_tried, self._names)))
        jobs = schedule.jobs(self._games_each, run.seed)
        with contextlib.closing(run.play(jobs, schedule.count(self._games_each))) as games:
            for job, outcome in games:
                self.played.append(PlayedGame(run.number(job), job, outcome))
                pair = self._standings.add(job, outcome)
                if self._test and pair.games == 2:
                    self._test.add(pair.points / 2)
                    if self._test.verdict:
                        return

    def results(self, seed: int) -> dict[str, Any]:
        """What `--json` prints."""
        game = self.schedule.game
        problems = {
            name: trial.text
            for name, trial in self.failed_trials.items()
            if name not in self._standings.have_moved
        }
        rows = self._standings.rows(absent=problems)
        for row in rows:
            name = row["name"]
            row |= {"path": path_of(self._entrants[name]), "problem": problems.get(name)}
        return {
            "game": game.name,
            "options": self.schedule.options,
            "seed": seed,
            "games": len(self.played),
            "standings": rows,
            "cross_table": self._standings.cross_table(),
            "sprt": self._test and self._verdict(self._test),
        }

    def _as_tried(self, name: str) -> Entrant:
        """One that hung is not waited for again. Any other may yet load, so it gets its chances."""
        entrant, trial = self._entrants[name], self.failed_trials.get(name)
        if not (isinstance(entrant, Bot) and trial and trial.reason == "time"):
            return entrant
        return Unfit(name=name, path=entrant.path, fault=("time", trial.text, trial.details))

    def _verdict(self, test: SequentialTest) -> dict[str, Any]:
        stronger = dict(zip(("first", "second"), self._names, strict=True)).get(test.verdict or "")
        return {
            "verdict": "different" if stronger else test.verdict or "undecided",
            "stronger": stronger,
            "error_rate": ERROR_RATE,
            "margin_elo": MARGIN_ELO,
        }
