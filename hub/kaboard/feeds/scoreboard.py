"""A tournament as the protocol shows it. Its long lists are packed once for each change."""

from weakref import WeakKeyDictionary

from kaboard.core.archive import Archive
from kaboard.core.tournaments import standings
from kaboard.core.tournaments.register import Tournament
from kaboard.core.tournaments.rules import entrant_named
from kaboard.core.tournaments.schedule import Schedule
from kaboard.core.tournaments.state import TournamentState
from kaboard.protocol import tournaments as messages
from kaboard.protocol.packing import packed
from kaboard.settings import Limits

_Lists = tuple[list[messages.Standing], list[messages.Pairing]]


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
