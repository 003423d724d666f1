"""Arranges a scene: the grid, the panels and legend beside it, and cards and story below."""

from collections.abc import Sequence

from kaboard_telnet.drawing.grids import draw_grid, highlight_legend
from kaboard_telnet.drawing.layout import WIDTH, Data, beside, flow, paint, paragraph, widest, wrap

NARROWEST_SIDE = 16
WIDEST_SIDE = 44
SIDE_HEIGHT = 16
FACE_DOWN = "##"


def draw_scene(scene: Data, colour: bool = False) -> list[str]:
    """The scene as lines for a terminal of 80 columns. It is complete without colour."""
    warning = scene["warning"] and f"!! {scene['warning']}"
    return [
        *_picture(scene, colour),
        *paragraph(scene["story"]),
        *_hands(scene, colour),
        *paragraph(warning, "danger", colour),
    ]


def _picture(scene: Data, colour: bool) -> list[str]:
    grid = draw_grid(scene["grid"], colour) if scene["grid"] else []
    indent = widest(grid) + 1
    if not grid or WIDTH - indent < NARROWEST_SIDE:
        return [line.rstrip() for line in grid] + _side(
            scene, WIDTH, 0 if grid else SIDE_HEIGHT, colour
        )
    indent = max(indent, min(indent + 3, WIDTH - WIDEST_SIDE))
    height = max(len(grid), SIDE_HEIGHT)
    side = _side(scene, min(WIDTH - indent, WIDEST_SIDE), height, colour)
    # What overflows the column takes fewer lines across the whole screen.
    return beside(grid, side[:height], indent) + flow([line.strip() for line in side[height:]])


def _side(scene: Data, width: int, height: int, colour: bool) -> list[str]:
    """The panels and the legend, as airy as `height` lines allow."""
    panels = [_panel(panel, width, colour) for panel in scene["panels"]]
    legend = [_entry(item, colour) for item in _legend(scene)]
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
        lines += wrap(f"{label}: {value}" if label and value else label + value, width, hang=2)
    return lines


def _legend(scene: Data) -> list[Data]:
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


def _hands(scene: Data, colour: bool) -> list[str]:
    playable = {tap for choice in scene["choices"] for tap in choice["taps"][:1]}
    lines = []
    for hand in scene["hands"]:
        if hand["cards"]:
            title = paint(hand["title"] and f"{hand['title']}:", "solid", colour)
            lines += flow([title, *(_card(card, playable, colour) for card in hand["cards"])])
    return lines


def _card(card: Data, playable: set[str], colour: bool) -> str:
    word = card["name"] or card["text"] or card["label"] or FACE_DOWN
    face = paint(word, card["role"], colour)
    if card["name"] in playable:
        face = f"[{face}]"
    return f"{face} ({paint(card['caption'], 'plain', colour)})" if card["caption"] else face
