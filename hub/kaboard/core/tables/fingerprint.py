"""A number stored with each move, by which a replay under edited rules is found out.

It sums up the views of the position that the move reached. A harmless edit must not suspend a
game, so a view may gain keys. It may also list a set of words, which Python orders differently
in each run. So there are two sums: one of the exact bytes, and one that ignores their order.
"""

import itertools
import zlib
from collections.abc import Callable, Iterator, Sequence

from kaboard.api import View

_ORDERLESS = 0xFFFF
"""The low half of an Adler-32 is the plain sum of the bytes."""
_SCRAMBLE = bytes(sorted(range(256), key=lambda byte: zlib.crc32(bytes([byte]))))
"""Without it, one number going up would cancel another going down in the plain sum."""


def fingerprint(data: bytes) -> int:
    return zlib.crc32(data) << 16 | zlib.adler32(data.translate(_SCRAMBLE)) & _ORDERLESS


def matches(stored: int, views: Sequence[View], spell: Callable[[object], bytes]) -> bool:
    ordered = not any(_may_be_shuffled(value) for view in views for value in view.values())
    mask = -1 if ordered else _ORDERLESS
    for added in _keys_that_may_be_new(views):
        earlier = [{k: value for k, value in view.items() if k not in added} for view in views]
        if not (fingerprint(spell(earlier)) ^ stored) & mask:
            return True
    return False


def _keys_that_may_be_new(views: Sequence[View]) -> Iterator[Sequence[str]]:
    """The keys that an edit is taken to have added: none, any one or two, or the last few."""
    keys = list(dict.fromkeys(key for view in views for key in view))
    for count in range(3):
        yield from itertools.combinations(keys, count)
    yield from (keys[start:] for start in range(1, len(keys) - 2))


def _may_be_shuffled(value: object) -> bool:
    if isinstance(value, dict):
        return len(value) > 1 or any(map(_may_be_shuffled, value.values()))
    if isinstance(value, list | tuple):
        return any(not isinstance(inner, int | float | None) for inner in value)
    return False
