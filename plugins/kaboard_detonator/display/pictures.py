"""The pictures for the page. Each has an outline, so that it shows on light and on dark."""

from types import MappingProxyType

_INK = "#23262e"
_DIGITS = {
    1: "M13.5 16.5 16.5 14V26",
    2: "M12.5 16.5C13 12.5 20 13 19.3 17.3 19 19.5 15 22 12.5 26H20",
    3: "M12.8 15.3C16 12 21.5 16.5 15.8 19.5 22.5 21 18 28.5 12.5 25",
    4: "M18 26V14L11.5 22.5H20.5",
}
"""Drawn as strokes, so that they need no font."""


def _svg(shapes: str) -> str:
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">'
        f'<g stroke="{_INK}" stroke-width="1.2" stroke-linejoin="round" stroke-linecap="round">'
        f"{shapes}</g></svg>"
    )


def _path(outline: str, fill: str, stroke: str = _INK) -> str:
    return f'<path d="{outline}" fill="{fill}" stroke="{stroke}"/>'


def _disc(x: float, y: float, radius: float, fill: str, stroke: str = "none") -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{stroke}"/>'


def _die(face: int) -> str:
    """A four-sided die is a pyramid."""
    digit = f'<path d="{_DIGITS[face]}" fill="none" stroke-width="2.3"/>'
    return _path("M16 1 31.3 23 30 30Z", "#d9d3c0") + _path("M16 1 30 30H1.5Z", "#fffdf6") + digit


def _side_bomb(degrees: int) -> str:
    arrow = _path("M16 1 26 12H6Z", "#ff6a3d")
    ball = _disc(16, 21, 10, _INK, "#f2f2f2") + _disc(12.5, 18, 2.2, "#aab2c4")
    return f'<g transform="rotate({degrees} 16 16)">{arrow}{ball}</g>'


def _crate(contents: str) -> str:
    return (
        _path("M3 7H29V29H3Z", "#e2b06a")
        + _path("M1.5 3H30.5V8H1.5Z", "#b97f3c")
        + f'<g transform="translate(6.5 9) scale(.6)">{contents}</g>'
    )


_BOMB = (
    _path("M19 9 22 6Q24 4 26 5", "none", "#b97f3c")
    + _disc(14.5, 19, 11.5, _INK, "#f2f2f2")
    + _disc(10, 15, 2.6, "#aab2c4")
    + _path("M27 1 28 4 31 5 28 6 27 9 26 6 23 5 26 4Z", "#ffd43b", "#ff6a3d")
)
_SPIKE = _path("M2 27 6.5 10 11 24 16 3 21 24 25.5 10 30 27Z", "#d5dbe5") + _path(
    "M1 26H31V30H1Z", "#7d8796"
)

_SHAPES = {
    "bomb": _BOMB,
    "bomb_c": _path("M1 1 16 7 31 1 25 16 31 31 16 25 1 31 7 16Z", "#ff6a3d")
    + _disc(16, 16, 10, _INK, "#f2f2f2")
    + _disc(12.5, 13, 2.2, "#aab2c4"),
    **{f"bomb_{spot}": _side_bomb(90 * turns) for turns, spot in enumerate("nesw")},
    "spike": _SPIKE,
    "coin": _disc(16, 16, 14, "#ffd43b", "#8a6100")
    + _disc(16, 16, 10.5, "#f6b91a", "#c98f00")
    + _path("M16 9 18 14 23 14.3 19 17.5 20.4 22.5 16 19.6 11.6 22.5 13 17.5 9 14.3 14 14Z",
            "#fff3bf", "none"),
    "rough": _path("M10 20 18 6 26 20Z", "#a58455")
    + _path("M1 27 9 12 17 27Z", "#c4a370")
    + _path("M16 27 24 16 31 27Z", "#c4a370"),
    "coin_card": '<circle cx="16" cy="16" r="11" fill="none" stroke="#b98a12" stroke-width="2"'
    ' stroke-dasharray="2 4.9"/>',
    "bomb_box": _crate(_BOMB),
    "spike_box": _crate(_SPIKE),
    "bedrock": _path("M1 11 9 13 14 9 22 12 31 8M14 9 13 1M9 13 11 21 4 27M11 21 20 23 22 12"
                     "M20 23 24 31M20 23 31 20", "none", "#8e9bb0"),
    "bomb_and_spike": f'<g transform="scale(.62)">{_BOMB}</g>'
    f'<g transform="translate(12 12) scale(.62)">{_SPIKE}</g>',
    "burst": _path("M16 1 19 10 27 4 23 13 31 16 23 19 27 28 19 22 16 31 13 22 5 28 9 19 1 16 9 13"
                   " 5 4 13 10Z", "#ff6a3d")
    + _disc(16, 16, 5, "#ffd43b"),
    "boulder": _path("M2 24 5 11 14 3 24 6 30 17 28 27 10 29Z", "#8b8d94")
    + _path("M5 11 14 3 24 6 19 14 10 16Z", "#b9bbc2")
    + _path("M19 14 22 22 28 27M10 16 8 23", "none"),
    **{f"die_{face}": _die(face) for face in _DIGITS},
}  # fmt: skip

PICTURES = MappingProxyType({name: _svg(shapes) for name, shapes in _SHAPES.items()})
