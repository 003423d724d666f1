"""The files: a report for whoever ran the contest, and those that are safe to hand out."""

from collections.abc import Iterator, Mapping
from importlib import resources
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from kaboard.api.option import write_options
from kaboard.coach.review import Review
from kaboard_lab.arena.contest import Contest
from kaboard_lab.arena.feedback.entrant_page import (
    COUNTS,
    EntrantPage,
    FinishedContest,
    Readership,
    table,
)
from kaboard_lab.arena.feedback.replays import Replays
from kaboard_lab.arena.report import rating_of, remark_on
from kaboard_lab.arena.run import feedback_file
from kaboard_lab.html.markup import document, note, tag
from kaboard_lab.html.scenes import scene_style


def documents(
    contest: Contest, results: Mapping[str, Any], folder: Path
) -> Iterator[tuple[str, str]]:
    """Each file's name within the results' folder, with its text."""
    finished = FinishedContest(contest, results)
    game, reviews = contest.schedule.game, dict[int, Review]()
    title = f"Arena: {game.title}"

    replays, host = Replays(game, reviews), Readership(finished, records=folder / "records")
    pages = [EntrantPage(finished, row, host, replays).section() for row in finished.rows]
    # The standings come last, so that the style can hide them behind any other page.
    yield "report.html", _document(title, replays, *pages, _standings(finished, host))

    public = Readership(finished)
    yield "anonymous.html", _document(title, None, _standings(finished, public))

    for row in finished.rows:
        if row["path"] and row["name"] not in results["against"]:
            replays, author = Replays(game, reviews), Readership(finished, author=row["name"])
            page = EntrantPage(finished, row, author, replays).section()
            yield feedback_file(row["name"]), _document(f"{title}: {row['name']}", replays, page)


def _standings(finished: FinishedContest, readers: Readership) -> Element:
    results = finished.results
    lines = (
        [
            readers.mention(row["name"]),
            *rating_of(row, results),
            *(row[key] for key in (*COUNTS, "forfeits")),
            tag("code", f"{(row['path'] or '') * readers.is_host} {remark_on(row, results)}"),
        ]
        for row in finished.rows
    )
    guide = "A name leads to its page." if readers.is_host else "Your feedback gives your place."
    return tag(
        "section",
        tag("h1", finished.contest.schedule.game.title),
        note("{games} games".format_map(results) + f", seed {results['seed']}" * readers.is_host),
        note(write_options(results["options"])),
        table(["", "Elo", "95%", *COUNTS, "forfeits", ""], lines),
        note(f"{guide} Ratings whose intervals overlap may be in any order."),
        id="standings",
    )


def _document(title: str, replays: Replays | None, *sections: Element) -> str:
    if replays is None:
        return document(title, _resource("page.css"), *sections)
    return document(
        title,
        _resource("page.css") + scene_style(),
        *sections,
        tag("script", replays.data(), type="application/json", id="elements"),
        tag("script", _resource("page.js")),
    )


def _resource(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text(encoding="utf-8")
