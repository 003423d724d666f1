"""Tournaments as the protocol shows them, and telling those who follow or wait for one."""

from functools import partial
from weakref import WeakKeyDictionary

from kaboard.core.archive import Archive
from kaboard.core.deadlines import Deadlines
from kaboard.core.promise import Promise, in_background
from kaboard.core.runtime import Runtime
from kaboard.core.tournaments import standings
from kaboard.core.tournaments.register import Register, Tournament
from kaboard.core.tournaments.rules import entrant_named
from kaboard.core.tournaments.schedule import Schedule
from kaboard.core.tournaments.state import TournamentState
from kaboard.protocol import tournaments as messages
from kaboard.protocol.errors import Refusal
from kaboard.protocol.packing import notification, packed
from kaboard.protocol.tournaments import TournamentHeading, TournamentNews
from kaboard.sessions.session import Session, Sessions
from kaboard.settings import Limits

_Lists = tuple[list[messages.Standing], list[messages.Pairing]]
GATHER_SECONDS = 0.25
"""Changes that come this close together are told as one."""


class Scoreboard:
    def __init__(self, limits: Limits, archive: Archive, schedule: Schedule) -> None:
        self._limits = limits
        self._archive = archive
        self._schedule = schedule
        self._lists: WeakKeyDictionary[TournamentState, _Lists] = WeakKeyDictionary()

    def heading(self, tournament: Tournament) -> messages.TournamentHeading:
        spec, state = tournament.spec, tournament.committed
        return {
            "tournament": spec.number,
            "title": spec.title,
            "game": spec.game,
            "format": spec.format,
            "status": state.status,
            "round": state.round,
            "rounds": state.rounds or spec.rounds,
            "paused": state.held,
            "organiser": self._archive.account(by).name if (by := spec.organiser_id) else None,
            "entrants": len(state.active),
            "changed_at": tournament.changed_at,
        }

    def whole(self, tournament: Tournament) -> messages.Tournament:
        spec, state = tournament.spec, tournament.committed
        if state not in self._lists:
            self._lists[state] = packed(standing_rows(state)), packed(_pairing_rows(state))
        return {
            **self.heading(tournament),
            "options": spec.options,
            "clock": spec.clock,
            "games_per_match": spec.games_per_match,
            "no_show_seconds": self._limits.no_show_seconds,
            "seconds_left": self._schedule.seconds_left(tournament),
            "next_round_in": self._schedule.next_round_in(tournament),
            "ended_because": state.ended_because,
            "standings": self._lists[state][0],
            "pairings": self._lists[state][1],
        }


class TournamentFeed:
    def __init__(
        self,
        limits: Limits,
        register: Register,
        scoreboard: Scoreboard,
        sessions: Sessions,
        deadlines: Deadlines,
        runtime: Runtime,
    ) -> None:
        self._limits = limits
        self._register = register
        self._scoreboard = scoreboard
        self._deadlines = deadlines
        self._runtime = runtime
        self._followers: set[Session] = set()
        self._waits: dict[Session, dict[Promise[int | None], Tournament]] = {}
        register.commits.subscribe(self._changed)
        sessions.departures.subscribe(self._forget)

    async def follow(self, caller: Session) -> list[TournamentNews]:
        listed = await self._register.listed()
        if not caller.closed:
            self._followers.add(caller)
        return [_news(self._scoreboard.heading(it), it, caller) for it in listed]

    def next_table(self, caller: Session, tournament: Tournament) -> Promise[int | None]:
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

    def _forget(self, caller: Session) -> None:
        self._followers.discard(caller)
        for promise in self._waits.pop(caller, ()):
            promise.reject(Refusal("not_allowed", "the connection has closed"))


def standing_rows(state: TournamentState) -> list[messages.Standing]:
    return [
        {
            "name": (entrant := state.entrants[row.entrant]).name,
            "kind": entrant.kind,
            "status": entrant.status,
            "rank": row.rank,
            "points": row.points,
            "games": row.games,
            "tie_breaks": [{"name": name, "value": it} for name, it in row.tie_breaks.items()],
        }
        for row in standings.Scores(state).standings()
    ]


def tie_break_sums(state: TournamentState, name: str) -> messages.TieBreakSums:
    scores, entrant = standings.Scores(state), entrant_named(state, name)
    sums: list[messages.TieBreakSum] = []
    for tie_break in scores.tie_breaks:
        terms: list[messages.TieBreakTerm] = [
            {
                "round": outing.round,
                "opponent": None
                if outing.opponent is None
                else state.entrants[outing.opponent].name,
                "how": outing.how,
                "value": value,
            }
            for outing, value in scores.terms(entrant, tie_break)
        ]
        total, meaning = sum(term["value"] for term in terms), standings.MEANINGS[tie_break]
        sums.append({"name": tie_break, "value": total, "meaning": meaning, "terms": terms})
    return {"sums": sums, "unplayed": standings.UNPLAYED_RULE * (state.spec.format == "swiss")}


def _pairing_rows(state: TournamentState) -> list[messages.Pairing]:
    names = [entrant.name for entrant in state.entrants]
    rows: list[messages.Pairing] = [
        {
            "round": match.round,
            "table": leg.table,
            "players": [names[leg.seats[0]], names[leg.seats[1]]],
            "points": None if leg.points is None else list(leg.points),
            "forfeit": leg.points is not None and not leg.played,
            "corrected": leg.corrected,
        }
        for match in state.matches
        for leg in match.legs
    ]
    rows += [
        {
            "round": bye.round,
            "table": None,
            "players": [names[bye.entrant]],
            "points": [state.bye_points * state.spec.games_per_match],
            "forfeit": False,
            "corrected": False,
        }
        for bye in state.byes
    ]
    return sorted(rows, key=lambda row: row["round"])


def _news(heading: TournamentHeading, tournament: Tournament, caller: Session) -> TournamentNews:
    state = tournament.committed
    if (entrant := state.by_player.get(caller.player_id)) is None:
        return {**heading, "entry": None, "table": None}
    return {**heading, "entry": state.entrants[entrant].status, "table": state.table_of(entrant)}


def _settle(promise: Promise[int | None], caller: Session, tournament: Tournament) -> bool:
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
