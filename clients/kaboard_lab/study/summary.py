"""A study in words and one table, for the terminal and for the top of the report."""

import itertools
from collections.abc import Iterator

from kaboard.api.option import changed_options, write_options
from kaboard.records.text import plain
from kaboard_lab.study.estimates import Estimate
from kaboard_lab.study.findings import Findings
from kaboard_lab.study.study import Study
from kaboard_lab.tables import text_table

MOVE_KINDS_SHOWN = 12
CHANCES_TO_MISS = 20
"""A kind of move that was legal less often than this may go unplayed by chance."""

_Label = tuple[str, str]
"""A row's section, which may be empty, and its name."""


def summary(study: Study, columns: int) -> str:
    """Each table has as many variants as fit into `columns`, or else one."""
    for width in range(len(study.variants), 0, -1):
        tables = [text_table(rows) for rows in comparisons(study, width)]
        if all(len(line) <= columns for table in tables for line in table.splitlines()):
            break
    verdicts = [plain(f"{one.label}: {verdict(one)}") for one in study.variants]
    verdicts += (plain(f"Warning: {warning}") for warning in warnings(study))
    return "\n\n".join(
        [plain(f"{study.game.title}: {method(study)}"), *tables, "\n".join(verdicts)]
    )


def method(study: Study) -> str:
    first = study.variants[0]
    shared = write_options(
        {
            key: value
            for key, value in changed_options(study.game.options, first.options).items()
            if all(one.options[key] == value for one in study.variants)
        }
    )
    if study.level is None:
        parts = [f"{sum(one.games for one in study.variants)} recorded games", shared]
    else:
        each = " each" if len(study.variants) > 1 else ""
        games = f"{first.games} games{each} of {study.level} against itself"
        parts = [games, shared, f"seed {study.seed}"]
    return ", ".join(filter(None, parts))


def warnings(study: Study) -> Iterator[str]:
    """What could make a reader misjudge the figures."""
    for one in study.variants:
        kinds = one.move_kinds.items()
        if unplayed := [
            k for k, kind in kinds if not kind.played and kind.legal >= CHANCES_TO_MISS
        ]:
            where = f"With {one.label}, these" if len(study.variants) > 1 else "These"
            moves = f"kinds of move were often legal but never played: {', '.join(unplayed)}."
            why = " If the game has its own search, it may not know them." * bool(study.level)
            yield f"{where} {moves}{why}"
    counters = (item for one in study.variants for item in one.counters.items())
    for name in dict.fromkeys(name for name, count in counters if count.is_running_total):
        yield f"The counter {name!r} only ever grows, so its last value in each game was taken."


def verdict(findings: Findings) -> str:
    if len(findings.teams) == 1:
        score = f" Their mean score is {_amount(findings.scores[0])}." if findings.scores else ""
        return f"The players win {percent(findings.win_shares[0])} of the games.{score}"
    if not findings.sides:
        return "Nobody won a game."
    return _judgement(findings) + _repeats(findings)


def results(findings: Findings) -> list[tuple[str, Estimate]]:
    """The share of all games for each way that one can come out."""
    if len(findings.teams) == 1:
        won = findings.win_shares[0]
        return [("Won", won), ("Lost", Estimate(1 - won.value, 1 - won.high, 1 - won.low))]
    wins = [(f"{side_name(team)} wins", findings.win_shares[team[0]]) for team in findings.teams]
    return [*wins, ("Draws", findings.draw_share)]


def _judgement(findings: Findings) -> str:
    even = 1 / len(findings.teams)
    sides = [(side_name(t), share) for t, share in zip(findings.teams, findings.sides, strict=True)]
    shares = f"{', '.join(percent(share) for _, share in sides)} of the decided games"
    if findings.fair:
        return f"The seats are even: they win {shares}."
    if findings.fair is None:
        return f"No seat has a clear advantage, but more games may show one: they win {shares}."
    ahead = [(name, "has an advantage", share) for name, share in sides if share.low > even]
    behind = [(name, "is at a disadvantage", share) for name, share in sides if share.high < even]
    return " ".join(
        f"{name} {lot}: it wins {percent(share)} of the decided games."
        for name, lot, share in (ahead if len(sides) == 2 else ahead + behind)
    )


