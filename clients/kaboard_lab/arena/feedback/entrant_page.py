"""One entrant's page: its faults, its lost games, its results and its time."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import quote
from xml.etree.ElementTree import Element

from kaboard.registry import game_files
from kaboard_lab.arena.contest import Contest, PlayedGame
from kaboard_lab.arena.feedback.replays import Replays
from kaboard_lab.arena.job import Usage
from kaboard_lab.arena.report import rating_of, remark_on
from kaboard_lab.arena.run import record_of
from kaboard_lab.arena.standings import winner_of
from kaboard_lab.html.markup import note, tag
from kaboard_sdk.entrant import Bot, Script

SHOWN_LOSSES = 3
SHOWN_FAULTS = 3
SHOWN_PRINTOUTS = 2
COUNTS = ("wins", "draws", "losses")

Row = Mapping[str, Any]


class FinishedContest:
    """A contest and its results, with its games arranged by entrant."""

    def __init__(self, contest: Contest, results: Mapping[str, Any]) -> None:
        self.contest, self.results = contest, results
        self.rows: Sequence[Row] = results["standings"]
        self.places = {row["name"]: place for place, row in enumerate(self.rows, start=1)}
        self.entrants = {entrant.name: entrant for entrant in contest.schedule.everyone}
        self.absent = {row["name"] for row in self.rows if row["problem"]}
        self.games: dict[str, list[PlayedGame]] = defaultdict(list)
        for game in contest.played:
            if self.absent.isdisjoint(names := {player.name for player in game.job.players}):
                for name in names:
                    self.games[name].append(game)


@dataclass(frozen=True)
class Readership:
    """Whom a page is for: the host, who has the `records`, one entrant's `author`, or anyone."""

    finished: FinishedContest
    records: Path | None = None
    author: str | None = None

    @property
    def is_host(self) -> bool:
        return self.records is not None

    def name_for(self, name: str) -> str:
        """To all but the host, another's bot goes by its place."""
        is_a_bot = isinstance(self.finished.entrants[name], Bot)
        is_known = name == self.author or name in self.finished.results["against"]
        return (
            f"place {self.finished.places[name]}"
            if is_a_bot and not (is_known or self.is_host)
            else name
        )

    def mention(self, name: str) -> Element | str:
        place = self.finished.places[name]
        label = name if name in self.finished.results["against"] else f"{place}. {name}"
        if self.is_host:
            return tag("a", label, href=f"#place-{place}")
        return label if self.name_for(name) == name else self.name_for(name)


