"""Names that are spelled differently and look the same, such as `ann` with a Cyrillic a.

This follows the skeletons of Unicode's security mechanisms (UTS #39), with two differences: case
is ignored, and two plain ASCII names never count as alike, since `kim` and `kirn` are both fine.
That makes likeness a relation between two names, and no key that could be stored.
"""

import functools
import unicodedata
from collections.abc import Iterator

from kaboard.core.people.names import name_key

_ASCII_PROTOTYPES = str.maketrans({"0": "O", "1": "l", "I": "l", "m": "rn"})
"""All that the data says of ASCII names, so that a hub with no others needn't load it."""
_LEFT_TO_RIGHT = "\u200e"
"""The data has this mark on both sides of a right-to-left letter."""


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


def _skeletons(name: str) -> set[str]:
    """Two, since a capital may look like one letter and its small form like another."""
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
