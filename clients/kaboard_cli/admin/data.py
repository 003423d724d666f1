"""Actions that read or replace the database, and need no running hub."""

import argparse
import datetime
import sqlite3
import sys
from pathlib import Path

from kaboard import KaboardError
from kaboard.classroom.results import games_sheet, result_row, standings_sheet
from kaboard.core.tables.records import table_record
from kaboard.core.tables.replay import Unusable, bare_state
from kaboard.core.tournaments.records import stored_games
from kaboard.core.tournaments.state import TournamentState
from kaboard.registry import installed
from kaboard.store import backups
from kaboard.store.archive import SqliteArchive
from kaboard.store.database import copy_database
from kaboard.store.folder import DataFolder
from kaboard_cli.admin.common import AddAction, show
from kaboard_cli.arguments import positive_count


def add_actions(add: AddAction) -> None:
    parser = add("results", "print the finished games as CSV", results)
    parser.add_argument("--tournament", type=positive_count, metavar="N", help="its standings")
    parser = add("export", "write every game's record into a folder", export)
    parser.add_argument("folder", type=Path)
    parser = add("backup", "copy the database, even while the hub runs", back_up)
    parser.add_argument("file", type=Path)
    parser = add("restore", "put a backup in place, keeping what was there", restore)
    parser.add_argument("file", type=Path)


def results(arguments: argparse.Namespace, folder: DataFolder) -> None:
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


def export(arguments: argparse.Namespace, folder: DataFolder) -> None:
    target: Path = arguments.folder
    with folder.open_for_reading() as database:
        if target.exists() and not (target.is_dir() and not any(target.iterdir())):
            raise KaboardError(f"{target} is already in use; name a new or empty folder")
        count, damaged = 0, []
        try:
            target.mkdir(parents=True, exist_ok=True)
            archive = SqliteArchive(database)
            game_at = stored_games(archive, installed())
            for stored in archive.every_table():
                try:
                    spec, state = stored.spec, bare_state(stored)
                except Unusable:
                    damaged.append(str(stored.spec.number))
                    continue
                if state.has_started:
                    record = table_record(spec, state, stored.moves(), game_at(spec).headers)
                    (target / f"{spec.number:06}-{spec.terms.game}.txt").write_text(record, "utf-8")
                    count += 1
        except OSError as error:
            raise KaboardError(f"can't write in {target}: {error.strerror}") from None
    left_out = f" These tables are damaged, and left out: {', '.join(damaged)}" if damaged else ""
    show(f"Wrote {count} {'record' if count == 1 else 'records'} to {target}.{left_out}")


def back_up(arguments: argparse.Namespace, folder: DataFolder) -> None:
    target: Path = arguments.file
    if target.exists():
        raise KaboardError(f"{target} already exists; name a new file for the backup")
    with folder.open_for_reading() as database:
        try:
            copy_database(database, target)
        except (OSError, sqlite3.OperationalError) as error:
            reason = getattr(error, "strerror", None) or error
            raise KaboardError(f"can't write the backup {target}: {reason}") from None
    show(f"Backed up to {target}. To put it back: kaboard admin restore {target}")


def restore(arguments: argparse.Namespace, folder: DataFolder) -> None:
    backup: Path = arguments.file
    kept = backups.restore(folder, backup, datetime.datetime.now())
    show(f"Restored {backup}." + (f" What was there is kept in {kept}." if kept else ""))
