"""Keeps what users write from acting as anything but text."""

import unicodedata

# Controls, surrogates, and line and paragraph separators.
_UNSAFE_CATEGORIES = frozenset({"Cc", "Cs", "Zl", "Zp"})
# These reorder the text that follows them, so they could make a line say something else.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def is_plain(text: str) -> bool:
    return text.isprintable() or not any(map(_is_unsafe, text))


def plain(text: str) -> str:
    """The text as one line that can't move a cursor: unsafe characters become `?` or a space."""
    if text.isprintable():
        return text
    return "".join((" " if c.isspace() else "?") if _is_unsafe(c) else c for c in text)


def _is_unsafe(character: str) -> bool:
    return character in _DIRECTION_CONTROLS or unicodedata.category(character) in _UNSAFE_CATEGORIES
