"""Actions that list, show, move and rename members."""

import argparse
import datetime
import json
from itertools import groupby

from kaboard.protocol.host import Member
from kaboard.protocol.tables import PastGame
from kaboard.store.folder import DataFolder
from kaboard_cli.admin.common import (
    AddAction,
    add_name,
    add_names_or_group,
    aligned,
    ask,
    chosen_names,
    show,
)

_SANCTIONS = {"mute": "muted", "ban": "banned", "unlist": "off the lists"}


def add_actions(add: AddAction) -> None:
    parser = add("members", "list the members by group", members)
    parser.add_argument("find", nargs="*", help="any part of a name; this finds guests too")
    parser.add_argument("--group", metavar="NAME", help="only this group")
    parser.add_argument("--json", action="store_true", help="print them as JSON")

    add_name(add("member", "show what someone has played and learnt", member))

    parser = add("move", "put members in a group", move)
    parser.add_argument("--to", required=True, metavar="GROUP", help='their new group; "" for none')
    add_names_or_group(parser)

    parser = add("rename", "give someone another name", rename)
    parser.add_argument("name")
    parser.add_argument("new")


def members(arguments: argparse.Namespace, folder: DataFolder) -> None:
    found = ask(folder, "members", find=" ".join(arguments.find), group=arguments.group)["members"]
    if arguments.json:
        print(json.dumps(found))
        return
    rows = iter(aligned([[it["name"], _summary(it)] for it in found]))
    for heading, group in groupby(found, _heading):
        print(heading, *(f"  {next(rows)}" for _ in group), sep="\n")
    if not found:
        print("Nobody was found." if arguments.find or arguments.group else "There are no members.")


def member(arguments: argparse.Namespace, folder: DataFolder) -> None:
    report = ask(folder, "member", name=" ".join(arguments.name))
    who = report["member"]
    lines = [f"{who['name']} ({_heading(who)}): {_summary(who)}"]
    for game in report["progress"]:
        rating = [] if game["rating"] is None else [f"rating {game['rating']}"]
        solved = [_counted(game["lessons"], "lesson"), _counted(game["puzzles"], "puzzle")]
        lines.append(f"  {game['game']}: {', '.join([*rating, *solved])}")
    games = [*map(_game_row, report["games"])]
    lines += ["Latest games:", *(f"  {row}" for row in aligned(games))] if games else []
    show(*lines)


def move(arguments: argparse.Namespace, folder: DataFolder) -> None:
    show(ask(folder, "move_members", names=chosen_names(arguments, folder), group=arguments.to))


def rename(arguments: argparse.Namespace, folder: DataFolder) -> None:
    show(ask(folder, "rename", name=arguments.name, to=arguments.new))


def _game_row(game: PastGame) -> list[str]:
    players = " v ".join(filter(None, game["players"]))
    result = game["result"]["text"] if game["result"] else ""
    return [game["date"], f"table {game['table']}", game["game"], f"{players}. {result}"]


def _heading(who: Member) -> str:
    return who["group"] or ("No group" if who["registered"] else "Guests")


def _summary(who: Member) -> str:
    seen = who["last_seen"] and f"last here {datetime.date.fromtimestamp(who['last_seen'])}"
    facts = [f"a bot of {who['owner']}"] if who["owner"] else []
    facts += [_counted(who["games"], "game"), f"{who['solved']} solved"]
    facts += [
        "here now" if who["here"] else seen or "",
        *map(_SANCTIONS.__getitem__, who["sanctions"]),
    ]
    return ", ".join(filter(None, facts))


def _counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"
