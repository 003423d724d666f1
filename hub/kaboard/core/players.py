"""Who is who."""

from dataclasses import dataclass, field
from typing import NamedTuple

from kaboard.core.events import Kind
from kaboard.core.names import name_key


class Account(NamedTuple):
    """What is stored of a player. A guest's is first stored when they take a seat."""

    id: int
    name: str
    kind: Kind
    code_hash: str
    password_hash: str | None = None


@dataclass(slots=True, eq=False)
class Player:
    account: Account
    gone_since: float | None
    """None while connected."""
    is_stored: bool = False
    saves_pending: int = 0
    """While their account is being stored, nobody else may take the name."""
    tables: set[int] = field(default_factory=set)
    """The unfinished tables that they sit at."""


class Roster:
    """The players who are connected or seated. All others live in the archive, if anywhere."""

    def __init__(self, last_id: int) -> None:
        self._last_id = last_id
        self.by_id: dict[int, Player] = {}
        self._by_key: dict[str, Player] = {}

    def new_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def named(self, name: str) -> Player | None:
        return self._by_key.get(name_key(name))

    def add(self, player: Player) -> Player:
        self.by_id[player.account.id] = self._by_key[name_key(player.account.name)] = player
        return player

    def forget_if_idle(self, player: Player) -> None:
        idle = player.gone_since is not None and not player.tables and not player.saves_pending
        if idle and player.account.id in self.by_id:
            del self.by_id[player.account.id]
            del self._by_key[name_key(player.account.name)]