def comparisons(study: Study, width: int) -> Iterator[list[list[str]]]:
    """Tables of up to `width` variants side by side, each with a row of headings."""
    columns = [dict(_figures(one)) for one in study.variants]
    if study.level is None:
        counts = ({("", "Games"): str(one.games)} for one in study.variants)
        columns = [count | column for count, column in zip(counts, columns, strict=True)]
    labels = _merged([list(column) for column in columns])
    for start in range(0, len(columns), width):
        shown = slice(start, start + width)
        headings = ["(95% intervals)", *(one.label for one in study.variants[shown])]
        yield [headings, *_rows(labels, columns[shown])]


def percent(estimate: Estimate | None) -> str:
    if estimate is None:
        return "-"
    return f"{estimate.value:.0%} ({estimate.low * 100:.0f}-{estimate.high * 100:.0f})"


def side_name(team: list[int]) -> str:
    """A side goes by its first seat, so that teams line up with single players."""
    return f"Seat {team[0]}"


def _amount(estimate: Estimate) -> str:
    return f"{estimate.value:.1f} ({estimate.low:.1f}-{estimate.high:.1f})"


def _rows(labels: list[_Label], columns: list[dict[_Label, str]]) -> Iterator[list[str]]:
    for section, members in itertools.groupby(labels, key=lambda label: label[0]):
        if section:
            yield [section, *[""] * len(columns)]
        for label in members:
            name = f"  {label[1]}" if section else label[1]
            yield [name, *(column.get(label, "-") for column in columns)]


def _figures(findings: Findings) -> Iterator[tuple[_Label, str]]:
    for name, estimate in results(findings):
        yield ("", name), percent(estimate)
    if findings.starts:
        yield ("", f"Decided by the {findings.starts.kind}"), percent(findings.starts.explained)
    yield ("", "Moves in a game"), _amount(findings.length.moves)
    if findings.length.turns != findings.length.moves:
        yield ("", "Turns in a game"), _amount(findings.length.turns)
    yield ("", "Legal moves to pick from"), _amount(findings.length.branching)
    if len(findings.teams) == 1 and len({*map(_amount, findings.scores)}) == 1:
        yield ("", "Mean score"), _amount(findings.scores[0])
    else:
        for seat, estimate in enumerate(findings.scores):
            yield ("Mean score", f"Seat {seat}"), _amount(estimate)
    for seat, estimate in enumerate(findings.places if len(findings.teams) > 2 else ()):
        yield ("Mean place", f"Seat {seat}"), _amount(estimate)
    for text, estimate in findings.endings.items():
        yield ("Endings", text), percent(estimate)
    for rung in findings.skill:
        yield ("Skill", f"{rung.stronger} beats {rung.weaker}"), percent(rung.share)
    yield from _counts(findings)


def _counts(findings: Findings) -> Iterator[tuple[_Label, str]]:
    kinds = findings.move_kinds if len(findings.move_kinds) > 1 else {}
    for name, kind in itertools.islice(kinds.items(), MOVE_KINDS_SHOWN):
        yield ("Share of moves", name), f"{kind.share:.1%}"
    for name, count in findings.counters.items():
        yield ("Counted in a game", name), _amount(count.per_game)
    for name, count in findings.counters.items():
        yield ("Games with at least one", name), percent(count.games_with_any)


def _merged(lists: list[list[_Label]]) -> list[_Label]:
    """Every label once. One that the first list lacks goes after its neighbour in its own."""
    merged: list[_Label] = []
    for labels in lists:
        place = 0
        for label in labels:
            if label not in merged:
                merged.insert(place, label)
            place = merged.index(label) + 1
    return merged


def _repeats(findings: Findings) -> str:
    if findings.distinct_games * 2 > findings.games:
        return ""
    return (
        f" Only {findings.distinct_games} of the {findings.games} games differ, "
        "so this may be the players' habit; --opening 2 varies them."
    )
