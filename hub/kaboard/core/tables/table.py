"""A table: the committed state that everyone sees, and the pending one that changes build on."""

from dataclasses import dataclass, field

from kaboard.api import Game
from kaboard.core.tables.events import TableSpec
from kaboard.core.tables.state import TableState
from kaboard.protocol.errors import Refusal


@dataclass(slots=True)
class UndoRequest:
    """Lasts until the position changes. It is not stored, since asking again costs nothing."""

    revision: str
    seat: int | None
    """Who is asking, or None once the request was declined."""
    agreed: set[int] = field(default_factory=set)
    """The seats of every side that has agreed."""
    asked: set[int] = field(default_factory=set)
    """The seats that have had their one request at this position."""


@dataclass(slots=True, eq=False)
class Table:
    spec: TableSpec
    plugin: Game | None
    """None for a shelved table, whose game can't be loaded."""
    committed: TableState
    pending: TableState
    committed_events: int
    pending_events: int
    changed_at: float
    shelved_because: str = ""
    known_to_be_public: bool = False
    """Whether a shelved table's plugin, though it can't run it, says that it has no secrets."""
    holders: frozenset[int] = frozenset()
    """The players whose names this table keeps taken."""
    undo_request: UndoRequest | None = None
    rematch_of: int | None = None

    @property
    def game(self) -> Game:
        if self.plugin is None:
            raise Refusal("not_found", self.shelved_because)
        return self.plugin

    def undo_asker(self) -> int | None:
        request, state = self.undo_request, self.committed
        current = request and request.revision == state.revision and state.status == "playing"
        return request.seat if request and current else None
