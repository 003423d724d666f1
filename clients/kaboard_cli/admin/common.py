"""What the actions share: calling the running hub, choosing people, and printing."""

import argparse
import json
from collections.abc import Callable, Sequence
from typing import Any

from wcwidth import ljust, wcswidth

from kaboard import KaboardError
from kaboard.records.text import plain
from kaboard.store.folder import DataFolder
from kaboard_sdk import Client, Disconnected

Action = Callable[[argparse.Namespace, DataFolder], None]
AddAction = Callable[[str, str, Action], argparse.ArgumentParser]
"""Takes an action's name, its line of help and its function. Returns its parser."""

_ANSWER_SECONDS = 60


def ask(folder: DataFolder, method: str, **params: Any) -> Any:
    """Call one of the host's methods on the hub that runs on this folder."""
    try:
        key = json.loads(folder.admin_key.read_text())
        client = Client(("127.0.0.1", key["port"]), timeout=_ANSWER_SECONDS)
    except (FileNotFoundError, NotADirectoryError, Disconnected, ValueError):
        raise KaboardError(
            f"no hub is running on {folder.path}; start it, or name its folder with --data"
        ) from None
    with client:
        return client.call(method, token=key["token"], **params)


def add_name(parser: argparse.ArgumentParser) -> None:
    """One person, whose name may be typed with spaces and without quotes."""
    parser.add_argument("name", nargs="+")


def add_names_or_group(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="name")
    parser.add_argument("--group", metavar="NAME", help="everyone in this group")


def chosen_names(arguments: argparse.Namespace, folder: DataFolder) -> list[str]:
    names: list[str] = arguments.names
    if arguments.group is not None:
        names += names_in_group(arguments.group, folder)
    if not names:
        raise KaboardError("give some names, or a whole group with --group")
    return names


def names_in_group(group: str, folder: DataFolder) -> list[str]:
    listed = ask(folder, "members", group=group)
    if not listed["members"]:
        groups = ", ".join(listed["groups"]) or "none yet"
        raise KaboardError(f"nobody is in the group {group!r:.50}; there are {groups}")
    return [member["name"] for member in listed["members"]]


def show(*lines: str) -> None:
    print(*map(plain, lines), sep="\n")


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    rows = [[*map(plain, row)] for row in rows]
    widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(ljust, row, widths)).rstrip() for row in rows]
