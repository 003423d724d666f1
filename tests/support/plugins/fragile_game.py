"""A game whose moves make its plugin fail in the ways that they name."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass

from kaboard.api import Game, IllegalMove, Option, Position, Result, hookimpl

MOVES = ["pass", "win", "raise", "exit", "break-view", "unsendable-view", "break-scene"]


@dataclass(frozen=True)
class FragilePosition(Position):
    search_does: str
    moves: tuple = ()

    @property
    def to_move(self):
        return None if self.result else len(self.moves) % 2

    @property
    def result(self):
        return Result((1 - len(self.moves) % 2,), "Said so.") if "win" in self.moves else None

    def legal(self):
        if self.result:
            return []
        return MOVES if self.search_does == "nothing" else ["pass", "win"]

    def play(self, move):
        while move == "hang":
            time.sleep(0.01)
        if move not in self.legal():
            raise IllegalMove("no such move")
        if move == "raise":
            raise ZeroDivisionError("fragile by design")
        if move == "exit":
            sys.exit(3)
        return FragilePosition(self.search_does, (*self.moves, move))

    def view(self, seat):
        if "break-view" in self.moves:
            raise KeyError("fragile by design")
        moves = object() if "unsendable-view" in self.moves else list(self.moves)
        return {"search": self.search_does, "moves": moves}

    @classmethod
    def from_view(cls, view, seat, rng):
        return cls(view["search"], tuple(view["moves"]))

    def scene(self, viewpoint):
        if "break-scene" in self.moves:
            raise KeyError("fragile by design")
        return super().scene(viewpoint)

    def search(self, level, should_stop, rng):
        print("a plugin may print")
        if self.search_does == "raise":
            raise ZeroDivisionError("fragile by design")
        if self.search_does == "crash":
            engine = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(120)"])
            print("the engine is", engine.pid, flush=True)
            os._exit(9)
        while self.search_does == "ponder" and not should_stop():
            time.sleep(0.005)
        return "pass"


class Fragile(Game):
    name = "fragile"
    title = "Fragile"
    rules = "Say win to win."
    options = (Option("search", "nothing", ("nothing", "pass", "raise", "ponder", "crash")),)

    def setup(self, options):
        return FragilePosition(options["search"])


@hookimpl
def kaboard_games():
    return [Fragile()]
