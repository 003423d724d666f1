"""A table: the committed state that everyone sees, and the pending one that changes build on."""

from dataclasses import dataclass

from kaboard.api import Game
from kaboard.core.tables.events import TableSpec
from kaboard.core.tables.offers import Offers
from kaboard.core.tables.state import TableState
from kaboard.protocol.errors import Refusal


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
    offers: Offers | None = None
    """Perhaps those of an earlier position: read them with `current_offers`."""
    rematch_of: int | None = None

    @property
    def game(self) -> Game:
        if self.plugin is None:
            raise Refusal("not_found", self.shelved_because)
        return self.plugin

    def current_offers(self) -> Offers | None:
        self.offers = self.offers and self.offers.at(self.committed)
        return self.offers
