"""A contest's results in words and tables."""

import textwrap
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Any

from kaboard.api.option import write_options
from kaboard.records.text import plain
from kaboard_lab.arena.contest import PlayedGame
from kaboard_lab.arena.entrant import path_of
from kaboard_lab.arena.job import Outcome
from kaboard_lab.arena.standings import winner_of
from kaboard_lab.tables import csv_table, text_table

MOST_IN_A_CROSS_TABLE = 10
"""A larger one fits no terminal. The report has it."""
_SHOWN_TRACEBACK_LINES = 12

_VERDICTS = {
    "different": "{stronger} is stronger",
    "close": "The two are within {margin_elo} Elo of each other",
    "undecided": "No clear answer yet",
}


def summary(results: Mapping[str, Any]) -> str:
    title = f"{results['game']} {write_options(results['options'])}".strip()
    parts = [f"{title}: {results['games']} games, seed {results['seed']}", _standings(results)]
    if len(results["against"]) > 1 or (
        not results["against"] and 2 < len(results["standings"]) <= MOST_IN_A_CROSS_TABLE
    ):
        parts.append(_cross_table(results))
    if test := results["sprt"]:
        verdict = _VERDICTS[test["verdict"]].format(**test)
        parts.append(f"{verdict} (sequential test, {test['error_rate']:.0%} error rate).")
    return "\n\n".join(parts)


def standings_csv(results: Mapping[str, Any]) -> str:
    rows = results["standings"]
    return csv_table([rows[0].keys(), *(row.values() for row in rows)])


def games_csv(played: Sequence[PlayedGame]) -> str:
    headings = "record first second winner reason moves first_path second_path"
    rows: list[Sequence[object]] = [headings.split()]
    for number, job, outcome in played:
        paths = {player.name: path_of(player) for player in job.players}
        record, winner = f"records/{job.label(number)}.txt", winner_of(job, outcome)
        length = len(outcome.branching)
        rows.append((record, *paths, winner, outcome.reason, length, *paths.values()))
    return csv_table(rows)


def first_faults(played: Sequence[PlayedGame], reported: Container[str]) -> Iterator[str]:
    """The first fault of each kind by each entrant, in one line for those `reported` already."""
    seen = set()
    for number, job, outcome in played:
        if (
            outcome.culprit is None
            or (kind := (job.players[outcome.culprit], outcome.reason)) in seen
        ):
            continue
        seen.add(kind)
        has_reported = job.players[outcome.culprit].name in reported
        line = f"Game {number}: {outcome.text}"
        yield line if has_reported else with_details(line, outcome)


def with_details(line: str, outcome: Outcome) -> str:
    details = "\n".join(outcome.details.splitlines()[-_SHOWN_TRACEBACK_LINES:])
    return f"{line}\n{textwrap.indent(details, '    ')}".rstrip()


def _standings(results: Mapping[str, Any]) -> str:
    rows = results["standings"]
    counts = ["wins", "draws", "losses"]
    if any(row["forfeits"] for row in rows):
        counts.append("forfeits")
    lines = [[row["name"], *rating_of(row, results), *(row[key] for key in counts)] for row in rows]
    table = text_table([["", "Elo", "95%", *counts], *lines]).split("\n")
    notes = ["", *(plain(f"{row['path'] or ''} {remark_on(row, results)}".strip()) for row in rows)]
    return "\n".join(f"{line}   {note}".rstrip() for line, note in zip(table, notes, strict=True))


def rating_of(row: Mapping[str, Any], results: Mapping[str, Any]) -> tuple[str, str]:
    return ("-", "-") if remark_on(row, results) else (f"{row['elo']:+}", f"±{row['elo_error']}")


def remark_on(row: Mapping[str, Any], results: Mapping[str, Any]) -> str:
    """Why it has no rating, or nothing if it has one."""
    if row["name"] in results["against"]:
        return "(fixed opponent)"
    return "(can't load)" if row["problem"] else ""


def _cross_table(results: Mapping[str, Any]) -> str:
    names = [row["name"] for row in results["standings"]]
    rivals = results["against"] or names
    lines = [["wins-draws-losses", *rivals]]
    for name in (name for name in names if name not in results["against"]):
        against = (results["cross_table"][name].get(rival, {}) for rival in rivals)
        lines.append([name, *("-".join(map(str, cell.values())) or "." for cell in against)])
    return text_table(lines)
