"""`kaboard admin roster` and `kaboard admin results`."""

import argparse
import json
import os
import sys
from collections.abc import Callable
from ipaddress import ip_address
from itertools import count
from pathlib import Path
from typing import Any

from kaboard import KaboardError
from kaboard.classroom.class_list import read_class_list
from kaboard.classroom.results import games_sheet, result_row, standings_sheet
from kaboard.classroom.sheet import MAX_BYTES, BadList
from kaboard.core.tournaments.state import TournamentState
from kaboard.records.text import plain
from kaboard.store.archive import SqliteArchive
from kaboard.store.folder import DataFolder
from kaboard_cli.arguments import positive_count


def add_roster_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, help="CSV or text, as a spreadsheet or an editor saves it")
    add("--column", default="", help="the heading or number of the names; two for first and last")
    add("--encoding", help="such as cp1250, if the names come out wrong")
    add("--cards", type=Path, metavar="FILE", help="default: cards.html in the data folder")
    add("--json", action="store_true", help="print [{name, secret}]")


def add_results_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--tournament", type=positive_count, metavar="N", help="its standings")


def roster(arguments: argparse.Namespace, folder: DataFolder, ask: Callable[..., Any]) -> int:
    with arguments.file.open("rb") as file:
        try:
            found = read_class_list(file.read(MAX_BYTES + 1), arguments.column, arguments.encoding)
        except BadList as error:
            raise KaboardError(f"{arguments.file}: {error}") from None
    # The cards are the only copy of the passwords, so they must have a place before any is made.
    cards = arguments.cards or _free_name(folder.path)
    host = ask("about")["addresses"]["web"][0]["host"]
    with open(cards, "x", encoding="utf-8", opener=_privately) as page:
        new = []
        try:
            made = ask("roster", names=found.names)
            new = [account for account in made["accounts"] if account["secret"]]
            page.write(made["cards"])
        finally:
            if not new:
                page.close()
                cards.unlink()
    if arguments.json:
        print(json.dumps(made["accounts"]))
    else:
        for account in made["accounts"]:
            print(f"{account['name']:24}{account['secret'] or '(keeps their password)'}")
    notes = [*found.notes, f"Cards to print: {cards}" if new else "There was nobody new."]
    if new and ip_address(host).is_loopback:
        notes.append("The passwords work, but no phone can scan these cards: the hub has no --lan.")
    print(*map(plain, notes), sep="\n", file=sys.stderr)
    return 0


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


def _free_name(folder: Path) -> Path:
    paths = (folder / ("cards.html" if n == 1 else f"cards-{n}.html") for n in count(1))
    return next(path for path in paths if not path.exists())


def _privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
