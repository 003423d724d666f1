"""Results and standings as spreadsheets."""

from collections.abc import Iterable
from datetime import datetime

from kaboard.classroom.spreadsheet import Cell, as_csv
from kaboard.core.tables.endings import ending_text
from kaboard.core.tables.events import StoredTable
from kaboard.core.tables.replay import Unusable, bare_state
from kaboard.core.tournaments.standings import Scores
from kaboard.core.tournaments.state import TournamentState

_GAME_COLUMNS = (
    *("table", "game", "options", "started", "ended", "first player", "second player"),
    *("other players", "winner", "reason", "result", "tournament"),
)


def result_row(stored: StoredTable) -> list[Cell]:
    """Empty for a table that was closed with no result. Times are the host's local ones."""
    spec = stored.spec
    try:
        state = bare_state(stored)
    except Unusable as unusable:
        known: dict[str, Cell] = {"table": spec.number, "result": unusable.message}
        return [known.get(column) for column in _GAME_COLUMNS]
    if state.ending is None:
        return []
    first, second, *others = (*state.names, "")
    # The names are of those who sat down, and a seat that was given up may go on to win.
    winners = (
        "the computer" if seat in state.ending.gave_up else state.names[seat]
        for seat in state.ending.winners
    )
    return [
        spec.number,
        spec.terms.game,
        " ".join(f"{name}={value}" for name, value in spec.terms.options.items()),
        *map(datetime.fromtimestamp, (spec.opened_at, stored.changed_at)),
        first,
        second,
        ", ".join(filter(None, others)),
        ", ".join(winners),
        state.ending.reason,
        ending_text(stored.spec, state, state.ending),
        spec.terms.tournament,
    ]


def games_sheet(rows: Iterable[list[Cell]]) -> str:
    return as_csv(_GAME_COLUMNS, filter(None, rows))


def standings_sheet(tournament: TournamentState) -> str:
    scores = Scores(tournament)
    rows = [
        [row.rank, entrant.name, row.points, *row.tie_breaks.values(), row.games, entrant.status]
        for row in scores.standings()
        for entrant in [tournament.entrants[row.entrant]]
    ]
    return as_csv(["rank", "name", "points", *scores.tie_breaks, "games", "status"], rows)
