"""`kaboard admin roster`: shows how a class list reads, and makes its accounts."""

import argparse
import sys
from pathlib import Path

from kaboard import KaboardError
from kaboard.classroom.class_list import Choices, ClassList, read_class_list
from kaboard.classroom.sheet import MAX_BYTES, BadList
from kaboard.protocol.host import RosterPlan
from kaboard.store.folder import DataFolder
from kaboard_cli.admin.cards import add_card_options, cards_file, print_passwords, save_cards
from kaboard_cli.admin.common import AddAction, aligned, ask
from kaboard_cli.arguments import tell

_QUESTION = """Type yes to make these accounts, or no. Or change the reading, for example:
  column 2,1    leave-out 3,5    keep 4    group 7B    encoding cp1250    sheet 7B
> """
_WIDEST_CELL = 24
_CELLS_SHOWN = 5


def add_actions(add_action: AddAction) -> None:
    parser = add_action("roster", "make an account for each person in a class list", roster)
    add = parser.add_argument
    add("file", type=Path, help="a spreadsheet (.xlsx, .ods or CSV), or a name on each line")
    add("--group", default="", metavar="NAME", help="put them all in this group, such as 7B")
    add("--column", default="", help="the heading or number of the names; two for first and last")
    add("--group-column", metavar="COLUMN", help="the heading or number of the groups")
    add("--encoding", help="such as cp1250, if the names come out wrong")
    add("--sheet", help="which sheet of a workbook")
    add("--leave-out", default="", metavar="LINES", help="such as 1,7")
    add("--keep", default="", metavar="LINES", help="lines that would be left out")
    add("--yes", action="store_true", help="go ahead though the list leaves doubts")
    add_card_options(parser)


def roster(arguments: argparse.Namespace, folder: DataFolder) -> None:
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
        found = _agreed_list(data, choices, folder, is_agreed=arguments.yes)
    except BadList as error:
        raise KaboardError(f"{arguments.file}: {error}") from None
    with cards_file(arguments.cards, folder) as page:
        made = ask(folder, "roster", **_people(found))
        save_cards(made["cards"], page)
        print_passwords([person["name"] for person in made["people"]], made["cards"], arguments)
        for person in made["people"]:
            if person["note"]:
                tell("{name}: {note}".format_map(person))


def _agreed_list(
    data: bytes, choices: Choices, folder: DataFolder, *, is_agreed: bool
) -> ClassList:
    """A list that leaves doubts is shown, and goes ahead only if the host agrees."""
    found = read_class_list(data, choices)
    is_asked = False
    while True:
        plan: RosterPlan = ask(folder, "plan_roster", **_people(found))
        doubts = [*found.doubts, *plan["doubts"]]
        if found.people and (is_agreed or not (doubts or is_asked)):
            for doubt in doubts:
                tell(doubt)
            return found
        tell("\n".join([*_preview(found, plan), "", *doubts]))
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
            tell(f"\nThat didn't work: {error}.\n")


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
    return aligned(rows)


def _people(found: ClassList) -> dict[str, list[str]]:
    return {"names": [it.name for it in found.people], "groups": [it.group for it in found.people]}


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _lines(text: str) -> set[int]:
    numbers = text.replace(",", " ").split()
    if not all(number.isdecimal() and len(number) < 9 for number in numbers):
        raise KaboardError(f"lines are given by their numbers, as in 3,5, and not as {text!r:.40}")
    return {*map(int, numbers)}


def _clipped(cell: str) -> str:
    return cell if len(cell) <= _WIDEST_CELL else f"{cell[: _WIDEST_CELL - 3]}..."
