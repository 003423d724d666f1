"""`kaboard admin cards`, and the file of cards that `roster` also writes."""

import argparse
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from ipaddress import ip_address
from itertools import count
from pathlib import Path
from typing import TextIO

from kaboard.classroom.cards import cards_page
from kaboard.protocol.host import Cards
from kaboard.store.folder import DataFolder
from kaboard_cli.admin.common import AddAction, add_names_or_group, aligned, ask, chosen_names
from kaboard_cli.arguments import tell


def add_actions(add: AddAction) -> None:
    parser = add("cards", "print new cards; the old passwords stop working", cards)
    add_names_or_group(parser)
    add_card_options(parser)


def add_card_options(parser: argparse.ArgumentParser) -> None:
    where = "default: cards.html in the data folder, for a day"
    parser.add_argument("--cards", type=Path, metavar="FILE", help=where)
    parser.add_argument("--json", action="store_true", help="print [{name, secret}]")


def cards(arguments: argparse.Namespace, folder: DataFolder) -> None:
    names = chosen_names(arguments, folder)
    with cards_file(arguments.cards, folder) as page:
        made = ask(folder, "cards", names=names)
        save_cards(made, page)
        print_passwords([card["name"] for card in made["cards"]], made, arguments)


@contextmanager
def cards_file(chosen: Path | None, folder: DataFolder) -> Iterator[TextIO]:
    """The cards are the only copy of the passwords, so they have a place before any is made."""
    paths = (folder.path / ("cards.html" if n == 1 else f"cards-{n}.html") for n in count(1))
    path = chosen or next(path for path in paths if not path.exists())
    host = ask(folder, "about")["addresses"]["web"][0]["host"]
    with open(path, "x", encoding="utf-8", opener=_privately) as page:
        try:
            yield page
        finally:
            if not (has_cards := page.tell() > 0):
                page.close()
                path.unlink()
    fate = "delete it once it is printed" if chosen else "the hub deletes it after a day"
    news = f"Cards to print: {path}\nThe file holds the passwords, so {fate}."
    tell(news if has_cards else "There was nobody new.")
    if has_cards and ip_address(host).is_loopback:
        tell("The passwords work, but no phone can scan these cards: the hub has no --lan.")


def save_cards(made: Cards, page: TextIO) -> None:
    if made["cards"]:
        page.write(cards_page(made))


def print_passwords(names: Sequence[str], made: Cards, arguments: argparse.Namespace) -> None:
    passwords = {card["name"]: card["password"] for card in made["cards"]}
    if arguments.json:
        print(json.dumps([{"name": name, "secret": passwords.get(name)} for name in names]))
    else:
        known = "(a member already, who keeps their password)"
        print(*aligned([[name, passwords.get(name, known)] for name in names]), sep="\n")


def _privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
