"""A run: a folder, a seed, and a series of games that can be interrupted and taken up again."""

import contextlib
import hashlib
import itertools
import json
import secrets
import sys
from collections.abc import Generator, Iterable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import platformdirs
from tqdm import tqdm

import kaboard
from kaboard import Game, KaboardError, Result
from kaboard.record import result_header, write_record
from kaboard_lab.arena.job import Job, Outcome, Played, Runner
from kaboard_lab.arena.journal import InUse, Journal


@dataclass(frozen=True)
class Settings:
    """How to run, as opposed to what to play."""

    runner: Runner
    seed: int | None = None
    """None picks one at random."""
    folder: Path | None = None
    """None picks one in the user's data folder."""
    fresh: bool = False


class Run:
    def __init__(self, game: Game, plan: Mapping[str, Any], settings: Settings) -> None:
        """`plan` is all that decides the games. A run resumes only one with the same plan."""
        self._game = game
        self._runner = settings.runner
        facts = [kaboard.__version__, game.name, game.rules_version, plan, settings.seed]
        digest = hashlib.sha256(json.dumps(facts, default=_as_data).encode()).hexdigest()
        if settings.folder is None:
            self._journal = _free_journal(f"{game.name}-{digest[:8]}")
        else:
            self._journal = Journal(settings.folder)
        self.folder = self._journal.folder
        if settings.fresh or self._journal.plan is None:
            self._begin(
                digest, secrets.randbelow(10**9) if settings.seed is None else settings.seed
            )
        elif self._journal.plan != digest:
            self.close()
            raise KaboardError(
                f"{self.folder} holds a run with other players or settings; "
                "choose another folder, or replace that run with --fresh"
            )
        self.seed = self._journal.seed

    def play(self, jobs: Iterable[Job], count: int) -> Generator[Played, None, None]:
        """Each job with its outcome, in order. Those in the journal aren't played again."""
        jobs = iter(jobs)
        kept = list(self._journal.outcomes().values())[:count]
        if kept:
            print(f"Resuming after {len(kept)} games; --fresh starts again.", file=sys.stderr)
        for outcome in kept:
            yield next(jobs), outcome
        jobs, to_run = itertools.tee(jobs)
        with (
            contextlib.closing(self._runner(to_run)) as outcomes,
            tqdm(total=count, initial=len(kept), unit="game", leave=False, disable=None) as bar,
        ):
            for number, (job, outcome) in enumerate(
                zip(jobs, outcomes, strict=False), len(kept) + 1
            ):
                self._keep(job.label(number), job, outcome)
                bar.update()
                yield job, outcome

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="")
        return path

    def finish(self) -> None:
        """From now on the same command starts a new run, unless it names this folder."""
        self._journal.finish()

    def close(self) -> None:
        self._journal.close()

    def _begin(self, digest: str, seed: int) -> None:
        for label in self._journal.outcomes():
            for kind in ("records", "faults"):
                (self.folder / kind / f"{label}.txt").unlink(missing_ok=True)
        self._journal.begin(digest, seed)

    def _keep(self, label: str, job: Job, outcome: Outcome) -> None:
        """The journal comes last, so that a game which it lists always has its files."""
        headers = {
            "rules": str(self._game.rules_version),
            "players": " ".join("_".join(player.name.split()) for player in job.players),
            "result": result_header(outcome.reason, Result(tuple(outcome.winners), outcome.text)),
        }
        record = write_record(job.game, job.options, outcome.moves, headers)
        self.write(f"records/{label}.txt", record)
        if outcome.culprit is not None:
            self.write(f"faults/{label}.txt", f"{outcome.text}\n\n{outcome.details}\n")
        self._journal.add(label, outcome)


def _free_journal(name: str) -> Journal:
    """The first journal by this name that is neither finished nor in use."""
    home = platformdirs.user_data_path("kaboard", appauthor=False) / "runs"
    number = 0
    while True:
        number += 1
        with contextlib.suppress(InUse):
            journal = Journal(home / f"{name}-{number}")
            if not journal.finished:
                return journal
            journal.close()


def _as_data(value: Any) -> object:
    return value.hex() if isinstance(value, bytes) else asdict(value)
