"""All that the hub needs from the world outside. The server supplies it, and tests can fake it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from kaboard.computer.jobs import Job
from kaboard.core.people.accounts import Traces
from kaboard.core.promise import Promise

T = TypeVar("T")
WorkQueue = Literal["passwords", "pairing", "files"]


class Purged(NamedTuple):
    copies: int
    """How many backups and pages of cards held the person."""
    problems: list[str]
    """A sentence for each file that may hold them still."""


class Runtime(Protocol):
    def now(self) -> float:
        """Seconds from any fixed point. It stands still while the machine sleeps."""

    def calendar_time(self) -> float:
        """Seconds since 1970."""

    def soon(self, action: Callable[[], None]) -> None:
        """Call `action` once the input that has already arrived is dealt with."""

    def set_alarm(self, due: float, action: Callable[[], None]) -> None:
        """Call `action` at about that reading of `now`. This replaces the last alarm."""

    def give_way(self) -> Promise[None]:
        """Long work awaits this at each step. It waits only if others are due their turn."""

    def offload(self, slow_work: Callable[[], T], queue: WorkQueue = "files") -> Promise[T]:
        """Run it in another thread. It waits only behind work in the same queue."""

    def run(self, job: Job) -> Promise[Any]:
        """Run it in another process. Rejecting the promise stops the job."""

    def commit(self, entries: Sequence[object]) -> Promise[None]:
        """Store all of the entries or none. The journal asks for one commit at a time."""

    def purge(self, traces: Traces) -> Promise[Purged]:
        """Once a person's rows are erased, clear the database's free space and its backups too."""


async def list_in_slices(items: Iterable[T], runtime: Runtime) -> list[T]:
    """Like `list(items)`, but it lets other requests run while the items are being made."""
    made = []
    for item in items:
        made.append(item)
        await runtime.give_way()
    return made
