"""Who follows the tournaments or waits for a game in one, and telling them what has changed."""

from functools import partial

from kaboard.core.deadlines import Deadlines
from kaboard.core.promise import Promise, in_background
from kaboard.core.runtime import Runtime
from kaboard.core.tournaments.register import Register, Tournament
from kaboard.feeds.caller import Caller
from kaboard.feeds.callers import Callers
from kaboard.feeds.scoreboard import Scoreboard
from kaboard.protocol.errors import Refusal
from kaboard.protocol.packing import notification
from kaboard.protocol.tournaments import TournamentHeading, TournamentNews
from kaboard.settings import Limits

GATHER_SECONDS = 0.25
"""Changes that come this close together are told as one."""


class Gallery:
    def __init__(
        self,
        limits: Limits,
        register: Register,
        scoreboard: Scoreboard,
        callers: Callers,
        deadlines: Deadlines,
        runtime: Runtime,
    ) -> None:
        self._limits = limits
        self._register = register
        self._scoreboard = scoreboard
        self._deadlines = deadlines
        self._runtime = runtime
        self._followers: set[Caller] = set()
        self._waits: dict[Caller, dict[Promise[int | None], Tournament]] = {}
        register.commits.subscribe(self._changed)
        callers.departures.subscribe(self._forget)

    async def follow(self, caller: Caller) -> list[TournamentNews]:
        listed = await self._register.listed()
        if not caller.closed:
            self._followers.add(caller)
        return [_news(self._scoreboard.heading(it), it, caller) for it in listed]

    def next_table(self, caller: Caller, tournament: Tournament) -> Promise[int | None]:
        """The caller's unfinished game as soon as there is one, or None if none will come."""
        promise: Promise[int | None] = Promise()
        if not _settle(promise, caller, tournament) and not caller.closed:
            waits = self._waits.setdefault(caller, {})
            if len(waits) >= (limit := self._limits.pending_waits):
                raise Refusal("limit", f"a connection may have {limit} waits pending")
            waits[promise] = tournament
        return promise

    def _changed(self, tournament: Tournament) -> None:
        for caller, waits in list(self._waits.items()):
            for promise in [promise for promise, awaited in waits.items() if awaited is tournament]:
                if _settle(promise, caller, tournament):
                    waits.pop(promise, None)
            if not waits:
                self._waits.pop(caller, None)
        if self._followers:
            due = self._runtime.now() + GATHER_SECONDS
            self._deadlines.book((self, tournament), due, partial(self._tell, tournament))

    def _tell(self, tournament: Tournament) -> None:
        async def one_by_one() -> None:
            heading = self._scoreboard.heading(tournament)
            for caller in list(self._followers):
                await self._runtime.give_way()
                if not caller.closed:
                    caller.peer.send(notification("tournament", _news(heading, tournament, caller)))

        in_background(one_by_one())

    def _forget(self, caller: Caller) -> None:
        self._followers.discard(caller)
        for promise in self._waits.pop(caller, ()):
            promise.reject(Refusal("not_allowed", "the connection has closed"))


def _news(heading: TournamentHeading, tournament: Tournament, caller: Caller) -> TournamentNews:
    state = tournament.committed
    if (entrant := state.by_player.get(caller.player_id)) is None:
        return {**heading, "entry": None, "table": None}
    return {**heading, "entry": state.entrants[entrant].status, "table": state.table_of(entrant)}


def _settle(promise: Promise[int | None], caller: Caller, tournament: Tournament) -> bool:
    state = tournament.committed
    entrant = state.by_player.get(caller.player_id)
    if (
        entrant is None
        or state.status == "over"
        or state.entrants[entrant].status in ("withdrawn", "removed")
    ):
        promise.resolve(None)
    elif (table := state.table_of(entrant)) is not None:
        promise.resolve(table)
    return promise.done
