"""Moves each tournament on: it pairs the rounds when they are due, and ends it after the last.

Nothing here is stored. After any change, and at its next deadline, a tournament is looked at as it
stands and given whatever step it lacks. So a restart or a failed commit can't skip a step or
take one twice.
"""

import logging
import math
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field
from functools import partial

from kaboard.core.deadlines import Deadlines
from kaboard.core.people.roster import Player, Roster
from kaboard.core.promise import in_background
from kaboard.core.runtime import Runtime
from kaboard.core.tournaments import events, pairing, rules
from kaboard.core.tournaments.games import TournamentGames
from kaboard.core.tournaments.state import Match, TournamentState
from kaboard.core.tournaments.tournament import Tournament, Tournaments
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
    """True from a restart until one of the tournament's players is back."""
    working: bool = False
    look_again: bool = False
    round_at: float | None = None
    """When the next round is due, once the last is over."""
    ends_at: float | None = None
    """When a rolling tournament ends, if its time is running."""
    next_game_at: dict[tuple[int, int], float] = field(default_factory=dict)
    """By pair of entrants, when the second game of their match is due."""
    free_since: dict[int, float] = field(default_factory=dict)
    """By entrant, where there are no rounds, since when they have had no match."""
    last_busy: frozenset[int] = frozenset()


