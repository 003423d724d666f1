"""What the core reads back of all that has been committed."""

from collections.abc import Iterable
from typing import Protocol

from kaboard.core.people.accounts import Account
from kaboard.core.tables.events import StoredTable
from kaboard.core.tables.skill import Rating


class Archive(Protocol):
    def last_table_number(self) -> int: ...

    def last_player_id(self) -> int: ...

    def unfinished_tables(self) -> Iterable[StoredTable]: ...

    def table(self, number: int) -> StoredTable | None: ...

    def finished_tables_of(self, player_id: int, before: int, count: int) -> list[StoredTable]:
        """Newest first, with only the events of their seating and their end."""

    def account(self, player_id: int) -> Account: ...

    def registered_account(self, key: str) -> Account | None: ...

    def rating(self, game: str, name: str) -> Rating | None: ...

    def top(self, game: str, count: int) -> list[Rating]: ...

    def sanctions(self) -> set[tuple[str, str]]: ...
