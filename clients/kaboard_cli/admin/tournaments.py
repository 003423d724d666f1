"""Actions on tournaments and the projector."""

import argparse
import datetime
from typing import Any, get_args

from kaboard import KaboardError
from kaboard.api.option import read_chosen
from kaboard.computer.levels import names_a_level
from kaboard.core.tournaments.events import Format
from kaboard.core.tournaments.rules import title_of
from kaboard.registry import installed
from kaboard.store.archive import SqliteArchive
from kaboard.store.folder import DataFolder
from kaboard_cli.admin.common import AddAction, ask, show
from kaboard_cli.arguments import add_game_options, positive_count
from kaboard_telnet.drawing.tournament import draw_pairings, draw_standings

_TERMS = (
    *("game", "format", "title", "preset", "clock"),
    *("rounds", "minutes", "games_per_match", "pause_seconds"),
)
_ORDERS = (
    "start, pause, resume, end, delete, retitle TITLE, add LEVEL-OR-BOT, remove NAME, "
    "restore NAME or correct TABLE RESULT"
)


def add_actions(add_action: AddAction) -> None:
    add_action("tournaments", "list every tournament, with its date", list_all)

    add = add_action("tournament", "show, run, retitle or delete a tournament", direct).add_argument
    add("number", type=positive_count)
    add("order", nargs="*", help=f"{_ORDERS}; with none, its games and standings are shown")

    parser = add_action("organise", "open a tournament or a ladder", organise)
    add_game_options(parser)
    add = parser.add_argument
    add("game")
    add("--format", default="swiss", help=f"{', '.join(get_args(Format))} (default: swiss)")
    add("--title")
    add("--clock", help="minutes, plus seconds a turn (default: 5+5)")
    add("--rounds", type=positive_count, help="of a Swiss")
    add("--minutes", type=positive_count, help="of a rolling tournament")
    add("--games-per-match", type=int, choices=(1, 2))
    add("--pause-seconds", type=float, help="between rounds, or between a bot's matches")

    add = add_action("projector", "choose what the projector shows", set_projector).add_argument
    add("choice", type=_projector_choice, help="auto, games, or a tournament's number")


def list_all(_: argparse.Namespace, folder: DataFolder) -> None:
    """It reads the database, so no hub need be running."""
    with folder.open_for_reading() as database:
        stored = SqliteArchive(database).tournaments
        specs, over = stored.specs(), {spec.number for spec in stored.specs(finished=True)}
    for spec in specs:
        facts = [
            spec.game,
            spec.format.replace("_", " "),
            *["not over"] * (spec.number not in over),
        ]
        date, title = datetime.date.fromtimestamp(spec.opened_at), title_of(spec, installed())
        show(f"{spec.number:4}  {date}  {title} ({', '.join(facts)})")
    if not specs:
        print("There have been no tournaments.")


def direct(arguments: argparse.Namespace, folder: DataFolder) -> None:
    number = arguments.number
    if arguments.order:
        method, params = _request(arguments.order)
        tournament = ask(folder, method, tournament=number, **params)
        show(_summary(tournament) if tournament else f"Tournament {number} is deleted.")
    else:
        tournament = ask(folder, "tournament", tournament=number)
        games = draw_pairings(tournament["pairings"], paused=tournament["paused"])
        show(*games, "", *draw_standings(tournament, me=""))


def organise(arguments: argparse.Namespace, folder: DataFolder) -> None:
    terms = {name: vars(arguments)[name] for name in _TERMS}
    if arguments.options:
        terms["options"] = read_chosen(installed().find(arguments.game).options, arguments.options)
    show(_summary(ask(folder, "open_tournament", **terms)))


def set_projector(arguments: argparse.Namespace, folder: DataFolder) -> None:
    shown = ask(folder, "set_projector", choice=arguments.choice)["tournament"]
    show(f"The projector shows {f'tournament {shown}' if shown else 'the live games'}.")


def _request(order: list[str]) -> tuple[str, dict[str, object]]:
    match [order[0].casefold(), *order[1:]]:
        case ["start" | "end" | "delete" as verb]:
            return f"{verb}_tournament", {}
        case ["pause" | "resume" as verb]:
            return "pause_tournament", {"paused": verb == "pause"}
        case ["retitle", *words] if words:
            return "retitle_tournament", {"title": " ".join(words)}
        case ["add", level] if names_a_level(level):
            return "add_computer", {"level": level}
        case ["add", name]:
            return "add_bot", {"name": name}
        case ["remove" | "restore" as verb, *words] if words:
            return f"{verb}_entrant", {"name": " ".join(words)}
        case ["correct", table, result] if table.isdecimal():
            return "correct_result", {"table": positive_count(table), "result": result}
    raise KaboardError(f"after the tournament's number, give one of: {_ORDERS}")


def _summary(tournament: dict[str, Any]) -> str:
    status = "paused" if tournament["paused"] else tournament["status"]
    line = "Tournament {tournament} ({title}) is {0}. Players: {entrants}."
    return line.format(status, **tournament)


def _projector_choice(text: str) -> str | int:
    if text.casefold() in ("auto", "games"):
        return text.casefold()
    if not text.isdecimal():
        raise argparse.ArgumentTypeError("give auto, games, or a tournament's number")
    return positive_count(text)
