"""Reads users' text however it was saved, and keeps it from acting as anything but text."""

import codecs
import unicodedata

# Controls, surrogates, and line and paragraph separators.
_UNSAFE_CATEGORIES = frozenset({"Cc", "Cs", "Zl", "Zp"})
# These reorder the text that follows them, so they could make a line say something else.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def decode_file(data: bytes) -> str:
    try:
        text = data.decode(_encoding_of(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    return without_file_marks(text)


def without_file_marks(text: str) -> str:
    """A byte-order mark or DOS's end-of-file mark is the editor's, not the writer's."""
    return text.replace("\ufeff", "").rstrip("\x1a")


def is_unicode(data: bytes) -> bool:
    """Whether `decode_file` reads it without falling back on Windows-1252."""
    try:
        data.decode(_encoding_of(data))
    except UnicodeDecodeError:
        return False
    return True


def is_plain(text: str) -> bool:
    return plain(text) == text


def plain(text: str) -> str:
    """The text as one line that can't move a cursor: unsafe characters become `?` or a space."""
    if text.isprintable():
        return text
    return "".join((" " if c.isspace() else "?") if _is_unsafe(c) else c for c in text)


def _is_unsafe(character: str) -> bool:
    return character in _DIRECTION_CONTROLS or unicodedata.category(character) in _UNSAFE_CATEGORIES


def _encoding_of(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in data[:2]:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8"
