"""Results and standings as spreadsheets."""

from kaboard.classroom.spreadsheet import as_csv
from kaboard.core.tournaments.standings import Scores
from kaboard.core.tournaments.state import TournamentState


def standings_sheet(tournament: TournamentState) -> str:
    scores = Scores(tournament)
    rows = [
        [row.rank, entrant.name, row.points, *row.tie_breaks.values(), row.games, entrant.status]
        for row in scores.standings()
        for entrant in [tournament.entrants[row.entrant]]
    ]
    return as_csv(["rank", "name", "points", *scores.tie_breaks, "games", "status"], rows)
