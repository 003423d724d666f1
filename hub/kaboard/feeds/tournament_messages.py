"""A tournament as the protocol shows it, with everyone under the name that they have now."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, cast
from weakref import WeakKeyDictionary

from msgspec import Raw

from kaboard.api import BadOption
from kaboard.api.option import stored_options
from kaboard.core.assembly import Core
from kaboard.core.tournaments import rules, standings
from kaboard.core.tournaments.events import EndReason, TournamentSpec
from kaboard.core.tournaments.standings import Standing
from kaboard.core.tournaments.state import Bye, Identity, Leg, TournamentState
from kaboard.core.tournaments.tournament import Tournament
from kaboard.protocol import tournaments as messages
from kaboard.protocol.errors import Refusal
from kaboard.protocol.packing import packed
from kaboard.registry import Registry

LATEST_GAMES = 40
"""Where there are no rounds, how many finished games count as the latest."""
_POINTS_OF_TREND = 12
_ENDED_BECAUSE: dict[EndReason | None, str] = {
    "organiser": "the organiser ended it",
    "host": "the host ended it",
    "too_few": "fewer than two players were left",
    "no_pairing": "no round was left without a repeat or a second free point",
    "too_long": f"it reached the limit of {rules.MAX_GAMES:,} games",
    "deserted": "nobody came back to it",
    "failed": "it failed, and the host's log has the details",
}


class Rows:
    """The long lists of one state. Each is made and packed once, however many ask for it."""

    def __init__(self, state: TournamentState, people: list[Identity]) -> None:
        self.people = people
        self.state = state

    @cached_property
    def standings(self) -> list[messages.Standing]:
        return [*map(self._standing, standings.standings(self.state))]

    @cached_property
    def latest_pairings(self) -> list[messages.Pairing]:
        """The current round, or else the games under way and the last that finished."""
        if self.state.has_rounds:
            return self.pairings(self.state.round)
        legs = self._legs(None)
        finished = [leg.table for _, leg in legs if leg.points is not None]
        shown = set(finished[-LATEST_GAMES:])
        return [self._game(*it) for it in legs if it[1].points is None or it[1].table in shown]

    def pairings(self, round: int | None = None) -> list[messages.Pairing]:
        games = [self._game(*it) for it in self._legs(round)]
        byes = [self._bye(bye) for bye in self.state.byes if round in (None, bye.round)]
        return sorted(games + byes, key=lambda row: row["round"])

    @cached_property
    def packed_standings(self) -> Raw:
        return packed(self.standings)

    @cached_property
    def packed_latest_pairings(self) -> Raw:
        return packed(self.latest_pairings)

    @cached_property
    def packed_pairings(self) -> Raw:
        return packed(self.pairings())

    def _legs(self, round: int | None) -> list[tuple[int, Leg]]:
        """Each with its round. A ladder leaves out the games that it struck out."""
        is_ladder = self.state.spec.format == "ladder"
        return [
            (match.round, leg)
            for match in self.state.matches
            if round in (None, match.round)
            for leg in match.legs
            if leg.played or leg.points is None or not is_ladder
        ]

    def _standing(self, row: Standing) -> messages.Standing:
        entrant, person = self.state.entrants[row.entrant], self.people[row.entrant]
        standing: messages.Standing = {
            "id": row.entrant,
            "name": person.name,
            "kind": person.kind,
            "status": entrant.status,
            "rank": row.rank,
            "points": row.points,
            "games": row.games,
            "tie_breaks": [{"name": name, "value": it} for name, it in row.tie_breaks.items()],
        }
        if self.state.spec.format == "ladder":
            history = entrant.record.history
            step = len(history) // _POINTS_OF_TREND + 1
            standing["rating"] = entrant.record.rating
            standing["uncertainty"] = entrant.record.uncertainty
            standing["trend"] = [rating for _, rating in history[::-step]][::-1]
        return standing

    def _game(self, round: int, leg: Leg) -> messages.Pairing:
        return {
            "id": leg.table,
            "round": round,
            "table": leg.table,
            "players": [self.people[entrant].name for entrant in leg.seats],
            "points": None if leg.points is None else list(leg.points),
            "forfeit": leg.points is not None and not leg.played,
            "corrected": leg.corrected,
        }

    def _bye(self, bye: Bye) -> messages.Pairing:
        return {
            "id": -1 - self.state.byes.index(bye),
            "round": bye.round,
            "table": None,
            "players": [self.people[bye.entrant].name],
            "points": [self.state.bye_points * self.state.spec.games_per_match],
            "forfeit": False,
            "corrected": False,
        }


class TournamentMessages:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._rows: WeakKeyDictionary[Tournament, Rows] = WeakKeyDictionary()
        core.roster.renames.subscribe(lambda *_: self._rows.clear())

    def rows(self, tournament: Tournament) -> Rows:
        state, rows = tournament.committed, self._rows.get(tournament)
        if rows is None or rows.state is not state:
            people = state.identities(self._core.roster.account)
            rows = self._rows[tournament] = Rows(state, people)
        return rows

    def listing(self, spec: TournamentSpec) -> messages.TournamentListing:
        by = self._core.roster.account(spec.organiser_id).name if spec.organiser_id else None
        return {
            "tournament": spec.number,
            "title": rules.title_of(spec, self._core.registry),
            "game": spec.game,
            "format": spec.format,
            "organiser": None if by and self._core.sanctions.applies("ban", by) else by,
            "opened_at": spec.opened_at,
        }

    def heading(self, tournament: Tournament) -> messages.TournamentHeading:
        state = tournament.committed
        return {
            **self.listing(state.spec),
            "status": state.status,
            "round": state.round,
            "rounds": rules.expected_rounds(state),
            "paused": state.paused,
            "entrants": len(state.active),
            "changed_at": tournament.changed_at,
            "deleted": state.deleted,
        }

    def summary(self, tournament: Tournament) -> messages.TournamentSummary:
        spec, state, scheduler = tournament.spec, tournament.committed, self._core.scheduler
        people = self.rows(tournament).people
        is_ladder = spec.format == "ladder"  # which can end no other way than by being ended
        return {
            **self.heading(tournament),
            "options": _options_of(spec, self._core.registry),
            "clock": spec.clock,
            "games_per_match": spec.games_per_match,
            "no_show_seconds": self._core.settings.limits.no_show_seconds,
            "seconds_left": scheduler.seconds_left(tournament),
            "next_round_in": scheduler.next_round_in(tournament),
            "second_games": [
                {
                    "players": [people[entrant].name for entrant in match.next_seats],
                    "seconds": scheduler.next_game_in(tournament, match),
                }
                for index in state.matches_to_seat()
                if (match := state.matches[index]).legs
            ],
            "removed": [
                person.name
                for person, entrant in zip(people, state.entrants, strict=True)
                if entrant.status == "removed"
            ],
            "end_reason": state.end_reason,
            "ended_because": "" if is_ladder else _ENDED_BECAUSE.get(state.end_reason, ""),
        }

    def whole(self, tournament: Tournament) -> messages.Tournament:
        rows = self.rows(tournament)
        summary = self.summary(tournament)
        return {
            **summary,
            "standings": cast(list[messages.Standing], rows.packed_standings),
            "pairings": cast(list[messages.Pairing], rows.packed_pairings),
        }

    def latest(self, tournament: Tournament, rows: Rows | None = None) -> messages.Tournament:
        """With only its latest pairings."""
        rows = rows or self.rows(tournament)
        return {
            **self.summary(tournament),
            "standings": cast(list[messages.Standing], rows.packed_standings),
            "pairings": cast(list[messages.Pairing], rows.packed_latest_pairings),
        }

    def changes(self, tournament: Tournament, since: Rows) -> messages.TournamentChanges:
        rows = self.rows(tournament)
        return {
            **self.summary(tournament),
            "standings": _list_changes(since.standings, rows.standings),
            "pairings": _list_changes(since.latest_pairings, rows.latest_pairings),
        }

    def tie_breaks(self, tournament: Tournament, name: str) -> messages.TieBreakSums:
        state, people = tournament.committed, self.rows(tournament).people
        scores, entrant = standings.Scores(state), rules.entrant_named(people, name)
        sums: list[messages.TieBreakSum] = []
        for tie_break in scores.tie_breaks if state.spec.format != "ladder" else ():
            terms: list[messages.TieBreakTerm] = [
                {
                    "round": met.round,
                    "opponent": None if met.opponent is None else people[met.opponent].name,
                    "how": met.how,
                    "value": value,
                }
                for met, value in scores.terms(entrant, tie_break)
            ]
            total, meaning = sum(term["value"] for term in terms), standings.meaning(tie_break)
            sums.append({"name": tie_break, "value": total, "meaning": meaning, "terms": terms})
        return {"sums": sums, "unplayed": standings.UNPLAYED_RULE * (state.spec.format == "swiss")}

    def rating_history(self, ladder: Tournament, name: str) -> messages.RatingHistory:
        if ladder.spec.format != "ladder":
            raise Refusal("bad_request", f"tournament {ladder.spec.number} is not a ladder")
        people = self.rows(ladder).people
        entrant = rules.entrant_named(people, name)
        record = ladder.committed.entrants[entrant].record
        return {
            "name": people[entrant].name,
            "owner": people[entrant].owner,
            "rating": record.rating,
            "uncertainty": record.uncertainty,
            "ratings": [{"at": at, "rating": rating} for at, rating in record.history],
            "games": [
                {"table": table, "opponent": people[opponent].name, "points": points, "at": at}
                for table, opponent, points, at in reversed(record.recent)
            ],
        }


def _options_of(spec: TournamentSpec, registry: Registry) -> dict[str, Any]:
    """With any that its game has gained since, or as stored if the game has gone or changed."""
    try:
        return stored_options(registry.games[spec.game].options, spec.options)
    except (KeyError, BadOption):
        return spec.options


def _list_changes(
    before: Sequence[Mapping[str, Any]], now: Sequence[Mapping[str, Any]]
) -> messages.ListChanges:
    known = {row["id"]: row for row in before}
    order = [row["id"] for row in now]
    rows = [
        {key: value for key, value in row.items() if key == "id" or old.get(key, ...) != value}
        for row in now
        if row != (old := known.get(row["id"], {}))
    ]
    return {"rows": rows, "order": None if order == [*known] else order}
