"""Work for the computer's processes: the jobs that choose a move, and whose job is next."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from kaboard.api import Options, View
from kaboard.computer.levels import move_from_view
from kaboard.registry import load_game

T = TypeVar("T")


@dataclass(frozen=True)
class Job:
    work: Callable[..., Any]
    """A function at the top of a module. It is given `should_stop`, and then the arguments."""
    arguments: tuple[Any, ...]
    """Plain data, as the function's result must be."""
    seconds: float
    """After this long `should_stop` is true, or sooner if the hub is busy."""
    owner: Hashable
    """Whom it is for. Owners take turns, however many jobs each has."""
    background: bool = False
    """Whether it can wait. Such jobs get only the time that live games leave."""


class FairQueue(Generic[T]):
    """A queue for each owner, and the owners take turns."""

    def __init__(self) -> None:
        self._by_owner: dict[Hashable, deque[T]] = {}
        """Whoever is next is first."""
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def add(self, owner: Hashable, item: T) -> None:
        self._by_owner.setdefault(owner, deque()).append(item)
        self._count += 1

    def take(self) -> T:
        owner = next(iter(self._by_owner))
        items = self._by_owner.pop(owner)
        item = items.popleft()
        if items:
            self._by_owner[owner] = items
        self._count -= 1
        return item

    def firsts(self) -> Iterator[T]:
        """Each owner's next item."""
        return (items[0] for items in self._by_owner.values())

    def owners(self) -> set[Hashable]:
        return set(self._by_owner)

    def count_of(self, owner: Hashable) -> int:
        return len(self._by_owner.get(owner, ()))


def choose_move(
    should_stop: Callable[[], bool], game: str, options: Options, view: View, seat: int, level: str
) -> str:
    rules = load_game(game)
    kind, one_side = type(rules.start(**options)), len(rules.teams(options)) == 1
    move = move_from_view(kind, view, seat, level, should_stop, Random(), one_side=one_side)
    if not isinstance(move, str):
        raise TypeError(f"the search answered {move!r:.40}")
    return move


def choose_turn(
    should_stop: Callable[[], bool], game: str, options: Options, view: View, seat: int, level: str
) -> list[str]:
    position = load_game(game).start(**options).from_view(view, seat, Random())
    turn = position.plan_turn(level, should_stop, Random())
    return [*turn] if turn else [choose_move(should_stop, game, options, view, seat, level)]
