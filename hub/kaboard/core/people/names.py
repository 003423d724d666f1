"""What makes a name, and when two names are the same."""

import re
import unicodedata

from kaboard.computer.levels import LEVELS
from kaboard.protocol.errors import Refusal

MAX_NAME_LENGTH = 20
MAX_MARKS_ON_A_LETTER = 4
RESERVED = frozenset({"me", *LEVELS})
HUB_NAMES = frozenset({"admin", "computer", "host", "hub", "kaboard"})
"""Anyone may have these, but they could be taken for the hub or its host."""

# Unicode counts these as letters or marks, but they show nothing, so they could copy a name.
_INVISIBLE = frozenset(
    map(chr, (0x34F, 0x115F, 0x1160, 0x17B4, 0x17B5, 0x3164, 0xFFA0, *range(0xFE00, 0xFE10)))
) | frozenset(map(chr, (*range(0x180B, 0x1810), *range(0xE0100, 0xE01F0))))
_JOINERS = "\u200c\u200d"
_VIRAMA = 9
"""The combining class of the marks that join consonants in Indic scripts."""
_RULE = f"a name is 1 to {MAX_NAME_LENGTH} letters, digits, _ or -, with no spaces"


def name_key(name: str) -> str:
    """The form in which names are compared."""
    letters = name.strip().replace(_JOINERS[0], "").replace(_JOINERS[1], "")
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", letters).casefold())


def shown_name(name: str) -> str:
    """A player's name, marked if it could pass for the hub's own, like `Computer-hard`."""
    return f"{name} (player)" if name_key(first_word(name)) in HUB_NAMES else name


def first_word(name: str) -> str:
    return re.split(r"[-_\d]", name, maxsplit=1)[0]


def checked_name(text: str) -> str:
    """The name as it will be stored."""
    if len(text) > 10 * MAX_NAME_LENGTH:
        raise Refusal("bad_request", _RULE)
    name = unicodedata.normalize("NFC", text.strip())
    if not 1 <= _letter_count(name) <= MAX_NAME_LENGTH:
        raise Refusal("bad_request", _RULE)
    if name_key(name) in RESERVED:
        raise Refusal("bad_request", f"the name {name} is reserved; please choose another")
    return name


def _letter_count(name: str) -> int:
    """How many letters there are, not counting their marks, or 0 if anything else is there."""
    letters = marks = 0
    for index, character in enumerate(name):
        category = unicodedata.category(character)
        if character in _INVISIBLE:
            return 0
        if character in _JOINERS and index and _may_join(name[index - 1], name[index + 1 :][:1]):
            continue
        if category[0] == "L" or category == "Nd" or character in "_-":
            letters, marks = letters + 1, 0
        elif category in ("Mn", "Mc") and letters and marks < MAX_MARKS_ON_A_LETTER:
            marks += 1
        else:
            return 0
    return letters


def _may_join(before: str, after: str) -> bool:
    """Joiners are spelling in Arabic script and beside a virama. Elsewhere they show nothing."""
    neighbours = before + after
    return not set(neighbours) & set(_JOINERS) and (
        any(unicodedata.combining(character) == _VIRAMA for character in neighbours)
        or all(unicodedata.name(character, "").startswith("ARABIC") for character in neighbours)
    )