class Scheduler:
    def __init__(
        self,
        limits: Limits,
        registry: Registry,
        roster: Roster,
        tournaments: Tournaments,
        games: TournamentGames,
        deadlines: Deadlines,
        runtime: Runtime,
    ) -> None:
        self._limits = limits
        self._registry = registry
        self._roster = roster
        self._tournaments = tournaments
        self._games = games
        self._deadlines = deadlines
        self._runtime = runtime
        self._timings: dict[Tournament, _Timing] = {}
        self._started_at = runtime.now()
        tournaments.commits.subscribe(self.look_soon)
        tournaments.rollbacks.subscribe(partial(self.look_soon, seconds=_RETRY_SECONDS))
        roster.presence.subscribe(self._someone_came_or_went)
        for tournament in tournaments.current.values():
            state = tournament.pending
            expected = any(state.entrants[entrant].player_id for entrant in state.active)
            self._timings[tournament] = _Timing(asleep=expected and state.status == "running")
            self.look_soon(tournament)

    def seconds_left(self, tournament: Tournament) -> float | None:
        timing, state = self._timings.get(tournament), tournament.committed
        if timing is None or timing.ends_at is None:
            return None if state.status == "over" else state.seconds_left
        return max(0, timing.ends_at - self._runtime.now())

    def next_round_in(self, tournament: Tournament) -> float | None:
        timing = self._timings.get(tournament)
        if timing is None or timing.round_at is None or tournament.committed.paused:
            return None
        return max(0, timing.round_at - self._runtime.now())

    def next_game_in(self, tournament: Tournament, match: Match) -> float | None:
        """The seconds until the second game of a match that is between its two games."""
        timing = self._timings.get(tournament)
        if timing is None or timing.asleep or tournament.committed.paused:
            return None
        due = timing.next_game_at.get(match.pair)
        return _between_games(tournament) if due is None else max(0, due - self._runtime.now())

    def pause(self, tournament: Tournament, paused: bool) -> None:
        left, timing = self.seconds_left(tournament), self._timings[tournament]
        reading = [] if left is None else [events.TimeRead(left)]
        self._tournaments.note(tournament, *reading, events.Paused(paused))
        timing.ends_at = timing.round_at = None
        timing.next_game_at.clear()
        self._pass_on_pause(tournament, timing)

    def look_soon(self, tournament: Tournament, seconds: float = 0) -> None:
        """Book a look at it, in case a step has become due."""
        if tournament.spec.number not in self._tournaments.current:
            self._timings.pop(tournament, None)
            self._deadlines.cancel(tournament)
            return
        self._timings.setdefault(tournament, _Timing())
        due = self._runtime.now() + seconds
        self._deadlines.book(tournament, due, lambda: in_background(self.look_at(tournament)))

    def _someone_came_or_went(self, player: Player) -> None:
        for tournament in self._tournaments.of_player(player.account.id):
            self.look_soon(tournament)

    async def look_at(self, tournament: Tournament) -> None:
        """Take the steps that are due, and book the next look."""
        if (timing := self._timings.get(tournament)) is None:
            return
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
            self._games.finish(tournament, "failed")
            return
        finally:
            timing.working = False
        self.look_soon(
            tournament, 0 if timing.look_again else min(wait, self._limits.claim_seconds)
        )

    async def _advance(self, tournament: Tournament, timing: _Timing) -> float:
        """Returns the seconds until another step may be due."""
        state = tournament.pending
        anyone_here = not self._roster.here.keys().isdisjoint(state.by_player)
        if state.status != "over" and not anyone_here and self._is_forgotten(tournament):
            self._games.finish(tournament, "deserted")
        if timing.asleep and anyone_here:
            timing.asleep = False
            self._games.resume(tournament)
        self._pass_on_pause(tournament, timing)
        playable = tournament.spec.game in self._registry.games
        if tournament.pending.status != "running" or timing.asleep or not playable:
            return math.inf
        if state.has_rounds:
            wait = await self._pair_a_round(tournament, timing)
        elif state.spec.format == "rolling":
            wait = await self._pair_rolling(tournament, timing)
        else:
            wait = await self._pair_ladder(tournament, timing)
        return min(wait, await self._seat_games(tournament, timing))

    def _pass_on_pause(self, tournament: Tournament, timing: _Timing) -> None:
        """After a restart, its games stay paused at least until a player is back."""
        if tournament.pending.paused or not timing.asleep:
            self._games.pause_or_go_on(tournament)

    def _is_forgotten(self, tournament: Tournament) -> bool:
        if tournament.pending.paused or tournament.spec.format == "ladder":
            return False
        untouched = self._runtime.calendar_time() - tournament.changed_at
        had_a_chance = self._runtime.now() - self._started_at >= self._limits.claim_seconds
        return had_a_chance and untouched > self._limits.keep_days * _SECONDS_IN_A_DAY

    async def _seat_games(self, tournament: Tournament, timing: _Timing) -> float:
        wait = math.inf
        for index in tournament.pending.matches_to_seat():
            await self._runtime.give_way()
            state, now = tournament.pending, self._runtime.now()
            if state.paused or index not in state.unfinished or state.matches[index].live_leg:
                continue
            match = state.matches[index]
            pause = _between_games(tournament) if match.legs else 0
            due = timing.next_game_at.setdefault(match.pair, now + pause)
            if due > now:
                wait = min(wait, due - now)
            else:
                del timing.next_game_at[match.pair]
                self._games.seat(tournament, index)
        return wait

    async def _pair_a_round(self, tournament: Tournament, timing: _Timing) -> float:
        state, now = tournament.pending, self._runtime.now()
        if state.unfinished:
            return math.inf
        if end := rules.ending(state):
            self._games.finish(tournament, end.reason)
        if end or state.paused:
            return math.inf
        if timing.round_at is None:
            timing.round_at = now + ((state.spec.pause_seconds or 0) if state.round else 0)
        if now < timing.round_at:
            return timing.round_at - now
        step = await self._runtime.offload(partial(rules.next_round, state), "pairing")
        if not _pairs_alike(state, tournament.pending):
            return 0
        if isinstance(step, events.Paired):
            self._tournaments.note(tournament, step)
        else:
            # Someone who missed a game may be all that another round lacks.
            patience = self._limits.no_show_seconds if state.someone_is_paused else 0
            if (wait := (timing.round_at or now) + patience - now) > 0:
                return wait
            self._games.finish(tournament, step.reason)
        timing.round_at = None
        return math.inf

    async def _pair_rolling(self, tournament: Tournament, timing: _Timing) -> float:
        wait = self._read_time(tournament, timing)
        state, now = tournament.pending, self._runtime.now()
        end = rules.ending(state)
        if end and not state.unfinished:
            self._games.finish(tournament, end.reason)
        if end or state.paused:
            return wait
        # Someone who has just played gets a rest, and a newcomer needs none.
        rest = state.spec.pause_seconds or 0
        timing.free_since = {
            i: timing.free_since.get(i, now + rest * (i in timing.last_busy))
            for i in _free(state, self._roster.here)
        }
        timing.last_busy = frozenset(state.busy)
        waited = {entrant: now - at for entrant, at in timing.free_since.items() if at <= now}
        if len(waited) > 1:
            await self._pair_the_free(tournament, timing, pairing.pair_rolling, waited)
            wait = min(wait, _RETRY_SECONDS)
        return min([wait, *(at - now for at in timing.free_since.values() if at > now)])

    async def _pair_ladder(self, ladder: Tournament, timing: _Timing) -> float:
        self._tournaments.note(ladder, *rules.forget_old_matches(ladder.pending))
        state, now = ladder.pending, self._runtime.now()
        timing.free_since |= dict.fromkeys(timing.last_busy - state.busy.keys(), now)
        timing.last_busy = frozenset(state.busy)
        free = _free(state, ladder.ready)
        if state.paused or len(free) < 2 or all(state.entrants[i].level for i in free):
            return math.inf
        # Whoever hasn't played since the hub started counts as fully rested.
        long_ago = self._started_at - 2 * rules.MAX_PAUSE_SECONDS
        rested = {i: now - timing.free_since.get(i, long_ago) for i in free}
        shortest_rest = min(pairing.ladder_rest(state, i) for i in free)
        if (wait := shortest_rest - sorted(rested.values())[-2]) > 0:
            return wait
        await self._pair_the_free(ladder, timing, pairing.pair_ladder, rested)
        return _RETRY_SECONDS

    async def _pair_the_free(
        self,
        tournament: Tournament,
        timing: _Timing,
        pair: Callable[[TournamentState, Mapping[int, float]], events.Paired | None],
        waited: Mapping[int, float],
    ) -> None:
        state = tournament.pending
        step = await self._runtime.offload(partial(pair, state, waited), "pairing")
        if step and _may_play(step, state, tournament.pending):
            self._tournaments.note(tournament, step)
            timing.last_busy = timing.last_busy.union(*step.pairs)
            for entrant in timing.last_busy:
                timing.free_since.pop(entrant, None)

    def _read_time(self, tournament: Tournament, timing: _Timing) -> float:
        """The time left is stored now and then, so that a restart goes on from about there."""
        state, now = tournament.pending, self._runtime.now()
        if state.paused or not state.seconds_left:
            return math.inf
        if timing.ends_at is None:
            timing.ends_at = now + state.seconds_left
        left = max(0, timing.ends_at - now)
        if not left or state.seconds_left - left >= _READ_TIME_EVERY:
            self._tournaments.note(tournament, events.TimeRead(left))
        return min(left or math.inf, _READ_TIME_EVERY)


def _between_games(tournament: Tournament) -> float:
    return min(tournament.spec.pause_seconds or 0, BETWEEN_GAMES_SECONDS)


def _free(state: TournamentState, present: Container[int]) -> list[int]:
    """The entrants who have no match, if their players are present. The computer always is."""
    return [
        i
        for i in state.active
        if i not in state.busy
        if (player_id := state.entrants[i].player_id) is None or player_id in present
    ]


def _pairs_alike(then: TournamentState, now: TournamentState) -> bool:
    """Whether a round that was worked out for one state is right for the other."""
    return _goes_on(then, now) and then.matches is now.matches and then.active == now.active


def _may_play(step: events.Paired, then: TournamentState, now: TournamentState) -> bool:
    free = set(now.active) - now.busy.keys()
    return _goes_on(then, now) and all(free.issuperset(pair) for pair in step.pairs)


def _goes_on(then: TournamentState, now: TournamentState) -> bool:
    return now.status == "running" and not now.paused and now.round == then.round
