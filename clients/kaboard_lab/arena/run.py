"""A run: a folder, a seed, and a series of games that can be interrupted and taken up again."""

import contextlib
import hashlib
import itertools
import json
import re
import secrets
import sys
from collections.abc import Collection, Generator, Iterable, Mapping, Set
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from tqdm import tqdm

import kaboard
from kaboard import Game, KaboardError, Result
from kaboard.records.record import result_header, write_record
from kaboard.records.text import plain
from kaboard.store.folder import DataFolder
from kaboard_lab.arena.job import GameJob, Outcome, Played, Runner
from kaboard_lab.arena.journal import Entry, InUse, RunJournal, Version
from kaboard_sdk.entrant import Bot
from kaboard_sdk.processes.isolation import code_of

_FORMAT = 3
"""Of the journal's entries. A run in another format counts as one with other settings."""


@dataclass(frozen=True)
class RunSettings:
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
        settings: RunSettings,
        names: Collection[str] = (),
    ) -> None:
        """`plan` is all that decides the games, but for the entrants, who have these `names`.

        A run resumes only one with the same plan. In a folder that was named, entrants may change.
        """
        self._game = game
        self._was_named = settings.folder is not None
        self.runner = settings.runner
        facts = [_FORMAT, kaboard.__version__, game.name, _version_of(game), plan, settings.seed]
        digest = _digest(facts)
        if settings.folder is None:
            self._journal = _free_journal(f"{game.name}-{_digest([digest, sorted(names)])[:8]}")
        else:
            self._journal = RunJournal(settings.folder)
        self.folder = self._journal.folder
        if settings.fresh or self._journal.plan is None:
            self._begin(
                digest, secrets.randbelow(10**9) if settings.seed is None else settings.seed
            )
        elif self._journal.plan != digest:
            self.close()
            raise self._another_run("with other settings, or another version of the game")
        self.seed = self._journal.seed
        self._entries = self._journal.entries()
        self._numbers_aside: set[int] = set()

    def enrol(self, versions: Mapping[str, Version]) -> None:
        """Forget the games of those who have changed, and set aside those of the missing.

        The journal keeps the latter, since an entrant may have been left out by a slip.
        """
        known = self._journal.entrants()
        missing = known.keys() - versions.keys()
        changed = {
            name for name in known.keys() - missing if known[name].differs_from(versions[name])
        }
        stale = self._games_of(changed)
        was_played = any(usage.answers for one in stale.values() for usage in one.outcome.usage)
        if (
            self._was_named
            and self._entries
            and len(self._games_of(changed | missing)) == len(self._entries)
        ):
            if missing:  # more likely the wrong folder than the same run
                raise self._another_run(f"that also has {_listed(missing)}")
            if was_played:  # too much to lose by a slip
                raise self._another_run(f"with another version of {_listed(changed)}")
        for key, entry in stale.items():
            self._journal.remove(entry.label)
            self._remove_files(entry.label)
            del self._entries[key]
        self._numbers_aside = {entry.number for entry in self._games_of(missing).values()}
        for key, entry in self._games_of(missing).items():
            self._remove_files(entry.label)
            del self._entries[key]
        for name in missing:
            (self.folder / feedback_file(name)).unlink(missing_ok=True)
        self.revise(versions)
        if stale:
            again = f"Playing {len(stale)} games again, for changes to {_listed(changed)}."
            print(again, file=sys.stderr)
        if self._numbers_aside:
            print(f"Leaving out the games of {_listed(missing)}.", file=sys.stderr)

    def revise(self, versions: Mapping[str, Version]) -> None:
        """Note the versions, and keep all games."""
        for name, version in versions.items():
            self._journal.enrol(name, version)

    def play(self, jobs: Iterable[GameJob], count: int) -> Generator[Played, None, None]:
        """Each job with its outcome, in order. Those in the journal aren't played again."""
        kept = dict(self._entries)
        if kept:
            print(f"Resuming after {len(kept)} games; --fresh starts again.", file=sys.stderr)
        taken = {entry.number for entry in kept.values()} | self._numbers_aside
        numbers = (number for number in itertools.count(1) if number not in taken)
        jobs, ahead = itertools.tee(jobs)
        with (
            contextlib.closing(self.runner(j for j in ahead if j.key not in kept)) as outcomes,
            tqdm(
                total=count, initial=min(len(kept), count), unit="game", leave=False, disable=None
            ) as bar,
        ):
            for job in jobs:
                if job.key not in kept:
                    self._keep(next(numbers), job, next(outcomes))
                    bar.update()
                elif not (self.folder / "records" / f"{kept[job.key].label}.txt").exists():
                    self._write_files(kept[job.key].label, job, kept[job.key].outcome)
                yield job, self._entries[job.key].outcome

    def number(self, job: GameJob) -> int:
        """Of a game that was played. Its files are named for it."""
        return self._entries[job.key].number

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
        for name in self._journal.entrant_names():
            (self.folder / feedback_file(name)).unlink(missing_ok=True)
        self._journal.begin(digest, seed)

    def _games_of(self, names: Set[str]) -> dict[str, Entry]:
        return {key: one for key, one in self._entries.items() if not names.isdisjoint(one.players)}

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
        self._write_files(label := job.label(number), job, outcome)
        entry = Entry(number, label, [player.name for player in job.players], outcome)
        self._journal.add(job.key, entry)
        self._entries[job.key] = entry

    def _write_files(self, label: str, job: GameJob, outcome: Outcome) -> None:
        self.write(f"records/{label}.txt", record_of(self._game, job, outcome))
        if outcome.culprit is not None:
            self.write(f"faults/{label}.txt", f"{outcome.text}\n\n{outcome.details}\n")


def record_of(game: Game, job: GameJob, outcome: Outcome) -> str:
    headers = {
        "rules": str(game.rules_version),
        "players": " ".join("_".join(player.name.split()) for player in job.players),
        "result": result_header(outcome.reason, Result(tuple(outcome.winners), outcome.text)),
    }
    if any(isinstance(player, Bot) for player in job.players):  # for `kaboard bot --replay`
        headers["opening"] = str(job.opening)
        headers["seeds"] = " ".join(map(job.seed_of, range(len(job.players))))
    return write_record(job.game, job.options, outcome.moves, headers)


def feedback_file(name: str) -> str:
    """A name that no file can have is changed, and marked so that no other becomes the same."""
    stem = re.sub(r'[<>:"/\\|?*]', "_", name)[:60]
    return f"feedback/{stem if stem == name else f'{stem}-{_digest(name)[:6]}'}.html"


def _listed(names: Iterable[str]) -> str:
    return plain(", ".join(sorted(names)))


def _free_journal(name: str) -> RunJournal:
    """The first journal by this name that is neither finished nor in use."""
    data = DataFolder.at(None)
    data.create()
    home = data.path / "runs"
    number = 0
    while True:
        number += 1
        with contextlib.suppress(InUse):
            journal = RunJournal(home / f"{name}-{number}")
            if not journal.finished:
                return journal
            journal.close()


def _version_of(game: Game) -> list[str]:
    """A designer who tries one rule after another doesn't raise `rules_version` for each."""
    places = code_of(type(game).__module__)
    files = sorted(file for place in places for file in (place, *place.rglob("*")))
    sources = (file.read_bytes() for file in files if file.suffix == ".py" and file.is_file())
    return [hashlib.sha256(source).hexdigest() for source in sources]


def _digest(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, default=_as_data).encode()).hexdigest()


def _as_data(value: Any) -> object:
    return [value.name, value.seconds, value.version] if isinstance(value, Bot) else asdict(value)
