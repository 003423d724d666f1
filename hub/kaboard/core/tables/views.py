"""All that anyone is shown of a position, and the fingerprint of it that is stored with a move.

Views are packed here, in the core, before the move that leads to them is entered. So a plugin that
can't show a position fails at the move, while nothing has changed.

The fingerprint finds out a replay under edited rules. A harmless edit must not suspend a game, so
a view may gain keys. It may also list a set of words, which Python orders differently in each run.
So a fingerprint has two sums: one of the exact bytes, and one that ignores their order.
"""

import itertools
import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Raw

from kaboard.api import Game, View
from kaboard.api.game import has_secrets
from kaboard.protocol.packing import pack
from kaboard.records.history import History

_ORDERLESS = 0xFFFF
"""The low half of an Adler-32 is the plain sum of the bytes."""
_SCRAMBLE = bytes(sorted(range(256), key=lambda byte: zlib.crc32(bytes([byte]))))
"""Without it, one number going up would cancel another going down in the plain sum."""


class ChoosersTurn(NamedTuple):
    """The position in which one of several seats that choose at once is to move."""

    history: History
    view: Raw
    legal: Raw


class Views:
    __slots__ = (
        "_by_seat", "_for_all", "fingerprint", "history", "is_public", "legal", "movers", "turns",
    )  # fmt: skip

    def __init__(self, history: History, game: Game, seat_count: int) -> None:
        position, to_move = history.position, history.to_move
        if to_move is not None and not (isinstance(to_move, int) and 0 <= to_move < seat_count):
            raise ValueError(f"to_move is {to_move!r}, which is no seat at this table")
        self.history = history
        self.legal = Raw(pack(position.legal()))
        self.is_public = not has_secrets(game, position)
        self._for_all = _view_and_last(history, None)
        self._by_seat = None
        if game.has_secrets:
            self._by_seat = [_view_and_last(history, seat) for seat in range(seat_count)]
            self.fingerprint = _fingerprint([view for view, _ in self._by_seat])
        else:
            self.fingerprint = _fingerprint(self._for_all[:1])
        self.movers: tuple[int, ...] = () if to_move is None else (to_move,)
        self.turns: Mapping[int, ChoosersTurn] | None = None
        """Where seats choose at once, each one's turn, in the order that their moves are played."""
        if len(choosers := position.choosers()) > 1:
            self.movers = tuple(choosers)
            self.turns = {seat: _turn(history.turn_of(seat), seat) for seat in choosers}

    def view_and_last(self, seat: int | None) -> tuple[Raw, Raw]:
        return self._by_seat[seat] if self._by_seat and seat is not None else self._for_all


def fingerprint_matches(stored: int, views: Sequence[View]) -> bool:
    ordered = not any(_may_be_shuffled(value) for view in views for value in view.values())
    mask = -1 if ordered else _ORDERLESS
    for added in _keys_that_may_be_new(views):
        earlier = [{k: value for k, value in view.items() if k not in added} for view in views]
        if not (_fingerprint(earlier) ^ stored) & mask:
            return True
    return False


def _view_and_last(history: History, seat: int | None) -> tuple[Raw, Raw]:
    return Raw(pack(history.position.view(seat))), Raw(pack(history.last(seat)))


def _turn(history: History, seat: int) -> ChoosersTurn:
    if history.to_move != seat:
        raise ValueError(f"choosers() has seat {seat} where to_move is {history.to_move!r}")
    position = history.position
    return ChoosersTurn(history, Raw(pack(position.view(seat))), Raw(pack(position.legal())))


def _fingerprint(views: Sequence[View | Raw]) -> int:
    data = pack(views)
    return zlib.crc32(data) << 16 | zlib.adler32(data.translate(_SCRAMBLE)) & _ORDERLESS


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
