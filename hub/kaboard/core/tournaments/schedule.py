"""Moves each tournament on: it pairs the rounds when they are due, and ends it after the last.

Nothing here is stored. After any change, and at its next deadline, a tournament is looked at as it
stands and given whatever step it lacks. So a restart or a failed commit can't skip a step or
take one twice.
"""

import logging
import math
from dataclasses import dataclass, field
from functools import partial

from kaboard.core.deadlines import Deadlines
from kaboard.core.people.roster import Player, Roster
from kaboard.core.promise import in_background
from kaboard.core.runtime import Runtime
from kaboard.core.tournaments import events, rules
from kaboard.core.tournaments.boards import Boards
from kaboard.core.tournaments.register import Register, Tournament
from kaboard.core.tournaments.state import TournamentState
from kaboard.protocol.errors import Refusal
from kaboard.registry import Registry
from kaboard.settings import Limits

BETWEEN_GAMES_SECONDS = 5.0
"""The longest pause between the two games of a match."""
_RETRY_SECONDS = 1.0
_READ_TIME_EVERY = 30.0
_SECONDS_IN_A_DAY = 86_400

log = logging.getLogger(__name__)


@dataclass
class _Timing:
    """Readings of `Runtime.now`."""

    asleep: bool = False
    """From a restart until one of its players is back."""
    working: bool = False
    look_again: bool = False
    round_at: float | None = None
    """When the next round is due, once the last is over."""
    ends_at: float | None = None
    """Of a rolling tournament whose time is running."""
    next_game_at: dict[int, float] = field(default_factory=dict)
    """By match, when its second game is due."""
    free_at: dict[int, float] = field(default_factory=dict)
    """By entrant in a rolling tournament, from when they can be paired."""
    last_busy: frozenset[int] = frozenset()


