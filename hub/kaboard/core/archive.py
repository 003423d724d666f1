"""What the core reads back of all that has been committed."""

from collections.abc import Iterable
from typing import Protocol

from kaboard.core.people.accounts import Account, Activity, DeviceCode, SshKey, Traces, Visit
from kaboard.core.people.room import Switch
from kaboard.core.tables.events import StoredTable
from kaboard.core.tables.ratings import Rating
from kaboard.core.tournaments.events import ProjectorChoice, StoredTournament, TournamentSpec


class TournamentArchive(Protocol):
    def last_number(self) -> int: ...

    def unfinished(self) -> Iterable[StoredTournament]: ...

    def latest_finished(self, count: int) -> list[int]: ...

    def find(self, number: int) -> StoredTournament | None: ...

    def specs(self, *, finished: bool = False) -> list[TournamentSpec]:
        """The specs of all tournaments, or only of those that are over. The newest is first."""

    def projector_choice(self) -> ProjectorChoice: ...


class Archive(Protocol):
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

    def missed_endings(self, player_id: int) -> list[tuple[int, str]]:
        """The number and the game of each table."""

    def account(self, player_id: int) -> Account: ...

    def registered_account(self, key: str) -> Account | None: ...

    def traces(self, key: str) -> Traces:
        """What is kept of whoever has this name, or else had it until the host renamed them."""

    def registered_names(self) -> list[str]: ...

    def bots_of(self, owner_id: int) -> list[int]: ...

    def members(self) -> list[Activity]:
        """Every account with a password, oldest first."""

    def groups(self) -> list[str]: ...

    def activity(self, account: Account) -> Activity: ...

    def latest_guests(self, count: int) -> list[Activity]: ...

    def last_guest_called(self, key: str) -> Account | None: ...

    def former_name_keys(self) -> list[str]: ...

    def formerly_called(self, key: str) -> int | None:
        """The id of whoever had this name until the host changed it."""

    def expired_guests(self, before: float, count: int) -> list[int]:
        """Those with no history who have signed out, or were last here before then."""

    def last_visit(self, code_hash: str) -> Visit | None:
        """The last visit of the guest who has this resume code."""

    def visits_that_keep_names(self, since: float) -> list[Visit]: ...

    def has_code(self, code: DeviceCode) -> bool: ...

    def has_key(self, key: SshKey) -> bool: ...

    def preferences(self, player_id: int) -> dict[str, bool]: ...

    def rating(self, game: str, name: str) -> Rating | None: ...

    def top(self, game: str, count: int, humans: bool | None = None) -> list[Rating]: ...

    def solved_exercises(self, player_id: int, game: str) -> set[str]: ...

    def sanctions(self) -> set[tuple[str, str]]: ...

    def switches(self) -> list[Switch]: ...

    def console_keys(self) -> dict[str, float]: ...

    def ignoring(self) -> list[tuple[int, str]]: ...

    def uptime(self) -> float: ...

    def absences(self) -> dict[int, float]:
        """By player, the uptime at which they left."""
