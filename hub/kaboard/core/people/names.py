"""What makes a name, and when two names are the same."""

import unicodedata

from kaboard.computer.levels import LEVELS
from kaboard.protocol.errors import Refusal

MAX_NAME_LENGTH = 20
MAX_MARKS_ON_A_LETTER = 4
RESERVED = frozenset({"me", *LEVELS})

# Unicode counts these as letters or marks, but they show nothing, so they could copy a name.
_INVISIBLE = frozenset(
    map(chr, (0x34F, 0x115F, 0x1160, 0x17B4, 0x17B5, 0x3164, 0xFFA0, *range(0xFE00, 0xFE10)))
) | frozenset(map(chr, (*range(0x180B, 0x1810), *range(0xE0100, 0xE01F0))))
_RULE = f"a name is 1 to {MAX_NAME_LENGTH} letters, digits, _ or -, with no spaces"


def name_key(name: str) -> str:
    """The form in which names are compared."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name.strip()).casefold())


def checked_name(text: str) -> str:
    """The name as it will be shown."""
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
    for character in name:
        category = unicodedata.category(character)
        if character in _INVISIBLE:
            return 0
        if category[0] == "L" or category == "Nd" or character in "_-":
            letters, marks = letters + 1, 0
        elif category in ("Mn", "Mc") and letters and marks < MAX_MARKS_ON_A_LETTER:
            marks += 1
        else:
            return 0
    return letters