class Schedule:
    def __init__(
        self,
        limits: Limits,
        registry: Registry,
        roster: Roster,
        register: Register,
        boards: Boards,
        deadlines: Deadlines,
        runtime: Runtime,
    ) -> None:
        self._limits = limits
        self._registry = registry
        self._roster = roster
        self._register = register
        self._boards = boards
        self._deadlines = deadlines
        self._runtime = runtime
        self._timings: dict[Tournament, _Timing] = {}
        self._started_at = runtime.now()
        register.commits.subscribe(self._changed)
        register.rollbacks.subscribe(partial(self._changed, seconds=_RETRY_SECONDS))
        roster.presence.subscribe(self._someone_came_or_went)
        for tournament in register.current.values():
            state = tournament.pending
            expected = any(state.entrants[entrant].player_id for entrant in state.active)
            self._timings[tournament] = _Timing(asleep=expected and state.status == "running")
            self._changed(tournament)

    def seconds_left(self, tournament: Tournament) -> float | None:
        timing, state = self._timings.get(tournament), tournament.committed
        if timing is None or timing.ends_at is None:
            return None if state.status == "over" else state.seconds_left
        return max(0, timing.ends_at - self._runtime.now())

    def next_round_in(self, tournament: Tournament) -> float | None:
        timing = self._timings.get(tournament)
        if timing is None or timing.round_at is None or tournament.committed.held:
            return None
        return max(0, timing.round_at - self._runtime.now())

    def hold(self, tournament: Tournament, held: bool) -> None:
        left, timing = self.seconds_left(tournament), self._timings[tournament]
        reading = [] if left is None else [events.TimeRead(left)]
        self._register.note(tournament, *reading, events.Held(held))
        timing.ends_at = timing.round_at = None

    def _changed(self, tournament: Tournament, seconds: float = 0) -> None:
        if tournament.spec.number not in self._register.current:
            self._timings.pop(tournament, None)
            self._deadlines.cancel(tournament)
            return
        self._timings.setdefault(tournament, _Timing())
        due = self._runtime.now() + seconds
        self._deadlines.book(tournament, due, lambda: in_background(self.look_at(tournament)))

    def _someone_came_or_went(self, player: Player) -> None:
        for tournament in self._register.of_player(player.account.id):
            self._changed(tournament)

    async def look_at(self, tournament: Tournament) -> None:
        """Take the steps that are due, and book the next look."""
        timing = self._timings[tournament]
        timing.look_again = timing.working
        if timing.working:
            return
        timing.working = True
        try:
            wait = await self._advance(tournament, timing)
        except Refusal:  # the hub has no room for a table, or no thread to spare
            wait = _RETRY_SECONDS
        except (Exception, SystemExit):
            log.exception(
                "tournament %d of %s failed", tournament.spec.number, tournament.spec.game
            )
            self._boards.finish(tournament, "it failed, and the host's log has the details")
            return
        finally:
            timing.working = False
        self._changed(tournament, 0 if timing.look_again else min(wait, self._limits.claim_seconds))

    async def _advance(self, tournament: Tournament, timing: _Timing) -> float:
        """Returns the seconds until another step may be due."""
        state = tournament.pending
        if state.status != "over" and self._is_forgotten(tournament):
            self._boards.finish(tournament, "nobody came back to it")
        if timing.asleep and not self._roster.here.keys().isdisjoint(state.by_player):
            timing.asleep = False
            self._boards.resume(tournament)
        playable = tournament.spec.game in self._registry.games
        if tournament.pending.status != "running" or timing.asleep or not playable:
            return math.inf
        pair = self._pair_the_free if state.spec.format == "rolling" else self._pair_a_round
        wait = await pair(tournament, timing)
        return min(wait, await self._seat_games(tournament, timing))

    def _is_forgotten(self, tournament: Tournament) -> bool:
        untouched = self._runtime.calendar_time() - tournament.changed_at
        had_a_chance = self._runtime.now() - self._started_at >= self._limits.claim_seconds
        return had_a_chance and untouched > self._limits.keep_days * _SECONDS_IN_A_DAY

    async def _seat_games(self, tournament: Tournament, timing: _Timing) -> float:
        pause, wait = min(tournament.spec.pause_seconds, BETWEEN_GAMES_SECONDS), math.inf
        for index in tournament.pending.matches_to_seat():
            await self._runtime.give_way()
            state, now = tournament.pending, self._runtime.now()
            if index not in state.unfinished or state.matches[index].live_leg:
                continue
            due = timing.next_game_at.setdefault(
                index, now + pause * len(state.matches[index].legs)
            )
            if due > now:
                wait = min(wait, due - now)
            else:
                del timing.next_game_at[index]
                self._boards.seat(tournament, index)
        return wait

    async def _pair_a_round(self, tournament: Tournament, timing: _Timing) -> float:
        state, now = tournament.pending, self._runtime.now()
        if state.unfinished:
            return math.inf
        if end := rules.ending(state):
            self._boards.finish(tournament, end.why)
        if end or state.held:
            return math.inf
        if timing.round_at is None:
            timing.round_at = now + (state.spec.pause_seconds if state.round else 0)
        if now < timing.round_at:
            return timing.round_at - now
        step = await self._runtime.offload(partial(rules.next_round, state))
        if not _pairs_alike(state, tournament.pending):
            return 0
        if isinstance(step, events.Paired):
            self._register.note(tournament, step)
        else:
            # Someone who missed a game may be all that another round lacks.
            patience = self._limits.no_show_seconds if state.someone_is_paused else 0
            if (wait := (timing.round_at or now) + patience - now) > 0:
                return wait
            self._boards.finish(tournament, step.why)
        timing.round_at = None
        return math.inf

    async def _pair_the_free(self, tournament: Tournament, timing: _Timing) -> float:
        wait = self._read_time(tournament, timing)
        state, now = tournament.pending, self._runtime.now()
        end = rules.ending(state)
        if end and not state.unfinished:
            self._boards.finish(tournament, end.why)
        if end or state.held:
            return wait
        timing.free_at = {
            i: timing.free_at.get(i, now + state.spec.pause_seconds * (i in timing.last_busy))
            for i in state.active
            if i not in state.busy and not self._is_away(state.entrants[i].player_id)
        }
        timing.last_busy = frozenset(state.busy)
        waited = {entrant: now - at for entrant, at in timing.free_at.items() if at <= now}
        if len(waited) > 1:
            step = await self._runtime.offload(partial(rules.next_games, state, waited))
            if step and _may_play(step, state, tournament.pending):
                self._register.note(tournament, step)
                timing.last_busy = frozenset(tournament.pending.busy)
                for entrant in timing.last_busy:
                    timing.free_at.pop(entrant, None)
            wait = min(wait, _RETRY_SECONDS)
        return min([wait, *(at - now for at in timing.free_at.values() if at > now)])

    def _read_time(self, tournament: Tournament, timing: _Timing) -> float:
        """The time left is stored now and then, so that a restart goes on from about there."""
        state, now = tournament.pending, self._runtime.now()
        if state.held or not state.seconds_left:
            return math.inf
        if timing.ends_at is None:
            timing.ends_at = now + state.seconds_left
        left = max(0, timing.ends_at - now)
        if not left or state.seconds_left - left >= _READ_TIME_EVERY:
            self._register.note(tournament, events.TimeRead(left))
        return min(left or math.inf, _READ_TIME_EVERY)

    def _is_away(self, player_id: int | None) -> bool:
        return player_id is not None and player_id not in self._roster.here


def _pairs_alike(then: TournamentState, now: TournamentState) -> bool:
    """Whether a round that was worked out for one state is right for the other."""
    return _goes_on(then, now) and then.matches is now.matches and then.active == now.active


def _may_play(step: events.Paired, then: TournamentState, now: TournamentState) -> bool:
    free = set(now.active) - now.busy.keys()
    return _goes_on(then, now) and all(free.issuperset(pair) for pair in step.pairs)


def _goes_on(then: TournamentState, now: TournamentState) -> bool:
    return now.status == "running" and not now.held and now.round == then.round
