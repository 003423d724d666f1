"""A position at a table, with all that clients are sent of it."""

from kaboard.api import View
from kaboard.history import History
from kaboard.wire import fields


class Board:
    """Making one asks the game for everything, once.

    So a plugin that can't show a position fails at the move, while nothing has changed.
    """

    __slots__ = ("_has_secrets", "_seen", "history", "legal_field")

    def __init__(self, history: History, has_secrets: bool, seat_count: int) -> None:
        self.history = history
        self._has_secrets = has_secrets
        position = history.position
        self.legal_field = fields({"legal": position.legal()})
        self._seen: dict[int | None, bytes] = {}
        for seat in (None, *range(seat_count)) if has_secrets else (None,):
            self._seen[seat] = fields({"view": position.view(seat), "last": history.last(seat)})

    def view_and_last_fields(self, seat: int | None) -> bytes:
        return self._seen[seat if self._has_secrets else None]

    def view(self, seat: int | None) -> View:
        return self.history.position.view(seat if self._has_secrets else None)
