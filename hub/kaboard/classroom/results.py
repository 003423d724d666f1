"""Results and standings as spreadsheets."""

from collections.abc import Callable, Iterable
from datetime import datetime

from kaboard.classroom.spreadsheet import Cell, as_csv
from kaboard.core.people.accounts import Account
from kaboard.core.tables.endings import ending_text
from kaboard.core.tables.events import StoredTable
from kaboard.core.tables.replay import Unusable, bare_state
from kaboard.core.tournaments.records import TournamentGame
from kaboard.core.tournaments.standings import Scores, standings
from kaboard.core.tournaments.state import TournamentState
from kaboard.records.record import ADJUDICATION

_GAME_COLUMNS = (
    *("table", "game", "options", "started", "ended", "first player", "second player"),
    *("other players", "winner", "reason", "result", "tournament", "event", "round"),
)


def result_row(stored: StoredTable, game: TournamentGame) -> list[Cell]:
    """Empty for a table that was closed with no result. Times are the host's local ones."""
    spec = stored.spec
    try:
        state = bare_state(stored)
    except Unusable as unusable:
        known: dict[str, Cell] = {"table": spec.number, "result": unusable.message}
        return [known.get(column) for column in _GAME_COLUMNS]
    if corrected := game.corrected_result:
        winners = [state.names[seat] for seat in corrected.winners]
        reason, text = ADJUDICATION, corrected.text
    elif ending := state.ending:
        # The names are of those who sat down, and a seat that was given up may go on to win.
        winners = [
            "the computer" if seat in ending.gave_up else state.names[seat]
            for seat in ending.winners
        ]
        reason, text = ending.reason, ending_text(spec, state, ending)
    else:
        return []
    first, second, *others = (*state.names, "")
    return [
        spec.number,
        spec.terms.game,
        " ".join(f"{name}={value}" for name, value in spec.terms.options.items()),
        *map(datetime.fromtimestamp, (spec.opened_at, stored.changed_at)),
        first,
        second,
        ", ".join(filter(None, others)),
        ", ".join(winners),
        reason,
        text,
        spec.terms.tournament,
        game.event,
        game.round,
    ]


def games_sheet(rows: Iterable[list[Cell]]) -> str:
    return as_csv(_GAME_COLUMNS, filter(None, rows))


def standings_sheet(tournament: TournamentState, account: Callable[[int], Account]) -> str:
    people, is_ladder = tournament.identities(account), tournament.spec.format == "ladder"
    figures = ("rating", "uncertainty", "owner") if is_ladder else Scores(tournament).tie_breaks
    rows: list[list[Cell]] = []
    for row in standings(tournament):
        entrant, person = tournament.entrants[row.entrant], people[row.entrant]
        on_a_ladder = entrant.record.rating, entrant.record.uncertainty, person.owner or ""
        values = on_a_ladder if is_ladder else row.tie_breaks.values()
        rows.append([row.rank, person.name, row.points, *values, row.games, entrant.status])
    return as_csv(["rank", "name", "points", *figures, "games", "status"], rows)
