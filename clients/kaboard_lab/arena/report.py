"""A tournament's results in words and tables."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from kaboard_lab.arena.job import Played
from kaboard_lab.arena.standings import winner_of
from kaboard_lab.tables import csv_table, spell_options, text_table

_SHOWN_TRACEBACK_LINES = 12

_VERDICTS = {
    "different": "{stronger} is stronger",
    "close": "The two are within {margin_elo} Elo of each other",
    "undecided": "No clear answer yet",
}


def summary(results: Mapping[str, Any]) -> str:
    title = f"{results['game']} {spell_options(results['options'])}".strip()
    parts = [f"{title}: {results['games']} games, seed {results['seed']}", _standings(results)]
    if len(results["standings"]) > 2:
        parts.append(_cross_table(results))
    if test := results["sprt"]:
        verdict = _VERDICTS[test["verdict"]].format(**test)
        parts.append(f"{verdict} (sequential test, {test['error_rate']:.0%} error rate).")
    return "\n\n".join(parts)


def standings_csv(results: Mapping[str, Any]) -> str:
    rows = results["standings"]
    return csv_table([rows[0].keys(), *(row.values() for row in rows)])


def games_csv(played: Sequence[Played]) -> str:
    rows: list[Sequence[object]] = [("record", "first", "second", "winner", "reason", "moves")]
    for number, (job, outcome) in enumerate(played, start=1):
        first, second = dict.fromkeys(player.name for player in job.players)
        record, winner = f"records/{job.label(number)}.txt", winner_of(job, outcome)
        rows.append((record, first, second, winner, outcome.reason, len(outcome.branching)))
    return csv_table(rows)


def first_faults(played: Sequence[Played]) -> Iterator[str]:
    """The first fault of each kind by each entrant."""
    seen = set()
    for number, (job, outcome) in enumerate(played, start=1):
        if (
            outcome.culprit is None
            or (kind := (job.players[outcome.culprit], outcome.reason)) in seen
        ):
            continue
        seen.add(kind)
        details = "\n".join(outcome.details.splitlines()[-_SHOWN_TRACEBACK_LINES:])
        yield f"Game {number}: {outcome.text}\n{textwrap.indent(details, '    ')}".rstrip()


def _standings(results: Mapping[str, Any]) -> str:
    rows = results["standings"]
    counts = ["wins", "draws", "losses"]
    if any(row["forfeits"] for row in rows):
        counts.append("forfeits")
    lines = [
        [row["name"], f"{row['elo']:+}", f"±{row['elo_error']}", *(row[key] for key in counts)]
        for row in rows
    ]
    return text_table([["", "Elo", "95%", *counts], *lines])


def _cross_table(results: Mapping[str, Any]) -> str:
    names = [row["name"] for row in results["standings"]]
    lines = [["wins-draws-losses", *names]]
    for name in names:
        against = (results["cross_table"][name].get(rival, {}) for rival in names)
        lines.append([name, *("-".join(map(str, cell.values())) or "." for cell in against)])
    return text_table(lines)
