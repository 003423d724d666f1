"""Lays out the report."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from importlib import resources
from typing import Any
from xml.etree.ElementTree import Element

from kaboard_lab.arena.feedback.replays import Replays
from kaboard_lab.arena.job import Usage
from kaboard_lab.arena.report import rating_of
from kaboard_lab.arena.standings import winner_of
from kaboard_lab.arena.tournament import PlayedGame, Tournament
from kaboard_lab.html.markup import document, note, tag
from kaboard_lab.html.scenes import scene_style
from kaboard_lab.tables import spell_options

SHOWN_LOSSES = 3
SHOWN_FAULTS = 3
SHOWN_PRINTOUTS = 2
_COUNTS = ("wins", "draws", "losses")

Row = Mapping[str, Any]


def report_page(tournament: Tournament, results: Mapping[str, Any]) -> str:
    report = _Report(tournament, results)
    title = tournament.schedule.game.title
    return document(
        f"Arena: {title}",
        _resource("page.css") + scene_style(),
        *(report.entrant_page(row) for row in results["standings"]),
        report.front_page(title),  # last, so that the style can hide it behind any other
        tag("script", report.replays.data(), type="application/json", id="elements"),
        tag("script", _resource("page.js")),
    )


class _Report:
    def __init__(self, tournament: Tournament, results: Mapping[str, Any]) -> None:
        self.replays = Replays(tournament.schedule.game)
        self._results = results
        self._rows: Sequence[Row] = results["standings"]
        self._ranks = {row["name"]: rank for rank, row in enumerate(self._rows, start=1)}
        self._trials = tournament.failed_trials
        self._entrants = {entrant.name: entrant for entrant in tournament.schedule.entrants}
        self._clock = tournament.schedule.clock
        self._games: dict[str, list[PlayedGame]] = defaultdict(list)
        for game in tournament.played:
            for name in {player.name for player in game.job.players}:
                self._games[name].append(game)

    def front_page(self, title: str) -> Element:
        lines = (
            [
                self._link(row["name"]),
                *rating_of(row),
                *(row[key] for key in (*_COUNTS, "forfeits")),
                tag("code", (row["path"] or "") + " (can't load)" * bool(row["problem"])),
            ]
            for row in self._rows
        )
        return tag(
            "section",
            tag("h1", title),
            note("{games} games, seed {seed}".format_map(self._results)),
            note(spell_options(self._results["options"])),
            _table(["", "Elo", "95%", *_COUNTS, "forfeits", ""], lines),
            note("A name leads to its page. Ratings whose intervals overlap may be in any order."),
            id="standings",
        )

    def entrant_page(self, row: Row) -> Element:
        name = row["name"]
        elo, error = rating_of(row)
        rating = "" if row["problem"] else f", Elo {elo} {error}"
        counts = "{wins} won, {draws} drawn, {losses} lost".format_map(row)
        parts: list[Element] = []
        if row["problem"]:
            parts += [tag("h2", "It can't load"), tag("p", row["problem"], class_="fault")]
            parts += _printout(self._trials[name].details)
        else:
            parts += self._faults(name)
            parts += self._losses(name) if row["path"] else []
            parts += [*self._by_opponent(name), *self._time(name), *self._printed(name)]
        return tag(
            "section",
            tag("a", "← Standings", href="#standings"),
            tag("h1", name),
            note(row["path"] or "A computer level"),
            tag("p", f"Place {self._ranks[name]} of {len(self._rows)}{rating}: {counts}."),
            *parts,
            id=f"place-{self._ranks[name]}",
        )

    def _faults(self, name: str) -> Iterator[Element]:
        own = [game for game in self._games[name] if _culprit(game) == name]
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
                yield self._replay(game, name, "The game up to this fault")

    def _losses(self, name: str) -> Iterator[Element]:
        """Those against the weakest opponents have the most to teach."""
        lost = [
            game
            for game in self._games[name]
            if game.outcome.culprit is None and _result(game, name) == "losses"
        ]
        if not lost:
            return
        lost.sort(key=lambda game: -self._ranks[_rival(game, name)])
        yield tag("h2", "Lost games")
        for game in _varied(lost, lambda game: _rival(game, name))[:SHOWN_LOSSES]:
            title = f"Game {game.number} against {_rival(game, name)}: {game.outcome.named_text}"
            yield self._replay(game, name, title)

    def _by_opponent(self, name: str) -> Iterator[Element]:
        tally: dict[tuple[str | None, int | None], Counter[str]] = defaultdict(Counter)
        for game in self._games[name]:
            for rival in (_rival(game, name), None):
                for seat in (_seats(game, name)[0], None):
                    tally[rival, seat][_result(game, name)] += 1
        seats = [None, *sorted({seat for _, seat in tally if seat is not None})]

        def scores(rival: str | None) -> list[str]:
            return ["-".join(str(tally[rival, seat][key]) for key in _COUNTS) for seat in seats]

        rivals = (rival for rival in self._ranks if rival != name)
        lines = [[self._link(rival), *scores(rival)] for rival in rivals]
        yield tag("h2", "Results")
        yield _table(
            ["wins-draws-losses", "in all", *(f"from seat {seat}" for seat in seats[1:])],
            [[tag("b", "Everyone"), *scores(None)], *lines],
        )

    def _time(self, name: str) -> Iterator[Element]:
        usage = [one for _, one in self._usage(name) if one.answers]
        if not usage:
            return
        limit = self._entrants[name].seconds
        mean = sum(one.seconds for one in usage) / sum(one.answers for one in usage)
        clock = self._clock and f"{_seconds(self._clock.seconds)} + {self._clock.increment:g} s"
        yield tag("h2", "Time")
        yield _table(
            ["", "used", "allowed"],
            [
                ["A move, on average", _seconds(mean), ""],
                ["The slowest move", _seconds(max(u.slowest for u in usage)), _seconds(limit)],
                ["The longest game", _seconds(max(u.seconds for u in usage)), clock or ""],
            ],
        )

    def _printed(self, name: str) -> Iterator[Element]:
        printed = [(game, usage) for game, usage in self._usage(name) if usage.printed.strip()]
        printed.sort(key=lambda one: _culprit(one[0]) != name)
        if printed:
            yield tag("h2", "What it printed")
        for game, usage in printed[:SHOWN_PRINTOUTS]:
            yield note(f"The last of it in game {game.number}:")
            yield from _printout(usage.printed)

    def _usage(self, name: str) -> Iterator[tuple[PlayedGame, Usage]]:
        for game in self._games[name]:
            yield from ((game, game.outcome.usage[seat]) for seat in _seats(game, name))

    def _replay(self, game: PlayedGame, name: str, title: str) -> Element:
        culprit = game.outcome.culprit
        seat = _seats(game, name)[0] if culprit is None else culprit
        return tag(
            "details",
            tag("summary", title),
            self.replays.element(game.job, game.outcome, seat),
            note(f"records/{game.job.label(game.number)}.txt"),
        )

    def _link(self, name: str) -> Element:
        rank = self._ranks[name]
        return tag("a", f"{rank}. {name}", href=f"#place-{rank}")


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


def _table(headings: Iterable[str], lines: Iterable[Iterable[object]]) -> Element:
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


def _resource(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text(encoding="utf-8")
