"""`kaboard admin erase`, whether or not the hub is running."""

import argparse
import sys

from kaboard import KaboardError
from kaboard.core.erasure import Erasure, find_traces, summary
from kaboard.records.text import plain
from kaboard.store.erasure import compact, erase_from_copies
from kaboard.store.folder import DataFolder, FolderInUse
from kaboard_cli.admin.common import AddAction, ask, names_in_group, show

_QUESTION = """This removes {who} from every game, tournament, rating, card and backup in {folder},
with their account. Their opponents keep their games and results. It can't be undone.
Type yes to erase them: """


def add_actions(add: AddAction) -> None:
    parser = add("erase", "remove a person from all that the hub keeps", erase)
    parser.add_argument("name", nargs="*")
    parser.add_argument("--group", metavar="NAME", help="everyone in this group; the hub must run")
    parser.add_argument("--yes", action="store_true", help="don't ask first")


def erase(arguments: argparse.Namespace, folder: DataFolder) -> None:
    if not folder.database.is_file():
        raise KaboardError(f"there are no games in {folder.path}; name the folder with --data")
    typed, group = plain(" ".join(arguments.name)).strip(), (arguments.group or "").strip()
    if bool(typed) == bool(group):
        raise KaboardError("give one name, or a whole group with --group")
    names = [typed] if typed else names_in_group(group, folder)
    if not arguments.yes:
        _confirm(", ".join(names), folder)
    for name in names:
        try:
            print(_erase_without_a_hub(name, folder))
        except FolderInUse:
            show(ask(folder, "erase", name=name))


def _confirm(who: str, folder: DataFolder) -> None:
    if not sys.stdin.isatty():
        raise KaboardError("an erasure can't be undone; to go ahead without a question, add --yes")
    print(_QUESTION.format(who=who, folder=folder.path), end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().casefold() not in ("y", "yes"):
        raise KaboardError("nothing was erased")


def _erase_without_a_hub(name: str, folder: DataFolder) -> str:
    with folder.open_for_hub(survive_power_cuts=True) as (archive, writer):
        traces = find_traces(archive, name)
        with folder.explaining_errors():
            writer.stage([Erasure(traces)])
            writer.commit()
        problems = compact(writer)
        purged = erase_from_copies(folder, traces)
    purged = purged._replace(problems=problems + purged.problems)
    if not (traces.ids or purged.copies or purged.problems):
        raise KaboardError(f"nobody is called {name!r:.60}")
    return summary(name, purged)
