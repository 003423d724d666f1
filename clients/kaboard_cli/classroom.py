"""`kaboard admin results`."""

import argparse
import sys

from kaboard import KaboardError
from kaboard.classroom.results import games_sheet, result_row, standings_sheet
from kaboard.core.tournaments.records import stored_games
from kaboard.core.tournaments.state import TournamentState
from kaboard.registry import installed
from kaboard.store.archive import SqliteArchive
from kaboard.store.folder import DataFolder
from kaboard_cli.arguments import positive_count


def add_results_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--tournament", type=positive_count, metavar="N", help="its standings")


def results(arguments: argparse.Namespace, folder: DataFolder) -> int:
    with folder.open_for_reading() as database:
        archive = SqliteArchive(database)
        if arguments.tournament is None:
            game_at = stored_games(archive, installed())
            sheet = games_sheet(
                result_row(it, game_at(it.spec)) for it in archive.finished_tables()
            )
        elif stored := archive.tournaments.find(arguments.tournament):
            sheet = standings_sheet(
                TournamentState(stored.spec).after(*stored.events), archive.account
            )
        else:
            raise KaboardError(f"there is no tournament {arguments.tournament} in {folder.path}")
    sys.stdout.buffer.write(sheet.encode())
    return 0
