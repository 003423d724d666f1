"""The program in the process of a Python bot or a computer level. It answers lines of JSON.

For each game it is sent `begin`, then `start` if the bot has one, `choose` for each turn, and `end`
if the bot has one. It is never told more of the game than its seat may know.
"""

import contextlib
import faulthandler
import os
import random
import signal
import sys
import time
import traceback
from pathlib import Path
from typing import Any, BinaryIO

from kaboard import KaboardError, load_game
from kaboard.computer.levels import move_from_view
from kaboard_sdk.bot_adapter import BotAdapter, BotCode
from kaboard_sdk.botfile import load_choose
from kaboard_sdk.errors import Fault
from kaboard_sdk.neighbours import find_files_in
from kaboard_sdk.processes.child import LIFELINE_VARIABLE
from kaboard_sdk.processes.lifeline import hold_lifeline
from kaboard_sdk.processes.lines import line_of, message_in
from kaboard_sdk.turn import Ending, Facts, Turn

MAX_MOVES_IN_AN_ANSWER = 1000
MAX_MOVE_CHARACTERS = 300
MAX_REPORT_CHARACTERS = 20_000


class Player:
    """One seat in one game."""

    def __init__(self, setup: dict[str, Any]) -> None:
        self._setup = setup
        self._rng = random.Random(setup["seed"])
        self._moves: list[str] = []
        self._bot = BotAdapter(self._level() if "level" in setup else self._load(), self._rng)

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        bot = self._bot
        if "choose" in request:
            moves = bot.choose(self._whole(request["choose"], request["since"]))
            return {
                "moves": [move[:MAX_MOVE_CHARACTERS] for move in moves[:MAX_MOVES_IN_AN_ANSWER]]
            }
        if "start" in request:
            bot.start(self._whole(request["start"], request["since"]))
        elif "end" in request:
            bot.end(Ending(request["end"]))
        return {"start": bot.has_start, "end": bot.has_end, "bytes": _resident_bytes()}

    def _whole(self, facts: Facts, since: int) -> Facts:
        """Only the new moves are sent, or a long game would cost more with every turn."""
        self._moves[since:] = facts["moves"]
        facts["moves"] = self._moves
        return facts

    def _load(self) -> BotCode:
        """Run the file anew, so that a game doesn't depend on which games came before it here."""
        random.seed(self._rng.getrandbits(64))
        home = Path(self._setup["home"])
        find_files_in(home)
        code = load_choose(self._setup["file"], home)
        if numpy := sys.modules.get("numpy"):
            numpy.random.seed(self._rng.getrandbits(32))
        return code

    def _level(self) -> BotCode:
        kind = type(load_game(self._setup["game"]).start(**self._setup["options"]))

        def choose(turn: Turn) -> str:
            # By CPU time, so that a level is as strong on a busy machine as on an idle one.
            deadline = time.process_time() + turn.think_seconds
            return move_from_view(
                kind,
                turn.view,
                turn.seat,
                self._setup["level"],
                lambda: time.process_time() >= deadline,
                self._rng,
            )

        return choose


def main() -> None:
    requests, replies = _take_pipes()
    faulthandler.enable()
    hold_lifeline(int(os.environ[LIFELINE_VARIABLE]))
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1, chain=True)
    sys.dont_write_bytecode = True  # no __pycache__ beside the user's files
    player: Player | None = None
    for request in map(message_in, requests):
        try:
            if "begin" in request:
                if player is None:
                    _load_rules(request["begin"])
                player = Player(request["begin"])
            assert player is not None
            reply = player.answer(request)
        except Fault as fault:
            reply = {"fault": [part[-MAX_REPORT_CHARACTERS:] for part in fault.parts]}
        except BaseException as error:  # a bot can raise KeyboardInterrupt, too
            reason = "load" if "begin" in request else "error"
            reply = {"fault": [reason, repr(error), traceback.format_exc()]}
        replies.write(line_of(reply))
        replies.flush()


def _load_rules(setup: dict[str, Any]) -> None:
    """Now, so that the first use of `turn.position` doesn't come out of a move's time."""
    with contextlib.suppress(KaboardError):  # only the hub may have the game
        load_game(setup["game"]).start(**setup["options"])


def _resident_bytes() -> int:
    if sys.platform == "win32":
        return 0
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move the parent's pipes out of the way of a bot's `print` and `input`."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, replies


if __name__ == "__main__":
    main()
