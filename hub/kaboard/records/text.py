"""Reads users' text however it was saved, and keeps it from acting as anything but text."""

import unicodedata
from typing import NamedTuple

from kaboard.api import KaboardError

CODE_PAGES = {
    "cp1252": "Western European",
    "iso8859-1": "Western European (ISO)",
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1254": "Turkish",
    "iso8859-9": "Turkish (ISO)",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp1258": "Vietnamese",
    "cp932": "Japanese",
    "euc_jis_2004": "Japanese (EUC)",
    "cp949": "Korean",
    "gb18030": "Chinese, simplified",
    "big5hkscs": "Chinese, traditional",
}
"""What editors and spreadsheets save besides Unicode. Short files need the choice kept narrow."""
_UNICODE = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be"),
)

# Controls, surrogates, and line and paragraph separators.
_UNSAFE_CATEGORIES = frozenset({"Cc", "Cs", "Zl", "Zp"})
# These reorder the text that follows them, so they could make a line say something else.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


class BadEncoding(KaboardError):
    """A file isn't in the encoding that was named, or there is no such encoding."""


class Decoded(NamedTuple):
    text: str
    guessed: str | None
    """The encoding, if it was guessed and so may be wrong. Tell the person who gave the file."""


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """A file's text, in the encoding that is named or else in the one that chardet finds."""
    if encoding:
        try:
            return Decoded(_without_file_marks(data.decode(encoding)), None)
        except (LookupError, ValueError):
            raise BadEncoding(f"the file can't be read as {encoding!r:.40}") from None
    import chardet  # its models take as long to load as the whole SDK

    found = chardet.detect(
        data.rstrip(b"\x1a"),
        max_bytes=len(data) + 1,
        include_encodings=(*_UNICODE, *CODE_PAGES),
        prefer_superset=True,
        compat_names=False,
    )
    name = found["encoding"] or "utf-8"  # chardet names none for text with control characters
    text = _without_file_marks(data.decode(name, errors="replace"))
    return Decoded(text, None if found["encoding"] in _UNICODE or text.isascii() else name)


def _without_file_marks(text: str) -> str:
    """A byte-order mark or DOS's end-of-file mark is the editor's, not the writer's."""
    return text.replace("\ufeff", "").rstrip("\x1a")


def is_plain(text: str) -> bool:
    return plain(text) == text


def plain(text: str) -> str:
    """The text as one line that can't move a cursor: unsafe characters become `?` or a space."""
    if text.isprintable():
        return text
    return "".join((" " if c.isspace() else "?") if _is_unsafe(c) else c for c in text)


def _is_unsafe(character: str) -> bool:
    return character in _DIRECTION_CONTROLS or unicodedata.category(character) in _UNSAFE_CATEGORIES
