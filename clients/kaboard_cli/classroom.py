"""`kaboard admin results`."""

import argparse
import sys

from kaboard import KaboardError
from kaboard.classroom.results import games_sheet, result_row, standings_sheet
from kaboard.core.tournaments.state import TournamentState
from kaboard.store.archive import SqliteArchive
from kaboard.store.folder import DataFolder
from kaboard_cli.arguments import positive_count


def add_results_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--tournament", type=positive_count, metavar="N", help="its standings")


def results(arguments: argparse.Namespace, folder: DataFolder) -> int:
    with folder.open_for_reading() as database:
        archive = SqliteArchive(database)
        if arguments.tournament is None:
            sheet = games_sheet(map(result_row, archive.finished_tables()))
        elif stored := archive.tournaments.find(arguments.tournament):
            sheet = standings_sheet(TournamentState(stored.spec).after(*stored.events))
        else:
            raise KaboardError(f"there is no tournament {arguments.tournament} in {folder.path}")
    sys.stdout.buffer.write(sheet.encode())
    return 0
