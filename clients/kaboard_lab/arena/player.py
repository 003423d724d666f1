"""The program that runs in a player's process: it answers each line of JSON with another.

A request is `{"begin": ...}` once a game, then `{"move": ...}` with the seat's view. It is never
sent anything else about the game.
"""

import faulthandler
import json
import os
import random
import signal
import sys
import time
import traceback
from typing import Any, TextIO

from kaboard import KaboardError, load_game
from kaboard.computer.levels import move_from_view
from kaboard_lab.arena.job import Fault
from kaboard_lab.arena.lifeline import hold_lifeline
from kaboard_sdk import BotError, Turn
from kaboard_sdk.botfile import ask, load_choose
from kaboard_sdk.turn import Choose

MAX_MOVES_IN_AN_ANSWER = 1000
MAX_REPORT_CHARACTERS = 20_000


class Player:
    """One seat in one game."""

    def __init__(self, setup: dict[str, Any]) -> None:
        self._setup = setup
        self._rng = random.Random(setup["seed"])
        self._kind = type(load_game(setup["game"]).start(**setup["options"]))
        self._choose = self._think if "level" in setup else self._load()

    def move(self, view: dict[str, Any], legal: list[str]) -> list[str]:
        turn = Turn(
            game=self._setup["game"],
            options=dict(self._setup["options"]),
            seat=self._setup["seat"],
            view=view,
            legal=legal,
            seconds_left=self._setup["seconds"],
            rng=self._rng,
        )
        try:
            moves = ask(self._choose, turn)
        except BotError as error:
            raise Fault(
                "error" if error.details else "illegal", str(error), error.details
            ) from None
        return [move[:MAX_REPORT_CHARACTERS] for move in moves[:MAX_MOVES_IN_AN_ANSWER]]

    def _load(self) -> Choose:
        """Run the file anew, so that a game doesn't depend on which games came before it here."""
        random.seed(self._rng.getrandbits(64))
        sys.path[:] = dict.fromkeys([self._setup["folder"], *sys.path])
        try:
            choose = load_choose(self._setup["path"])
        except KaboardError as error:
            raise Fault("load", str(error), getattr(error, "details", "")) from None
        if numpy := sys.modules.get("numpy"):
            numpy.random.seed(self._rng.getrandbits(32))
        return choose

    def _think(self, turn: Turn) -> str:
        # By CPU time, so that a level is as strong on a busy machine as on an idle one.
        deadline = time.process_time() + self._setup["seconds"]
        return move_from_view(
            self._kind,
            turn.view,
            turn.seat,
            self._setup["level"],
            lambda: time.process_time() >= deadline,
            self._rng,
        )


def main() -> None:
    requests, replies = _take_pipes()
    faulthandler.enable()
    if sys.platform != "win32":
        hold_lifeline(int(sys.argv.pop()))
        faulthandler.register(signal.SIGUSR1, chain=True)
    sys.dont_write_bytecode = True  # no __pycache__ beside the user's files
    for request in map(json.loads, requests):
        reply: dict[str, Any] = {}
        try:
            if "begin" in request:
                player = Player(request["begin"])
            else:
                reply["moves"] = player.move(**request["move"])
        except Fault as fault:
            reply["fault"] = [part[-MAX_REPORT_CHARACTERS:] for part in fault.args]
        except BaseException as error:  # a bot can raise KeyboardInterrupt, too
            reply["fault"] = ["error", repr(error), traceback.format_exc()]
        print(json.dumps(reply), file=replies, flush=True)


def _take_pipes() -> tuple[TextIO, TextIO]:
    """Move the referee's pipes out of the way of a bot's `print` and `input`."""
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, replies


if __name__ == "__main__":
    main()
