"""`kaboard admin`: commands for whoever can read a hub's data folder."""

import argparse

from kaboard.store.folder import DataFolder
from kaboard_cli.admin import cards, data, erase, members, room, roster, tournaments
from kaboard_cli.admin.common import Action
from kaboard_cli.arguments import add_data_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_folder(parser)
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)

    def add_action(name: str, job: str, act: Action) -> argparse.ArgumentParser:
        added = actions.add_parser(name, help=job, description=job)
        add_data_folder(added, default=argparse.SUPPRESS)  # it may come before or after the action
        added.set_defaults(act=act)
        return added

    for module in (room, roster, members, cards, erase, tournaments, data):
        module.add_actions(add_action)


def run(arguments: argparse.Namespace) -> int:
    arguments.act(arguments, DataFolder.at(arguments.data))
    return 0
