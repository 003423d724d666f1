"""`kaboard admin` for members: `roster`, `members`, `member`, `move` and `cards`."""

import argparse
import datetime
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from ipaddress import ip_address
from itertools import count, groupby
from pathlib import Path
from typing import Any, TextIO

from wcwidth import wcswidth

from kaboard import KaboardError
from kaboard.classroom.cards import cards_page
from kaboard.classroom.class_list import Choices, ClassList, read_class_list
from kaboard.classroom.sheet import MAX_BYTES, BadList
from kaboard.protocol.host import Cards, Member, RosterPlan
from kaboard.records.text import plain
from kaboard.store.folder import DataFolder

Ask = Callable[..., Any]
"""Calls one of the host's methods on the running hub."""

_SANCTIONS = {"mute": "muted", "ban": "banned", "unlist": "off the lists"}
_QUESTION = """Type yes to make these accounts, or no. Or change the reading, for example:
  column 2,1    leave-out 3,5    keep 4    group 7B    encoding cp1250    sheet 7B
> """
_WIDEST_CELL = 24
_CELLS_SHOWN = 5


def add_actions(action: Callable[[str, str], argparse.ArgumentParser]) -> None:
    roster = action("roster", "make an account for each person in a class list")
    add = roster.add_argument
    add("file", type=Path, help="a spreadsheet (.xlsx, .ods or CSV), or a name on each line")
    add("--group", default="", metavar="NAME", help="put them all in this group, such as 7B")
    add("--column", default="", help="the heading or number of the names; two for first and last")
    add("--group-column", metavar="COLUMN", help="the heading or number of the groups")
    add("--encoding", help="such as cp1250, if the names come out wrong")
    add("--sheet", help="which sheet of a workbook")
    add("--leave-out", default="", metavar="LINES", help="such as 1,7")
    add("--keep", default="", metavar="LINES", help="lines that would be left out")
    add("--yes", action="store_true", help="go ahead though the list leaves doubts")

    members = action("members", "list the members by group")
    members.add_argument("find", nargs="*", help="any part of a name; this finds guests too")
    members.add_argument("--group", metavar="NAME", help="only this group")
    members.add_argument("--json", action="store_true", help="print them as JSON")
    action("member", "show what someone has played and learnt").add_argument("name")

    move = action("move", "put members in a group")
    move.add_argument("--to", required=True, metavar="GROUP", help='their new group; "" for none')
    cards = action("cards", "print new cards; the old passwords stop working")
    for parser in (move, cards):
        parser.add_argument("names", nargs="*", metavar="name")
        parser.add_argument("--group", metavar="NAME", help="everyone in this group")
    for parser in (roster, cards):
        where = "default: cards.html in the data folder, for a day"
        parser.add_argument("--cards", type=Path, metavar="FILE", help=where)
        parser.add_argument("--json", action="store_true", help="print [{name, secret}]")


def roster(arguments: argparse.Namespace, folder: DataFolder, ask: Ask) -> None:
    with arguments.file.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    choices = Choices(
        columns=_items(arguments.column),
        group_column=arguments.group_column,
        group=arguments.group,
        leave_out=_lines(arguments.leave_out),
        keep=_lines(arguments.keep),
        encoding=arguments.encoding,
        sheet=arguments.sheet,
    )
    try:
        found = _agreed_list(data, choices, ask, is_agreed=arguments.yes)
    except BadList as error:
        raise KaboardError(f"{arguments.file}: {error}") from None
    with _cards_file(arguments.cards, folder, ask) as page:
        made = ask("roster", **_people(found))
        _save_cards(made["cards"], page)
        _print_passwords([person["name"] for person in made["people"]], made["cards"], arguments)
        _tell(f"{it['name']}: {it['note']}" for it in made["people"] if it["note"])


