"""A study as one HTML file, which needs no script and no network."""

from collections.abc import Callable, Iterable, Iterator
from importlib import resources
from xml.etree.ElementTree import Element

from kaboard import Game
from kaboard_lab.html.markup import document, note, tag
from kaboard_lab.html.scenes import scene_style
from kaboard_lab.study.boards import draw_start
from kaboard_lab.study.charts import Row, interval_chart, line_chart
from kaboard_lab.study.estimates import Estimate
from kaboard_lab.study.findings import Findings, StartResult
from kaboard_lab.study.study import Study
from kaboard_lab.study.summary import comparisons, method, percent, results, verdict, warnings

VARIANTS_PER_TABLE = 4
STARTS_PLOTTED = 12
STARTS_DRAWN = 4


def report(study: Study, command: str) -> str:
    title = f"A study of {study.game.title}"
    style = resources.files(__package__).joinpath("report.css").read_text(encoding="utf-8")
    return document(
        title,
        style + scene_style(),
        tag("h1", title),
        note(method(study)),
        *_overview(study),
        *_wins(study),
        *_length(study),
        *_skill(study),
        *_starts(study),
        *_counters(study),
        tag("h2", "To repeat this study"),
        tag("pre", command),
    )


def _overview(study: Study) -> Iterator[Element]:
    verdicts = (tag("li", tag("b", one.label), f" {verdict(one)}") for one in study.variants)
    cautions = (tag("li", tag("b", "Warning:"), f" {warning}") for warning in warnings(study))
    yield tag("ul", *verdicts, *cautions, class_="verdicts")
    for headings, *rows in comparisons(study, VARIANTS_PER_TABLE):
        head = tag("tr", *(tag("th", heading) for heading in headings))
        body = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
        yield tag("div", tag("table", head, *body), class_="wide")
    caveat = " These figures describe the computer's play, and people may find other strategies."
    yield note(f"Seats count from 0.{caveat if study.level else ''}")


def _wins(study: Study) -> Iterator[Element]:
    yield tag("h2", "Who wins")
    yield note("A dot is the share of games that was measured, and its line the 95% interval.")
    if any(len(team) > 1 for one in study.variants for team in one.teams):
        yield note("A team goes by its first seat.")
    yield _compared(study, "Wins by seat", results)
    yield tag("h2", "How games end")
    yield _compared(study, "Endings", lambda one: one.endings.items())


def _length(study: Study) -> Iterator[Element]:
    lengths = {one.label: one.length for one in study.variants}
    going = {
        label: [(move, 100 * share) for move, share in length.still_going]
        for label, length in lengths.items()
    }
    branching = {label: length.branching_by_move for label, length in lengths.items()}
    yield tag("h2", "Length and branching")
    yield tag(
        "div",
        line_chart("Games still going, in %", "moves played", going),
        line_chart("Legal moves to pick from", "move", branching),
        class_="halves",
    )


def _skill(study: Study) -> Iterator[Element]:
    def rungs(one: Findings) -> Iterator[tuple[str, Estimate | None]]:
        return ((f"{rung.stronger} beats {rung.weaker}", rung.share) for rung in one.skill)

    if any(one.skill for one in study.variants):
        yield tag("h2", "Skill against luck")
        yield note(
            "The stronger level's share of the decided games, with seats swapped on the same luck. "
            "At 50% luck decides everything, and at 100% skill does."
        )
        yield _compared(study, "Wins of the stronger level", rungs)


def _starts(study: Study) -> Iterator[Element]:
    with_starts = [(n, one, one.starts) for n, one in enumerate(study.variants) if one.starts]
    if with_starts:
        yield tag("h2", "How much the start decides")
        yield note(
            "Each start was played again and again. Its score is seat 0's wins, with its part of "
            "draws and shared wins. The extremes were picked from many, so luck flatters them. "
            "The share that the start decides is a share of the variance in results, and allows "
            "for that luck."
        )
    for number, one, starts in with_starts:
        found = starts.results
        decides = f"the {starts.kind} decides {percent(starts.explained)}"
        yield tag("h3", f"{one.label}: {decides if starts.explained else 'results do not vary'}")
        yield note(f"{len(found)} starts with {found[0].games} games each.")
        rows = [Row(" ".join(r.moves), r.score, number) for r in _ends(found, STARTS_PLOTTED)]
        yield interval_chart("Seat 0's score by start", {"": rows})
        drawings = (_drawing(study.game, one, result) for result in _ends(found, STARTS_DRAWN))
        yield tag("div", *drawings, class_="starts")


def _counters(study: Study) -> Iterator[Element]:
    def seen(one: Findings) -> Iterator[tuple[str, Estimate]]:
        return ((name, count.games_with_any) for name, count in one.counters.items())

    if any(one.counters for one in study.variants):
        yield tag("h2", "What the game counts")
        yield note("The share of games with at least one. The table above has the mean numbers.")
        yield _compared(study, "Games with each counter", seen)


def _drawing(game: Game, findings: Findings, result: StartResult) -> Element:
    return tag(
        "figure",
        tag("figcaption", f"Seat 0 scores {percent(result.score)}"),
        draw_start(game, findings.options, result.moves),
        tag("code", " ".join(result.moves)),
    )


def _ends(starts: list[StartResult], count: int) -> list[StartResult]:
    return starts if len(starts) <= count else starts[: count // 2] + starts[-count // 2 :]


def _compared(
    study: Study, title: str, shares: Callable[[Findings], Iterable[tuple[str, Estimate | None]]]
) -> Element:
    """One group of rows for each thing measured, with a row for each variant."""
    groups: dict[str, list[Row]] = {}
    for number, one in enumerate(study.variants):
        for name, estimate in shares(one):
            heading, label = (name, one.label) if len(study.variants) > 1 else ("", name)
            groups.setdefault(heading, []).append(Row(label, estimate, number))
    return interval_chart(title, groups)
