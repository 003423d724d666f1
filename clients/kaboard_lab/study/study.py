"""Plays a study's games and gathers the findings."""

import contextlib
import itertools
from dataclasses import asdict, dataclass
from typing import Any

from kaboard import Game, KaboardError
from kaboard_lab.arena.referee import blaming
from kaboard_lab.arena.run import Run
from kaboard_lab.study.design import Plan, design
from kaboard_lab.study.findings import Findings, find_in_play
from kaboard_sdk.entrant import Computer


@dataclass(frozen=True)
class Study:
    game: Game
    variants: list[Findings]
    level: str | None = None
    """Who played, or None where the games come from records."""
    seed: int | None = None

    def as_data(self) -> dict[str, Any]:
        """What `--json` prints. The counts at the top are those of all the variants together."""
        by_seat = itertools.zip_longest(*(one.wins for one in self.variants), fillvalue=0)
        verdicts = [one.fair for one in self.variants]
        return {
            "game": self.game.name,
            "level": self.level,
            "seed": self.seed,
            "games": sum(one.games for one in self.variants),
            "wins": [sum(wins) for wins in by_seat],
            "fair": False if False in verdicts else None if None in verdicts else True,
            "draws": sum(one.draws for one in self.variants),
            "variants": [asdict(one) for one in self.variants],
        }


def conduct(game: Game, plan: Plan, run: Run) -> Study:
    with blaming(game.name):
        designs = [design(game, plan, variant, run.seed) for variant in plan.variants]
    jobs = [job for one in designs for job in one.jobs()]
    outcomes = {}
    with contextlib.closing(run.play(jobs, len(jobs))) as games:
        for job, outcome in games:
            if outcome.culprit is not None:  # counted as a loss, it would bend the figures
                details = run.folder / "faults" / f"{job.label(run.number(job))}.txt"
                run.finish()  # or the command would resume at this fault after it is mended
                player = "the computer" if isinstance(plan.level, Computer) else plan.level.name
                raise KaboardError(f"{player} can't play {game.name}: {outcome.text} ({details})")
            outcomes[job.seed] = outcome
    with blaming(game.name):
        findings = [find_in_play(game, one, outcomes) for one in designs]
    return Study(game, findings, plan.level.name, run.seed)
