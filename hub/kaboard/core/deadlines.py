"""The one queue of all that is to happen later, so that an idle hub does nothing."""

import heapq
import itertools
import logging
from collections.abc import Callable, Hashable
from typing import NamedTuple

from kaboard.core.promise import Promise, in_background
from kaboard.core.runtime import Runtime

log = logging.getLogger(__name__)


class _Booking(NamedTuple):
    due: float
    serial: int
    key: Hashable
    action: Callable[[], None]


class Deadlines:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._serials = itertools.count()
        self._booked: dict[Hashable, _Booking] = {}
        self._queue: list[_Booking] = []
        """A heap. It may still hold bookings that were replaced or cancelled."""

    def book(self, key: Hashable, due: float, action: Callable[[], None]) -> None:
        """Call `action` by the time that `Runtime.now` reads `due`.

        If the key is booked already, the earlier time is kept, so postponing a deadline costs
        nothing. An action may therefore be called early. It must check, and then book again.
        """
        standing = self._booked.get(key)
        if standing is not None and standing.due <= due:
            return
        booking = self._booked[key] = _Booking(due, next(self._serials), key, action)
        if len(self._queue) > 2 * len(self._booked):
            self._queue = sorted(self._booked.values())
        else:
            heapq.heappush(self._queue, booking)
        if self._queue[0] is booking:
            self._set_alarm()

    def cancel(self, key: Hashable) -> None:
        self._booked.pop(key, None)

    def sleep(self, seconds: float) -> Promise[None]:
        woken: Promise[None] = Promise()
        self.book(woken, self._runtime.now() + seconds, lambda: woken.resolve(None))
        return woken

    def _set_alarm(self) -> None:
        self._runtime.set_alarm(self._queue[0].due, lambda: in_background(self._catch_up()))

    async def _catch_up(self) -> None:
        while self._queue and self._queue[0].due <= self._runtime.now():
            booking = heapq.heappop(self._queue)
            if self._booked.get(booking.key) is booking:
                del self._booked[booking.key]
                try:
                    booking.action()
                except (Exception, SystemExit):
                    log.exception("the hub failed")
                await self._runtime.give_way()
        if self._queue:
            self._set_alarm()
