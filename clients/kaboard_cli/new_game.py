"""`kaboard new-game`."""

import argparse
from pathlib import Path

from kaboard_kit.new_game import install_command, module_of, pytest_command, write_game

NEXT_STEPS = """\
Made {name}, with a small game that already works. Install it, once:

    {install}

Then change the rules in {source}, and try them:

    kaboard play {name}                  to play against the computer
    kaboard check {name}                 to look for mistakes
    kaboard study {name} --level easy    to learn whether it is fair
    kaboard serve {blank}                 to host it for browsers and terminals

To run its tests:

    {test}"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name", metavar="NAME", help="what players will type, and the new folder's name"
    )


def run(arguments: argparse.Namespace) -> int:
    folder = write_game(arguments.name, Path())
    steps = NEXT_STEPS.format(
        name=folder.name,
        blank=" " * len(folder.name),
        source=folder / "src" / f"{module_of(folder.name)}.py",
        install=install_command(folder),
        test=pytest_command(folder),
    )
    print(steps)
    return 0
