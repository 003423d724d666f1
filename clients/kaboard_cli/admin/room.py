"""Actions on the room: who is here, what they say, sanctions and switches."""

import argparse
import datetime
from typing import Any

from kaboard.core.people.room import MODES
from kaboard.records.text import plain
from kaboard.store.folder import DataFolder
from kaboard_cli.admin.common import AddAction, add_name, ask, show
from kaboard_cli.arguments import positive_count

_ON_A_NAME = {
    "unmute": "let them chat again",
    "unban": "lift the ban on a name or an address",
    "kick": "disconnect someone; they may come back",
    "unlist": "take a name off the lists of ratings",
    "relist": "put it back",
    "dismiss": "clear the reports about someone",
    "reset": "replace a forgotten password or resume code",
}
_SWITCHES = {
    "chat": "allow chat, only set phrases, or none",
    "door": "let new names in, or keep them out",
    "members-only": "let in members alone, or guests too",
    "organisers": "choose who may open a tournament",
    "sound": "allow sound in the page, or silence the room",
}
_SANCTIONS = {"mute": "Muted", "unlist": "Off the lists"}


def add_actions(add: AddAction) -> None:
    add("status", "show who is connected, and the tables", status)
    add("console", "print a link that opens the host's console once", console)
    add("lock", "lock every console, wherever it is open", lock)
    add("announce", "send everyone a message", announce).add_argument("text", nargs="+")
    add("overhear", "show recent chat, and the players' reports", overhear)
    add("close", "end a table with no result", close).add_argument("table", type=positive_count)
    for name, job in _SWITCHES.items():
        modes = MODES[name.replace("-", "_")]
        add(name, job, switch).add_argument("mode", type=str.lower, choices=modes)
    mute = add("mute", "stop someone from chatting", sanction)
    ban = add("ban", "disconnect someone and refuse their name", sanction)
    ban.add_argument(
        "--address", action="store_true", help="ban their address too; a class may share one"
    )
    for parser in (mute, ban):
        add_name(parser)
        why = "also refuse new names, so that they can't come back under another"
        parser.add_argument("--shut-door", action="store_true", help=why)
    for name, job in _ON_A_NAME.items():
        add_name(add(name, job, on_a_name))


def status(_: argparse.Namespace, folder: DataFolder) -> None:
    show(*_status_lines(ask(folder, "status")))


def console(_: argparse.Namespace, folder: DataFolder) -> None:
    show(ask(folder, "console_link"))


def lock(_: argparse.Namespace, folder: DataFolder) -> None:
    show(ask(folder, "lock"))


def announce(arguments: argparse.Namespace, folder: DataFolder) -> None:
    show(ask(folder, "announce", text=plain(" ".join(arguments.text))))


def overhear(_: argparse.Namespace, folder: DataFolder) -> None:
    show(*_overheard_lines(ask(folder, "overhear")))


def close(arguments: argparse.Namespace, folder: DataFolder) -> None:
    show(ask(folder, "close", table=arguments.table))


def switch(arguments: argparse.Namespace, folder: DataFolder) -> None:
    show(ask(folder, arguments.action.replace("-", "_"), mode=arguments.mode))


def sanction(arguments: argparse.Namespace, folder: DataFolder) -> None:
    choices = {key: vars(arguments)[key] for key in ("address", "shut_door") if key in arguments}
    show(ask(folder, arguments.action, name=" ".join(arguments.name), **choices))
    modes = ask(folder, "status", most=0)["modes"]
    if modes["door"] == "open" and modes["members_only"] == "off":
        show("They can still come back under a new name. To stop that: kaboard admin door shut")


def on_a_name(arguments: argparse.Namespace, folder: DataFolder) -> None:
    show(ask(folder, arguments.action, name=" ".join(arguments.name)))


def _status_lines(status: dict[str, Any]) -> list[str]:
    lines = [*_restrictions(status), f"Connected: {len(status['people'])}"]
    lines += ["  {name} ({kind}) from {address}".format_map(who) for who in status["people"]]
    lines.append(f"Tables: {len(status['tables'])}")
    for table in status["tables"]:
        names = ", ".join(player["name"] if player else "-" for player in table["players"])
        doing = "paused" if table.get("paused") else table["status"]
        lines.append(f"  {table['table']} {table['game']}, {doing}: {names}")
    lines += [f"{_SANCTIONS.get(kind, 'Banned')}: {who}" for kind, who in status["sanctions"]]
    return lines + [f"Problem: {problem}" for problem in status["problems"]]


def _restrictions(status: dict[str, Any]) -> list[str]:
    """The switches that are not as usual, since a week later nobody remembers setting them."""
    lines = []
    for name, mode in status["modes"].items():
        if mode != (usual := MODES[name][0]):
            action = name.replace("_", "-")
            state = f"{action} is set to {mode}"
            if name == "door":
                at = status["door_changed_at"]
                since = f" since {datetime.date.fromtimestamp(at)}" if at else ""
                state = f"the door is shut to new names{since}"
            lines.append(f"Note: {state}. To undo that: kaboard admin {action} {usual}")
    return lines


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