def cards(arguments: argparse.Namespace, folder: DataFolder, ask: Ask) -> None:
    names = _chosen_names(arguments, ask)
    with _cards_file(arguments.cards, folder, ask) as page:
        made = ask("cards", names=names)
        _save_cards(made, page)
        _print_passwords([card["name"] for card in made["cards"]], made, arguments)


def move(arguments: argparse.Namespace, folder: DataFolder, ask: Ask) -> None:
    print(plain(ask("move_members", names=_chosen_names(arguments, ask), group=arguments.to)))


def members(arguments: argparse.Namespace, folder: DataFolder, ask: Ask) -> None:
    found = ask("members", find=" ".join(arguments.find), group=arguments.group)["members"]
    if arguments.json:
        print(json.dumps(found))
        return
    rows = iter(_aligned([[it["name"], _summary(it)] for it in found]))
    for heading, group in groupby(found, _heading):
        print(heading, *(f"  {next(rows)}" for _ in group), sep="\n")
    if not found:
        print("Nobody was found." if arguments.find or arguments.group else "There are no members.")


def member(arguments: argparse.Namespace, folder: DataFolder, ask: Ask) -> None:
    report = ask("member", name=arguments.name)
    who = report["member"]
    lines = [f"{who['name']} ({_heading(who)}): {_summary(who)}"]
    for game in report["progress"]:
        rating = [] if game["rating"] is None else [f"rating {game['rating']}"]
        solved = [_counted(game["lessons"], "lesson"), _counted(game["puzzles"], "puzzle")]
        lines.append(f"  {game['game']}: {', '.join([*rating, *solved])}")
    games = [
        [it["date"], f"table {it['table']}", it["game"], (it["result"] or {}).get("text", "")]
        for it in report["games"]
    ]
    lines += ["Latest games:", *(f"  {row}" for row in _aligned(games))] if games else []
    print(*map(plain, lines), sep="\n")


ACTIONS = {action.__name__: action for action in (roster, cards, move, members, member)}


def _agreed_list(data: bytes, choices: Choices, ask: Ask, *, is_agreed: bool) -> ClassList:
    """A list that leaves doubts is shown, and goes ahead only if the host agrees."""
    found = read_class_list(data, choices)
    is_asked = False
    while True:
        plan: RosterPlan = ask("plan_roster", **_people(found))
        doubts = [*found.doubts, *plan["doubts"]]
        if found.people and (is_agreed or not (doubts or is_asked)):
            _tell(doubts)
            return found
        _tell([*_preview(found, plan), "", *doubts])
        if not sys.stdin.isatty() or is_agreed:
            raise BadList(
                "nothing was made. If the names above are right, add --yes; if not, use --column, "
                "--encoding or --leave-out"
            )
        is_asked = True
        print(f"\n{_QUESTION}", end="", file=sys.stderr, flush=True)
        answer = sys.stdin.readline() or "no"
        if answer.strip().casefold() in ("y", "yes") and found.people:
            return found
        if answer.strip().casefold() in ("n", "no", "q", "quit"):
            raise KaboardError("nothing was made")
        try:
            found = read_class_list(data, changed := _changed(choices, answer))
            choices = changed
        except KaboardError as error:
            _tell(["", f"That didn't work: {error}.", ""])


def _changed(choices: Choices, answer: str) -> Choices:
    what, _, value = answer.strip().partition(" ")
    match what.casefold().lstrip("-"), value.strip():
        case "column" | "columns", columns:
            return choices._replace(columns=_items(columns))
        case "leave-out", lines:
            return choices._replace(leave_out={*choices.leave_out, *_lines(lines)})
        case "keep", lines:
            kept = _lines(lines)
            return choices._replace(
                keep={*choices.keep, *kept}, leave_out={*choices.leave_out} - kept
            )
        case "group", group:
            return choices._replace(group=group)
        case "encoding", encoding:
            return choices._replace(encoding=encoding)
        case "sheet", sheet:
            return choices._replace(sheet=sheet, leave_out=(), keep=())
    raise KaboardError("type yes, no, or one of the changes")


