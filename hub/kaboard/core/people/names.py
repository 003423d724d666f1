"""What makes a name, and when two names are the same.

Names that are spelled differently may look the same, such as `ann` with a Cyrillic a. To find
them, this follows the skeletons of Unicode's security mechanisms (UTS #39), with two differences:
case is ignored, and two plain ASCII names never count as alike, since `kim` and `kirn` are both
fine. That makes likeness a relation between two names, and no key that could be stored.
"""

import functools
import re
import unicodedata
from collections.abc import Iterator

from kaboard.computer.levels import LEVELS
from kaboard.protocol.errors import Refusal

MAX_NAME_LENGTH = 20
"""The limit for a name that a player chooses."""
MAX_GIVEN_NAME_LENGTH = 40
"""The limit for a name that the host gives, such as a pupil's whole name."""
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
_ASCII_PROTOTYPES = str.maketrans({"0": "O", "1": "l", "I": "l", "m": "rn"})
"""All that the data says of ASCII names, so that a hub with no others needn't load it."""
_LEFT_TO_RIGHT = "\u200e"
"""The data has this mark on both sides of a right-to-left letter."""


def name_key(name: str) -> str:
    """The form in which names are compared."""
    letters = name.strip().replace(_JOINERS[0], "").replace(_JOINERS[1], "")
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", letters).casefold())


def bare_letters(text: str) -> str:
    """Without case, accents or hyphens, so that `zoe muller` matches `Zoë-Müller`."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def shown_name(name: str) -> str:
    """A player's name, marked if it could pass for the hub's own, like `Computer-hard`."""
    return f"{name} (player)" if name_key(first_word(name)) in HUB_NAMES else name


def first_word(name: str) -> str:
    return re.split(r"[-_\d]", name, maxsplit=1)[0]


def name_from(words: str) -> str:
    """The name that a person's own words make: `Ann O'Neil` is `Ann-ONeil`."""
    letters = re.sub(r"['\u2019`]", "", unicodedata.normalize("NFC", words))
    kept = (c if c in "_-" or unicodedata.category(c)[0] in "LMN" else " " for c in letters)
    parts = [part for part in "".join(kept).split() if part.strip("-_")]
    # Chinese lists pad a short name with spaces, which are no breaks between words.
    is_padded = all(len(part) == 1 and is_han(part) for part in parts)
    return ("" if is_padded else "-").join(parts)


def as_name(typed: str) -> str:
    """The host may type a name as a class list has it, such as `Ann O'Neil`."""
    return name_from(typed) if len(typed.split()) > 1 else typed


def is_han(text: str) -> bool:
    """Whether it is all Chinese characters or Hangul, in which a family name comes first."""
    return all(unicodedata.name(c, "").startswith(("CJK", "HANGUL")) for c in text)


def checked_name(text: str, longest: int = MAX_GIVEN_NAME_LENGTH) -> str:
    """The name as it will be stored."""
    name = unicodedata.normalize("NFC", text.strip()) if len(text) <= 10 * longest else ""
    if not 1 <= (letters := _letter_count(name)) <= longest:
        most = longest if letters else MAX_NAME_LENGTH
        raise Refusal(
            "bad_request", f"a name is 1 to {most} letters, digits, _ or -, with no spaces"
        )
    if name_key(name) in RESERVED:
        raise Refusal("bad_request", f"the name {name} is reserved; please choose another")
    return name


def same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other) or (
        not (one.isascii() and other.isascii())
        and not _skeletons(one).isdisjoint(_skeletons(other))
    )


class Lookalikes:
    """A set of names, searched by how they look."""

    def __init__(self) -> None:
        self._by_skeleton: dict[str, tuple[str, ...]] = {}

    def add(self, name: str) -> None:
        for skeleton in _skeletons(name):
            if name not in (names := self._by_skeleton.get(skeleton, ())):
                self._by_skeleton[skeleton] = (*names, name)

    def discard(self, name: str) -> None:
        for skeleton in _skeletons(name):
            if rest := tuple(n for n in self._by_skeleton.pop(skeleton, ()) if n != name):
                self._by_skeleton[skeleton] = rest

    def like(self, name: str) -> Iterator[str]:
        for skeleton in sorted(_skeletons(name)):
            yield from (n for n in self._by_skeleton.get(skeleton, ()) if same_name(name, n))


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


def _skeletons(name: str) -> set[str]:
    """There are two, since a capital may look like one letter and its small form like another."""
    return {_prototypes(name_key(form)).casefold() for form in (name, _prototypes(name))}


def _prototypes(text: str) -> str:
    if text.isascii():
        return text.translate(_ASCII_PROTOTYPES)
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_table()))


@functools.cache
def _table() -> dict[int, str]:
    """The library lists each pair both ways. A group's prototype is the one with many partners."""
    from confusable_homoglyphs.confusables import confusables_data

    partners = {
        text.strip(_LEFT_TO_RIGHT): [other["c"].strip(_LEFT_TO_RIGHT) for other in others]
        for text, others in confusables_data.items()
    }
    return {
        ord(text): other
        for text, (other, *more) in partners.items()
        if len(text) == 1 and not more
        if len(other) > 1 or len(partners[other]) > 1 or other < text
    }
