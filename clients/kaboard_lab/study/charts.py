"""The report's two kinds of plot, as inline SVG. The style sheet gives the colours."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from kaboard_lab.html.markup import tag
from kaboard_lab.study.estimates import Estimate
from kaboard_lab.study.summary import percent

_COLOURS = 6
_LABEL_CHARACTERS = 40
_ROW_HEIGHT = 22
_GROUP_GAP = 12


class Row(NamedTuple):
    label: str
    estimate: Estimate | None
    variant: int
    """Which variant it belongs to, counted from 0."""


def interval_chart(title: str, groups: Mapping[str, Sequence[Row]]) -> Element:
    """Shares from 0 to 100%, each a dot on its interval, under their groups' headings."""
    left, span = 300, 410
    marks: list[Element] = []
    y = 8.0
    for heading, rows in groups.items():
        y += _GROUP_GAP
        for number, row in enumerate(rows):
            if number == 0 and heading:
                y += _ROW_HEIGHT
                marks.append(_text(heading, left - 14, y, "end heading"))
            y += _ROW_HEIGHT
            marks.append(_text(row.label, left - 14, y, "end"))
            marks.append(_text(percent(row.estimate), left + span + 14, y, "start"))
            if row.estimate:
                marks.append(_dot(row.estimate, row.variant, left, span, y))
    grid = []
    for quarter in range(5):
        x = left + span * quarter / 4
        grid.append(tag("line", x1=x, x2=x, y1=26, y2=y + 12, class_="grid"))
        grid.append(_text(f"{quarter / 4:.0%}", x, 14, "middle faint"))
    return tag("div", _svg(title, 830, y + 18, [*grid, *marks]), class_="wide")


def line_chart(
    title: str, x_label: str, curves: Mapping[str, Sequence[tuple[float, float]]]
) -> Element:
    """One curve for each variant, with both axes starting at 0."""
    left, bottom, width, height = 40, 215, 350, 200
    points = [point for curve in curves.values() for point in curve]
    x_ticks = _ticks(max((x for x, _ in points), default=0))
    y_ticks = _ticks(max((y for _, y in points), default=0))

    def place(x: float, y: float) -> tuple[float, float]:
        return left + width * x / x_ticks[-1], bottom - height * y / y_ticks[-1]

    marks = [_text(x_label, left + width / 2, bottom + 34, "middle faint")]
    marks += [_text(str(x), place(x, 0)[0], bottom + 14, "middle faint") for x in x_ticks]
    for tick in y_ticks:
        _, y = place(0, tick)
        marks.append(tag("line", x1=left, x2=left + width, y1=y, y2=y, class_="grid"))
        marks.append(_text(str(tick), left - 8, y, "end faint"))
    keys = []
    for variant, (label, curve) in enumerate(curves.items()):
        path = " ".join("{:.1f},{:.1f}".format(*place(*point)) for point in curve)
        marks.append(tag("polyline", tag("title", label), points=path, class_=_colour(variant)))
        line = tag("polyline", points="0,5 28,5", class_=_colour(variant))
        keys.append(tag("span", tag("svg", line, width=28, height=10), f" {label}"))
    legend = tag("div", *(keys if len(keys) > 1 else []), class_="legend")
    return tag("figure", tag("figcaption", title), _svg(title, 410, 260, marks), legend)


def _dot(estimate: Estimate, variant: int, left: float, span: float, y: float) -> Element:
    low, value, high = (left + span * x for x in (estimate.low, estimate.value, estimate.high))
    return tag(
        "g",
        tag("line", x1=low, x2=high, y1=y, y2=y, class_="interval"),
        tag("circle", cx=value, cy=y, r=5),
        class_=_colour(variant),
    )


def _ticks(most: float) -> range:
    """A few round whole numbers, from 0 to `most` or just beyond."""
    most = max(most, 1)
    unit = 10 ** max(0, math.floor(math.log10(most)) - 1)
    step = next(unit * factor for factor in (1, 2, 5, 10, 20) if unit * factor * 6 >= most)
    return range(0, math.ceil(most / step) * step + 1, step)


def _colour(variant: int) -> str:
    return f"colour{variant % _COLOURS}" + (" dashed" if variant // _COLOURS % 2 else "")


def _text(text: str, x: float, y: float, style: str) -> Element:
    if len(text) <= _LABEL_CHARACTERS:
        return tag("text", text, x=x, y=y, class_=style)
    short = text[: _LABEL_CHARACTERS - 1] + "…"
    return tag("text", short, tag("title", text), x=x, y=y, class_=style)


def _svg(title: str, width: float, height: float, marks: Sequence[Element]) -> Element:
    box = f"0 0 {width:g} {height:g}"
    return tag("svg", *marks, viewBox=box, role="img", aria_label=title, class_="chart")
