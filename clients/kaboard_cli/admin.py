"""`kaboard admin`: commands for whoever can read a hub's data folder."""

import argparse
import datetime
import json
import sqlite3
from functools import partial
from pathlib import Path
from typing import Any

from kaboard import KaboardError
from kaboard.core.people.room import MODES
from kaboard.core.tables.records import table_record
from kaboard.core.tables.replay import Unusable, bare_state
from kaboard.core.tournaments.records import stored_games
from kaboard.records.text import plain
from kaboard.registry import installed
from kaboard.store.archive import SqliteArchive
from kaboard.store.backups import restore
from kaboard.store.database import copy_database
from kaboard.store.folder import DataFolder
from kaboard_cli import classroom, erase, members, tournaments
from kaboard_cli.arguments import add_data_folder, positive_count
from kaboard_sdk import Client, Disconnected

_ON_A_NAME = {
    "mute": "stop someone from chatting",
    "unmute": "let them chat again",
    "kick": "disconnect someone; they may come back",
    "ban": "disconnect someone and refuse their name",
    "unban": "lift the ban on a name or an address",
    "unlist": "take a name off the lists of ratings",
    "relist": "put it back",
    "rename": "give someone another name",
    "dismiss": "clear the reports about someone",
    "reset": "replace a forgotten password or resume code",
}
_PARAMETERS = ("name", "to", "mode", "address", "table", "shut_door")
_SWITCHES = {
    "chat": "switch chat",
    "door": "let new names in, or keep them out",
    "members-only": "let in members alone, or guests too",
    "organisers": "choose who may open a tournament",
    "sound": "allow sound in the page, or silence the room",
}
_SANCTIONS = {"mute": "Muted", "unlist": "Off the lists"}
_ANSWER_SECONDS = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_folder(parser)
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)

    def action(name: str, job: str) -> argparse.ArgumentParser:
        added = actions.add_parser(name, help=job, description=job)
        add_data_folder(added, default=argparse.SUPPRESS)  # it may come before or after the action
        return added

    action("status", "show who is connected, and the tables")
    action("announce", "send everyone a message").add_argument("text", nargs="+")
    for name, job in _ON_A_NAME.items():
        action(name, job).add_argument("name")
    actions.choices["ban"].add_argument(
        "--address", action="store_true", help="ban their address too; a class may share one"
    )
    for name in ("mute", "ban"):
        help_text = "also refuse new names, so that they can't come back under another"
        actions.choices[name].add_argument(
            "--shut-door", action="store_true", default=None, help=help_text
        )
    actions.choices["rename"].add_argument("to", metavar="new")
    action("console", "print a link that opens the host's console once")
    action("lock", "lock every console, wherever it is open")
    for name, job in _SWITCHES.items():
        modes = MODES[name.replace("-", "_")]
        action(name, job).add_argument("mode", type=str.lower, choices=modes)
    action("overhear", "show recent chat, and the players' reports")
    members.add_actions(action)
    erase.add_actions(action)
    classroom.add_results_arguments(action("results", "print the finished games as CSV"))
    tournaments.add_actions(action)
    action("close", "end a table with no result").add_argument("table", type=positive_count)
    action("backup", "copy the database, even while the hub runs").add_argument("file", type=Path)
    action("restore", "put a backup in place, keeping what was there").add_argument(
        "file", type=Path
    )
    action("export", "write every game's record into a folder").add_argument("folder", type=Path)


def run(arguments: argparse.Namespace) -> int:
    folder = DataFolder.at(arguments.data)
    if command := (members.ACTIONS | tournaments.ACTIONS | erase.ACTIONS).get(arguments.action):
        command(arguments, folder, partial(_ask, folder))
        return 0
    if arguments.action == "results":
        return classroom.results(arguments, folder)
    if arguments.action == "backup":
        lines = [_back_up(folder, arguments.file)]
    elif arguments.action == "restore":
        lines = [_restore(folder, arguments.file)]
    elif arguments.action == "export":
        lines = [_export(folder, arguments.folder)]
    elif arguments.action == "status":
        lines = _status_lines(_ask(folder, "status"))
    elif arguments.action == "overhear":
        lines = _overheard_lines(_ask(folder, "overhear"))
    elif arguments.action == "console":
        lines = [_ask(folder, "console_link")]
    elif arguments.action == "announce":
        lines = [_ask(folder, "announce", text=plain(" ".join(arguments.text)))]
    else:
        lines = _call(folder, arguments)
    print(*map(plain, lines), sep="\n")
    return 0


