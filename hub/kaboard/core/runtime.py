"""All that the hub needs from the world outside. The server supplies it, and tests can fake it."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from kaboard.api import View
from kaboard.core.events import StoredTable
from kaboard.core.players import Account
from kaboard.core.promise import Promise

if TYPE_CHECKING:
    from kaboard.core.journal import Entry

T = TypeVar("T")


class Question(NamedTuple):
    """What a computer opponent is asked. It holds no more than the seat may know."""

    game: str
    options: dict[str, Any]
    view: View
    seat: int
    level: str
    seconds: float


class Runtime(Protocol):
    def now(self) -> float:
        """Seconds from any fixed point. It stands still while the machine sleeps."""

    def calendar_time(self) -> float:
        """Seconds since 1970."""

    def soon(self, action: Callable[[], None]) -> None:
        """Call `action` once the input that has already arrived is dealt with."""

    def sleep(self, seconds: float) -> Promise[None]: ...

    def offload(self, slow_work: Callable[[], T]) -> Promise[T]:
        """Run it in another thread."""

    def think(self, question: Question) -> Promise[str]:
        """Search for a move elsewhere. Rejecting the promise stops the search."""

    def commit(self, entries: Sequence["Entry"]) -> Promise[None]:
        """Store all of the entries or none. The journal asks for one commit at a time."""


class Archive(Protocol):
    """Reads what has been committed."""

    def last_table_number(self) -> int: ...

    def last_player_id(self) -> int: ...

    def unfinished_tables(self) -> Iterable[StoredTable]: ...

    def table(self, number: int) -> StoredTable | None: ...

    def finished_tables_of(self, player_id: int, before: int, count: int) -> list[StoredTable]:
        """Newest first, and without their moves."""

    def account(self, player_id: int) -> Account: ...

    def registered_account(self, key: str) -> Account | None: ...

    def top(self, game: str, count: int) -> list[dict[str, Any]]: ...

    def sanctions(self) -> set[tuple[str, str]]: ...
