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
from kaboard.records.record import result_header, write_record
from kaboard.records.text import plain
from kaboard_lab.arena.job import GameJob, Outcome, Played, Runner
from kaboard_lab.arena.journal import Entry, InUse, Journal

_FORMAT = 2
"""Of the journal's entries. A run in another format counts as one with other settings."""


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
    def __init__(
        self,
        game: Game,
        plan: Mapping[str, Any],
        settings: Settings,
        entrants: Mapping[str, str] | None = None,
    ) -> None:
        """`plan` is all that decides the games, but for the `entrants` and their versions.

        A run resumes only one with the same plan. In a folder that was named, entrants may change.
        """
        self._game = game
        self.runner = settings.runner
        facts = [_FORMAT, kaboard.__version__, game.name, game.rules_version, plan, settings.seed]
        digest = _digest(facts)
        if settings.folder is None:
            self._journal = _free_journal(f"{game.name}-{_digest([digest, entrants])[:8]}")
        else:
            self._journal = Journal(settings.folder)
        self.folder = self._journal.folder
        if settings.fresh or self._journal.plan is None:
            self._begin(
                digest, secrets.randbelow(10**9) if settings.seed is None else settings.seed
            )
        elif self._journal.plan != digest:
            self.close()
            raise self._another_run("with other settings")
        if missing := [name for name in self._journal.entrants() if name not in (entrants or {})]:
            self.close()
            raise self._another_run(f"that also has {', '.join(missing)}")
        self.seed = self._journal.seed
        self._entries = self._journal.entries()

    def enrol(self, versions: Mapping[str, str]) -> list[str]:
        """Forget the games of those who have changed. Gives all in the order that they joined."""
        known = self._journal.entrants()
        changed = {name for name, version in known.items() if versions[name] != version}
        stale = {key: one for key, one in self._entries.items() if changed & set(one.players)}
        was_played = any(usage.answers for one in stale.values() for usage in one.outcome.usage)
        if was_played and len(stale) == len(self._entries):  # too much to lose by a slip
            raise self._another_run(f"with another version of {', '.join(sorted(changed))}")
        for key, entry in stale.items():
            self._journal.remove(entry.label)
            self._remove_files(entry.label)
            del self._entries[key]
        for name, version in versions.items():
            self._journal.enrol(name, version)
        if stale:
            names = plain(", ".join(sorted(changed)))
            print(f"Playing {len(stale)} games again, for changes to {names}.", file=sys.stderr)
        return list(self._journal.entrants())

    def play(self, jobs: Iterable[GameJob], count: int) -> Generator[Played, None, None]:
        """Each job with its outcome, in order. Those in the journal aren't played again."""
        kept = dict(self._entries)
        if kept:
            print(f"Resuming after {len(kept)} games; --fresh starts again.", file=sys.stderr)
        taken = {entry.number for entry in kept.values()}
        numbers = (number for number in itertools.count(1) if number not in taken)
        jobs, ahead = itertools.tee(jobs)
        with (
            contextlib.closing(self.runner(j for j in ahead if j.seed not in kept)) as outcomes,
            tqdm(
                total=count, initial=min(len(kept), count), unit="game", leave=False, disable=None
            ) as bar,
        ):
            for job in jobs:
                if job.seed not in kept:
                    self._keep(next(numbers), job, next(outcomes))
                    bar.update()
                yield job, self._entries[job.seed].outcome

    def number(self, job: GameJob) -> int:
        """Of a game that was played. Its files are named for it."""
        return self._entries[job.seed].number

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
        for label in self._journal.labels():
            self._remove_files(label)
        self._journal.begin(digest, seed)

    def _remove_files(self, label: str) -> None:
        for kind in ("records", "faults"):
            (self.folder / kind / f"{label}.txt").unlink(missing_ok=True)

    def _another_run(self, how: str) -> KaboardError:
        return KaboardError(
            f"{self.folder} holds a run {how}; "
            "choose another folder, or replace that run with --fresh"
        )

    def _keep(self, number: int, job: GameJob, outcome: Outcome) -> None:
        """The journal comes last, so that a game which it lists always has its files."""
        label = job.label(number)
        headers = {
            "rules": str(self._game.rules_version),
            "players": " ".join("_".join(player.name.split()) for player in job.players),
            "result": result_header(outcome.reason, Result(tuple(outcome.winners), outcome.text)),
        }
        options = job.options
        record = write_record(job.game, options, outcome.moves, headers)
        self.write(f"records/{label}.txt", record)
        if outcome.culprit is not None:
            self.write(f"faults/{label}.txt", f"{outcome.text}\n\n{outcome.details}\n")
        entry = Entry(number, label, [player.name for player in job.players], outcome)
        self._journal.add(job.seed, entry)
        self._entries[job.seed] = entry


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


def _digest(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, default=_as_data).encode()).hexdigest()


def _as_data(value: Any) -> object:
    return value.hex() if isinstance(value, bytes) else asdict(value)
