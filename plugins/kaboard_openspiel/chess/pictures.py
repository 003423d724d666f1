"""The pieces, drawn as outlines so that they need no font."""

from types import MappingProxyType

from kaboard_openspiel.chess.board import COLOURS, PIECE_NAMES

_BASE = "M8 38v-3q0-3 4-3h16q4 0 4 3v3z"
_SHAPES = {
    "k": "M12 32C3 21 9 12 20 17C31 12 37 21 28 32zM18.5 16V9H15V6h3.5V2h3v4H25v3h-3.5v7z",
    "q": "M12 32L4 12l8 8L12 6l6 12L20 3l2 15L28 6v14l8-8L28 32z",
    "r": "M12 32l2-16l-4-3V5h5v4h3V5h4v4h3V5h5v8l-4 3l2 16z",
    "b": "M14 32l2-6C8 20 14 12 20 7C26 12 32 20 24 26l2 6zM20 7a2.5 2.5 0 1 1 .1 0zM24 13l-4 6",
    "n": "M12 32c0-7 6-8 7-14l-9 5l-4-4l8-11l1-5l4 3c11 1 13 14 11 26zM15 12h1",
    "p": "M13 32l4-11h-3v-2h3a5.5 5.5 0 1 1 6 0h3v2h-3l4 11z",
}
_PAINT = (("#fff", "#222"), ("#26262e", "#b8b8c4"))
"""The fill and the outline, by seat."""


def picture_name(letter: str) -> str:
    return f"{COLOURS[letter.islower()]}-{PIECE_NAMES[letter.lower()]}"


def _draw(letter: str) -> str:
    fill, outline = _PAINT[letter.islower()]
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40">'
        f'<path d="{_SHAPES[letter.lower()]}{_BASE}" fill="{fill}" stroke="{outline}" '
        'stroke-width="1.3" stroke-linejoin="round" stroke-linecap="round"/></svg>'
    )


PICTURES = MappingProxyType({picture_name(letter): _draw(letter) for letter in "KQRBNPkqrbnp"})
