"""`kaboard --version`."""

import argparse

import kaboard
from kaboard.registry import installed


def run(arguments: argparse.Namespace) -> int:
    print(f"kaboard {kaboard.__version__}")
    registry = installed()
    for game in registry.games.values():
        print(f"{game.name}: {'C' if game.native else 'Python'}")
    for problem in registry.problems.values():
        print(problem)
    return 0
