"""Slows down whoever guesses at a secret, without keeping its owner out."""

from collections import OrderedDict, deque
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field
from functools import partial

from kaboard.core.deadlines import Deadlines
from kaboard.core.promise import Promise
from kaboard.core.runtime import Runtime
from kaboard.protocol.errors import Refusal

FREE_GUESSES = 3
LONGEST_GAP = 2.0
LONGEST_WAIT = 30.0
FORGET_AFTER = 600.0
QUEUES_REMEMBERED = 10_000


@dataclass(slots=True, eq=False)
class _Queue:
    wrong: int = 0
    opens_at: float = float("-inf")
    is_checking: bool = False
    waiting: deque[tuple[float, Promise[None]]] = field(default_factory=deque)
    """When each guess came, and its turn."""


class Guesses:
    """The guesses in a queue are checked one at a time, with a pause after each wrong one.

    The newest goes first, so an owner who comes after a heap of wrong guesses waits for one pause.
    """

    def __init__(self, deadlines: Deadlines, runtime: Runtime) -> None:
        self._deadlines = deadlines
        self._runtime = runtime
        self._queues: OrderedDict[Hashable, _Queue] = OrderedDict()

    async def judge(self, key: Hashable, is_right: Callable[[], Awaitable[bool]]) -> bool:
        """Wait for a turn in the queue called `key`, and then check the guess."""
        queue, turn = self._queue(key), Promise[None]()
        queue.waiting.append((self._runtime.now(), turn))
        self._call_next(queue)
        await turn
        try:
            if not (right := await is_right()):
                self._pause(queue)
        finally:
            queue.is_checking = False
            self._book(queue)
        return right

    def _queue(self, key: Hashable) -> _Queue:
        queue = self._queues.setdefault(key, _Queue())
        self._queues.move_to_end(key)
        if len(self._queues) > QUEUES_REMEMBERED:
            self._queues.popitem(last=False)
        return queue

    def _pause(self, queue: _Queue) -> None:
        now = self._runtime.now()
        queue.wrong = 1 if now - queue.opens_at > FORGET_AFTER else queue.wrong + 1
        doublings = min(queue.wrong - FREE_GUESSES, 8)
        queue.opens_at = now + (0 if doublings < 0 else min(LONGEST_GAP, 0.25 * 2**doublings))

    def _book(self, queue: _Queue) -> None:
        if queue.waiting:
            due = max(queue.opens_at, self._runtime.now())
            self._deadlines.book(queue, due, partial(self._call_next, queue))

    def _call_next(self, queue: _Queue) -> None:
        now = self._runtime.now()
        while queue.waiting and now - queue.waiting[0][0] > LONGEST_WAIT:
            too_many = "there have been too many wrong guesses; try again in a minute"
            queue.waiting.popleft()[1].reject(Refusal("limit", too_many))
        if queue.is_checking:
            return
        if queue.waiting and now >= queue.opens_at:
            queue.is_checking = True
            queue.waiting.pop()[1].resolve(None)
        else:
            self._book(queue)