def _call(folder: DataFolder, arguments: argparse.Namespace) -> list[str]:
    """For an action that is one of the host's methods, with the same parameters."""
    given = {name: getattr(arguments, name, None) for name in _PARAMETERS}
    answer = _ask(folder, arguments.action.replace("-", "_"), **given)
    if arguments.action in ("mute", "ban"):
        return [answer, *_ways_to_dodge(_ask(folder, "status", most=0)["modes"])]
    return [answer]


def _ask(folder: DataFolder, method: str, **params: Any) -> Any:
    try:
        key = json.loads(folder.admin_key.read_text())
        client = Client(("127.0.0.1", key["port"]), timeout=_ANSWER_SECONDS)
    except (FileNotFoundError, NotADirectoryError, Disconnected, ValueError):
        raise KaboardError(
            f"no hub is running on {folder.path}; start it, or name its folder with --data"
        ) from None
    with client:
        return client.call(method, token=key["token"], **params)


def _status_lines(status: dict[str, Any]) -> list[str]:
    lines = [*_restrictions(status), f"Connected: {len(status['people'])}"]
    lines += ["  {name} ({kind}) from {address}".format_map(who) for who in status["people"]]
    lines.append(f"Tables: {len(status['tables'])}")
    for table in status["tables"]:
        names = ", ".join(player["name"] if player else "-" for player in table["players"])
        lines.append(f"  {table['table']} {table['game']}, {table['status']}: {names}")
    lines += [f"{_SANCTIONS.get(kind, 'Banned')}: {who}" for kind, who in status["sanctions"]]
    return lines + [f"Problem: {problem}" for problem in status["problems"]]


def _restrictions(status: dict[str, Any]) -> list[str]:
    """The switches that are not as usual, since a week later nobody remembers setting them."""
    lines = []
    for name, mode in status["modes"].items():
        if mode != (usual := MODES[name][0]):
            switch = name.replace("_", "-")
            state = f"{switch} is set to {mode}"
            if name == "door":
                at = status["door_changed_at"]
                since = f" since {datetime.date.fromtimestamp(at)}" if at else ""
                state = f"the door is shut to new names{since}"
            lines.append(f"Note: {state}. To undo that: kaboard admin {switch} {usual}")
    return lines


def _ways_to_dodge(modes: dict[str, str]) -> list[str]:
    if modes["door"] == "shut" or modes["members_only"] == "on":
        return []
    return ["They can still come back under a new name. To stop that: kaboard admin door shut"]


def _overheard_lines(heard: dict[str, Any]) -> list[str]:
    lines = [f"Chat is {heard['chat_mode']}, and the door is {heard['door_mode']}."]
    for said in heard["chat"]:
        where = "" if said["table"] is None else f" at table {said['table']}"
        where += f" to {said['to']}" if said["to"] else ""
        time = datetime.datetime.fromtimestamp(said["at"])
        lines.append(f"{time:%H:%M} <{said['name']}{where}> {said['text']}")
    for report in heard["reports"]:
        lines.append("Report by {by} about {name}: {reason}".format_map(report))
        lines += [f"  <{report['name']}> {text}" for text in report["lines"]]
    return lines


def _back_up(folder: DataFolder, target: Path) -> str:
    if target.exists():
        raise KaboardError(f"{target} already exists; name a new file for the backup")
    with folder.open_for_reading() as database:
        try:
            copy_database(database, target)
        except (OSError, sqlite3.OperationalError) as error:
            reason = getattr(error, "strerror", None) or error
            raise KaboardError(f"can't write the backup {target}: {reason}") from None
    return f"Backed up to {target}. To put it back: kaboard admin restore {target}"


def _restore(folder: DataFolder, backup: Path) -> str:
    kept = restore(folder, backup, datetime.datetime.now())
    return f"Restored {backup}." + (f" What was there is kept in {kept}." if kept else "")


def _export(folder: DataFolder, target: Path) -> str:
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
                if state.last_move is not None:
                    record = table_record(spec, state, stored.moves(), game_at(spec).headers)
                    (target / f"{spec.number:06}-{spec.terms.game}.txt").write_text(record, "utf-8")
                    count += 1
        except OSError as error:
            raise KaboardError(f"can't write in {target}: {error.strerror}") from None
    left_out = f" These tables are damaged, and left out: {', '.join(damaged)}" if damaged else ""
    return f"Wrote {count} {'record' if count == 1 else 'records'} to {target}.{left_out}"
