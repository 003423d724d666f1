"""Arranges a scene: the grid, the panels and legend beside it, and cards and story below."""

from collections.abc import Iterable, Sequence

from kaboard.records.text import plain
from kaboard_telnet.drawing.grids import draw_grid, highlight_legend
from kaboard_telnet.drawing.layout import WIDTH, Data, beside, flow, paint, paragraph, widest, wrap

NARROWEST_SIDE = 16
WIDEST_SIDE = 44
SIDE_HEIGHT = 16
LONGEST_GAUGE = 10
FACE_DOWN = "##"


def draw_scene(scene: Data, colour: bool = False) -> list[str]:
    """The scene as lines for a terminal of 80 columns. It is complete without colour."""
    return [
        *draw_top(scene, colour, WIDTH)[0],
        *paragraph(scene["story"]),
        *draw_hands(scene, colour, WIDTH),
        *draw_warning(scene, colour, WIDTH),
    ]


def draw_top(
    scene: Data, colour: bool, width: int, heading: Sequence[str] = (), zoom: int = 1
) -> tuple[list[str], tuple[int, int]]:
    """The grid, with a heading, the panels and the legend beside it, or else under it.

    It also returns the row and column at which the heading starts.
    """
    grid = draw_grid(scene["grid"], colour, zoom) if scene["grid"] else []
    indent = widest(grid) + 1
    if not grid or width - indent < NARROWEST_SIDE:
        side = _side(scene, heading, width, 0 if grid else SIDE_HEIGHT, colour)
        return [line.rstrip() for line in grid] + side, (len(grid), 0)
    indent = max(indent, min(indent + 3, width - WIDEST_SIDE))
    height = max(len(grid), SIDE_HEIGHT)
    side = _side(scene, heading, min(width - indent, WIDEST_SIDE), height, colour)
    # What overflows the column takes fewer lines across the whole screen.
    overflow = flow([line.strip() for line in side[height:]], width)
    return beside(grid, side[:height], indent) + overflow, (0, indent)


def taps_for(scene: Data, move: str) -> list[str]:
    """The names of the cells, cards and buttons by which a legal move is picked."""
    return next((choice["taps"] for choice in scene["choices"] if choice["move"] == move), [])


def with_advice(scene: Data, names: Iterable[str]) -> Data:
    """The scene, with the cells of these names marked as those of an advised move."""
    if (grid := scene["grid"]) is None:
        return scene
    advised = {*names}
    cells = [
        [cell | {"highlight": "advised"} if cell["name"] in advised else cell for cell in row]
        for row in grid["cells"]
    ]
    return scene | {"grid": grid | {"cells": cells}}


def draw_warning(scene: Data, colour: bool, width: int) -> list[str]:
    return wrap(paint(scene["warning"] and f"!! {scene['warning']}", "danger", colour), width)


def _side(scene: Data, heading: Sequence[str], width: int, height: int, colour: bool) -> list[str]:
    """The panels and the legend, as airy as `height` lines allow."""
    panels = [[*heading], *(_panel(panel, width, colour) for panel in scene["panels"])]
    legend = [_entry(item, colour) for item in legend_of(scene)]
    listed = [line for entry in legend for line in wrap(entry, width, hang=2)]
    packed = flow(legend, width)
    layouts = (
        _stack([*panels, listed], gap=[""]),
        _stack([*panels, packed], gap=[""]),
        _stack([*panels, packed], gap=[]),
    )
    return next((lines for lines in layouts if len(lines) <= height), layouts[-1])


def _panel(panel: Data, width: int, colour: bool) -> list[str]:
    lines = wrap(paint(panel["title"], "solid", colour), width)
    for item in panel["items"]:
        label = paint(item["label"], item["role"], colour)
        value = paint(item["value"], "plain", colour)
        line = f"{label}: {value}" if label and value else label + value
        if item["gauge"] and widest([gauged := f"{line} {_gauge(*item['gauge'])}"]) <= width:
            line = gauged
        lines += wrap(line, width, hang=2)
    return lines


def _gauge(left: int, whole: int, *_: int) -> str:
    length = min(whole, LONGEST_GAUGE)
    filled = min(length, round(length * left / max(whole, 1)))
    return f"[{('=' * filled).ljust(length)}]"


def legend_of(scene: Data) -> list[Data]:
    explained = {item.get(key) for item in scene["legend"] for key in ("label", "highlight")}
    highlights = highlight_legend(scene["grid"]) if scene["grid"] else []
    return [
        *scene["legend"],
        *(item for item in highlights if not {item["label"], item["role"]} & explained),
    ]


def _entry(item: Data, colour: bool) -> str:
    return f"{paint(item['label'], item['role'], colour)} {paint(item['value'], 'plain', colour)}"


def _stack(blocks: Sequence[list[str]], gap: list[str]) -> list[str]:
    return [line for block in blocks if block for line in gap + block][len(gap) :]


def draw_hands(scene: Data, colour: bool, width: int) -> list[str]:
    playable = {tap for choice in scene["choices"] for tap in choice["taps"][:1]}
    lines = []
    for hand in scene["hands"]:
        if hand["cards"]:
            title = paint(hand["title"] and f"{hand['title']}:", "solid", colour)
            lines += flow(
                [title, *(_card(card, playable, colour) for card in hand["cards"])], width
            )
    return lines


def _card(card: Data, playable: set[str], colour: bool) -> str:
    """Its face, after the name to type for it if the two differ. Brackets say it can be played."""
    face = paint(card["text"] or card["name"] or card["label"] or FACE_DOWN, card["role"], colour)
    if card["name"] and card["text"] and card["name"].casefold() != card["text"].casefold():
        face = f"{plain(card['name'])}={face}"
    if card["name"] in playable:
        face = f"[{face}]"
    return f"{face} ({plain(card['caption'])})" if card["caption"] else face
