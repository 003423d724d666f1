"""A table: the committed state that everyone sees, and the pending one that changes build on."""

from dataclasses import dataclass

from kaboard.api import Game
from kaboard.core.tables.events import TableSpec
from kaboard.core.tables.state import TableState
from kaboard.protocol.errors import Refusal
from kaboard.records.history import History


@dataclass(slots=True, eq=False)
class Table:
    spec: TableSpec
    plugin: Game | None
    """None for a suspended table, whose game can't be loaded."""
    committed: TableState
    pending: TableState
    committed_events: int
    pending_events: int
    changed_at: float
    suspended_because: str = ""
    known_to_be_public: bool = False
    """Whether a suspended table's plugin, though it can't run it, says that it has no secrets."""
    holders: frozenset[int] = frozenset()
    """The players whose names this table keeps taken."""
    rematch_of: int | None = None
    start: History | None = None
    """Where a long opening leads, kept until play starts so that it needn't be played twice."""

    @property
    def game(self) -> Game:
        if self.plugin is None:
            raise Refusal("not_found", self.suspended_because)
        return self.plugin
