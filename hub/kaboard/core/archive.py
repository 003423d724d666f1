"""What the core reads back of all that has been committed."""

from collections.abc import Iterable
from typing import Protocol

from kaboard.core.people.accounts import Account, DeviceCode, Visit
from kaboard.core.tables.events import StoredTable
from kaboard.core.tables.skill import Rating
from kaboard.core.tournaments.events import StoredTournament


class TournamentArchive(Protocol):
    def last_number(self) -> int: ...

    def unfinished(self) -> Iterable[StoredTournament]: ...

    def latest_finished(self, count: int) -> list[int]: ...

    def find(self, number: int) -> StoredTournament | None: ...


class WaitingArchive(Protocol):
    def missed_endings(self, player_id: int) -> list[tuple[int, str]]:
        """The number and the game of each table."""

    def uptime(self) -> float: ...

    def absences(self) -> dict[int, float]:
        """By player, the uptime at which they left."""


class RoomArchive(Protocol):
    def switches(self) -> dict[str, str]: ...

    def new_names(self) -> dict[str, str]: ...

    def console_keys(self) -> dict[str, float]: ...

    def ignoring(self) -> list[tuple[int, str]]: ...


class Archive(Protocol):
    @property
    def room(self) -> RoomArchive: ...

    @property
    def waiting(self) -> WaitingArchive: ...

    @property
    def tournaments(self) -> TournamentArchive: ...

    def last_table_number(self) -> int: ...

    def last_player_id(self) -> int: ...

    def unfinished_tables(self) -> Iterable[StoredTable]: ...

    def table(self, number: int) -> StoredTable | None: ...

    def finished_tables(self) -> Iterable[StoredTable]:
        """Oldest first, with only the events of their seating and their end."""

    def finished_tables_of(self, player_id: int, before: int, count: int) -> list[StoredTable]:
        """Newest first, with only the events of their seating and their end."""

    def account(self, player_id: int) -> Account: ...

    def registered_account(self, key: str) -> Account | None: ...

    def registered_names(self) -> list[str]: ...

    def last_visit(self, code_hash: str) -> Visit | None:
        """That of the guest who has this resume code."""

    def visits_that_keep_names(self, since: float) -> list[Visit]: ...

    def has(self, code: DeviceCode) -> bool: ...

    def rating(self, game: str, name: str) -> Rating | None: ...

    def top(self, game: str, count: int, humans: bool | None = None) -> list[Rating]: ...

    def solved_exercises(self, player_id: int, game: str) -> set[str]: ...

    def sanctions(self) -> set[tuple[str, str]]: ...