def _preview(found: ClassList, plan: RosterPlan) -> list[str]:
    """Each row as it was read, with what would become of it."""
    width = max(len(entry.row.cells) for entry in found.entries)
    shown = sorted({*range(min(width, _CELLS_SHOWN)), *found.columns})
    rows = [["Line", *(f"Column {column + 1}" for column in shown), "Account"]]
    planned = iter(plan["people"])
    for entry in found.entries:
        if entry.left_out:
            outcome = f"(left out: {entry.left_out})"
        else:
            person = next(planned)
            group = person["group"] and f"in {person['group']}"
            known = "" if person["new"] else "(a member already)"
            outcome = " ".join(filter(None, [person["name"], group, known, person["note"]]))
        cells = (_clipped(entry.row.cell(column)) for column in shown)
        rows.append([str(entry.row.line), *cells, outcome])
    return _aligned(rows)


def _people(found: ClassList) -> dict[str, list[str]]:
    return {"names": [it.name for it in found.people], "groups": [it.group for it in found.people]}


def _chosen_names(arguments: argparse.Namespace, ask: Ask) -> list[str]:
    names: list[str] = arguments.names
    if arguments.group is not None:
        listed = ask("members", group=arguments.group)
        if not listed["members"]:
            groups = ", ".join(listed["groups"]) or "none yet"
            raise KaboardError(
                f"nobody is in the group {arguments.group!r:.50}; there are {groups}"
            )
        names += [it["name"] for it in listed["members"]]
    if not names:
        raise KaboardError("give some names, or a whole group with --group")
    return names


@contextmanager
def _cards_file(chosen: Path | None, folder: DataFolder, ask: Ask) -> Iterator[TextIO]:
    """The cards are the only copy of the passwords, so they have a place before any is made."""
    paths = (folder.path / ("cards.html" if n == 1 else f"cards-{n}.html") for n in count(1))
    path = chosen or next(path for path in paths if not path.exists())
    host = ask("about")["addresses"]["web"][0]["host"]
    with open(path, "x", encoding="utf-8", opener=_privately) as page:
        try:
            yield page
        finally:
            if not (has_cards := page.tell() > 0):
                page.close()
                path.unlink()
    fate = "delete it once it is printed" if chosen else "the hub deletes it after a day"
    news = f"Cards to print: {path}\nThe file holds the passwords, so {fate}."
    _tell(news.splitlines() if has_cards else ["There was nobody new."])
    if has_cards and ip_address(host).is_loopback:
        _tell(["The passwords work, but no phone can scan these cards: the hub has no --lan."])


def _privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _save_cards(made: Cards, page: TextIO) -> None:
    if made["cards"]:
        page.write(cards_page(made))


def _print_passwords(names: Sequence[str], made: Cards, arguments: argparse.Namespace) -> None:
    passwords = {card["name"]: card["password"] for card in made["cards"]}
    if arguments.json:
        print(json.dumps([{"name": name, "secret": passwords.get(name)} for name in names]))
    else:
        known = "(a member already, who keeps their password)"
        print(*_aligned([[name, passwords.get(name, known)] for name in names]), sep="\n")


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


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _lines(text: str) -> set[int]:
    numbers = text.replace(",", " ").split()
    if not all(number.isdecimal() and len(number) < 9 for number in numbers):
        raise KaboardError(f"lines are given by their numbers, as in 3,5, and not as {text!r:.40}")
    return {*map(int, numbers)}


def _clipped(cell: str) -> str:
    return cell if len(cell) <= _WIDEST_CELL else f"{cell[: _WIDEST_CELL - 3]}..."


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    rows = [[*map(plain, row)] for row in rows]
    widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell + " " * (width - wcswidth(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    ]


def _tell(lines: Iterable[str]) -> None:
    for line in lines:
        print(plain(line), file=sys.stderr)