class EntrantPage:
    def __init__(
        self, finished: FinishedContest, row: Row, readers: Readership, replays: Replays
    ) -> None:
        self._finished = finished
        self._row = row
        self._name: str = row["name"]
        self._games = finished.games[self._name]
        self._readers = readers
        self._replays = replays

    def section(self) -> Element:
        row, results = self._row, self._finished.results
        place = self._finished.places[self._name]
        counts = "{wins} won, {draws} drawn, {losses} lost.".format_map(row)
        if row["problem"]:
            trial = self._finished.contest.failed_trials[self._name]
            parts = [tag("h2", "It can't load"), tag("p", row["problem"], class_="fault")]
            parts += _printout(trial.details)
        else:
            rivals = len(self._finished.rows) - len(results["against"])
            standing = "Place {} of {}, Elo {} {}".format(place, rivals, *rating_of(row, results))
            standing = "A fixed opponent" if remark_on(row, results) else standing
            parts = [tag("p", f"{standing}: {counts}"), *self._faults()]
            parts += self._losses() if row["path"] else []
            parts += [*self._by_opponent(), *self._time(), *self._printed()]
        return tag(
            "section",
            *([tag("a", "← Standings", href="#standings")] if self._readers.is_host else []),
            tag("h1", self._name),
            note(row["path"] or "A computer level"),
            *parts,
            id=f"place-{place}" if self._readers.is_host else "feedback",
        )

    def _faults(self) -> Iterator[Element]:
        own = [game for game in self._games if _culprit(game) == self._name]
        if not own:
            return
        yield tag("h2", "Faults")
        reasons = Counter(game.outcome.reason for game in own).most_common()
        yield note(f"Games forfeited: {', '.join(f'{n} for {why}' for why, n in reasons)}.")
        # The last line of a traceback tells one bug from another.
        distinct = {(g.outcome.reason, *g.outcome.details.splitlines()[-1:]): g for g in own[::-1]}
        in_order = sorted(distinct.values(), key=lambda game: game.number)
        for game in _varied(in_order, lambda game: game.outcome.reason)[:SHOWN_FAULTS]:
            yield tag("p", f"Game {game.number}: {game.outcome.text}", class_="fault")
            yield from _printout(game.outcome.details)
            if game.outcome.reason != "load":
                yield self._replay(game, "The game up to this fault")

    def _losses(self) -> Iterator[Element]:
        """Those against the weakest opponents have the most to teach."""
        lost = [
            game
            for game in self._games
            if game.outcome.culprit is None and _result(game, self._name) == "losses"
        ]
        if not lost:
            return
        lost.sort(key=lambda game: -self._finished.places[_rival(game, self._name)])
        yield tag("h2", "Lost games")
        for game in _varied(lost, lambda game: _rival(game, self._name))[:SHOWN_LOSSES]:
            yield self._replay(game)

    def _by_opponent(self) -> Iterator[Element]:
        tally: dict[tuple[str | None, int | None], Counter[str]] = defaultdict(Counter)
        for game in self._games:
            for rival in (_rival(game, self._name), None):
                for seat in (_seats(game, self._name)[0], None):
                    tally[rival, seat][_result(game, self._name)] += 1
        seats = [None, *sorted({seat for _, seat in tally if seat is not None})]

        def scores(rival: str | None) -> list[str]:
            return ["-".join(str(tally[rival, seat][key]) for key in COUNTS) for seat in seats]

        rivals = (rival for rival in self._finished.places if (rival, None) in tally)
        lines = [[self._readers.mention(rival), *scores(rival)] for rival in rivals]
        yield tag("h2", "Results")
        yield table(
            ["wins-draws-losses", "in all", *(f"from seat {seat}" for seat in seats[1:])],
            [[tag("b", "Everyone"), *scores(None)], *lines],
        )

    def _time(self) -> Iterator[Element]:
        usage = [one for _, one in self._usage() if one.answers]
        if not usage:
            return
        limit = self._finished.entrants[self._name].seconds
        mean = sum(one.seconds for one in usage) / sum(one.answers for one in usage)
        control = self._finished.contest.schedule.clock
        clock = control and f"{_seconds(control.seconds)} + {control.increment:g} s"
        yield tag("h2", "Time")
        yield table(
            ["", "used", "allowed"],
            [
                ["A move, on average", _seconds(mean), ""],
                ["The slowest move", _seconds(max(u.slowest for u in usage)), _seconds(limit)],
                ["The longest game", _seconds(max(u.seconds for u in usage)), clock or ""],
            ],
        )

    def _printed(self) -> Iterator[Element]:
        printed = [(game, usage) for game, usage in self._usage() if usage.printed.strip()]
        printed.sort(key=lambda one: _culprit(one[0]) != self._name)
        if printed:
            yield tag("h2", "What it printed")
        for game, usage in printed[:SHOWN_PRINTOUTS]:
            yield note(f"The last of it in game {game.number}:")
            yield from _printout(usage.printed)

    def _usage(self) -> Iterator[tuple[PlayedGame, Usage]]:
        for game in self._games:
            yield from ((game, game.outcome.usage[seat]) for seat in _seats(game, self._name))

    def _replay(self, game: PlayedGame, title: str | None = None) -> Element:
        """Without a title, it says whom the game was against and how it ended."""
        players = (replace(one, name=self._readers.name_for(one.name)) for one in game.job.players)
        shown = game._replace(job=replace(game.job, players=tuple(players)))
        own = _seats(game, self._name)
        culprit = game.outcome.culprit
        rival = _rival(shown, self._name)
        title = title or f"Game {game.number} against {rival}: {self._replays.ending(shown)}"
        return tag(
            "details",
            tag("summary", title),
            self._replays.element(shown, own[0] if culprit is None else culprit),
            *self._how_to_reproduce(shown, self._replays.ply_to_ask_about(shown, own)),
        )

    def _how_to_reproduce(self, game: PlayedGame, ply: int | None) -> Iterator[Element]:
        bot, records = self._finished.entrants[self._name], self._readers.records
        if records is not None:
            record = str(records / f"{game.job.label(game.number)}.txt")
            yield note(record)
        else:
            record = f"game-{game.number}.txt"
            text = record_of(self._finished.contest.schedule.game, game.job, game.outcome)
            link = tag("a", record, href=f"data:text/plain,{quote(text)}", download=record)
            yield tag("p", "Save its record, ", link, ", beside your bot.", class_="note")
        if ply is None or not isinstance(bot, Bot):
            return
        words = ["kaboard", "bot", bot.word if records else _as_its_author_has_it(bot)]
        words += ["--at", f"{record}:{ply}", "--replay"]
        words += ["--move-time", f"{bot.seconds * 1000:g}ms"] if bot.seconds else []
        for file in game_files()[-1:]:
            words += ["--game", str(file) if records else file.name]
        warning = " It runs the bot unconfined." if records and bot.was_handed_in else ""
        yield note(f"This asks the bot again, after move {ply}.{warning}")
        yield tag("pre", shlex.join(words), class_="command")


def _as_its_author_has_it(bot: Bot) -> str:
    """For a command in the folder that the bot runs in."""
    if isinstance(bot, Script):
        return bot.file
    if bot.word.startswith("run:"):
        return bot.word
    is_a_folder = bot.path != bot.word
    return "." if is_a_folder else Path(bot.path).name


def _seats(game: PlayedGame, name: str) -> list[int]:
    return [seat for seat, player in enumerate(game.job.players) if player.name == name]


def _rival(game: PlayedGame, name: str) -> str:
    return next(player.name for player in game.job.players if player.name != name)


def _culprit(game: PlayedGame) -> str | None:
    seat = game.outcome.culprit
    return None if seat is None else game.job.players[seat].name


def _result(game: PlayedGame, name: str) -> str:
    winner = winner_of(game.job, game.outcome)
    return "draws" if winner is None else "wins" if winner == name else "losses"


def _varied(games: Sequence[PlayedGame], kind: Callable[[PlayedGame], str]) -> list[PlayedGame]:
    """The first of each kind, then the second of each, and so on."""
    seen: Counter[str] = Counter()

    def repeats(game: PlayedGame) -> int:
        seen[kind(game)] += 1
        return seen[kind(game)]

    return sorted(games, key=repeats)


def table(headings: Iterable[str], lines: Iterable[Iterable[object]]) -> Element:
    def cell(value: object) -> Element:
        return tag("td", value if isinstance(value, Element) else str(value))

    head = tag("tr", *(tag("th", heading) for heading in headings))
    body = (tag("tr", *map(cell, line)) for line in lines)
    return tag("div", tag("table", head, *body), class_="wide")


def _printout(text: str) -> list[Element]:
    return [tag("pre", text)] if text.strip() else []


def _seconds(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"
