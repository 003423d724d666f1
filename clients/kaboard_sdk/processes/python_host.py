"""The program in the process of a Python bot or a computer level. It answers lines of JSON.

For a game it is sent `begin`, then `start` if the bot has one, `choose` for each turn, and `end` if
the bot has one. It is never told more of the game than its seat may know.

Its one argument says what to load beforehand. Where that has a `scratch` folder, it is a fork
server, and each of its children goes on to play.
"""

import contextlib
import faulthandler
import json
import os
import random
import signal
import sys
import time
import traceback
from typing import Any

from kaboard import KaboardError, load_game
from kaboard.computer.levels import move_from_view
from kaboard.system.process_group import take_standard_streams
from kaboard_sdk.bot_adapter import BotAdapter, BotCode, preload_libraries, seed_libraries
from kaboard_sdk.botfile import load_choose
from kaboard_sdk.errors import Fault
from kaboard_sdk.processes.seats import line_of, message_in
from kaboard_sdk.turn import Ending, Facts, Turn

MAX_MOVES_IN_AN_ANSWER = 1000
MAX_MOVE_CHARACTERS = 300
MAX_REPORT_CHARACTERS = 20_000


class HostedPlayer:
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
        return {"start": bot.has_start, "end": bot.has_end}

    def _whole(self, facts: Facts, since: int) -> Facts:
        """Only the new moves are sent, or a long game would cost more with every turn."""
        self._moves[since:] = facts["moves"]
        facts["moves"] = self._moves
        return facts

    def _load(self) -> BotCode:
        sys.dont_write_bytecode = True  # no __pycache__ beside the user's files
        seed_libraries(self._rng)
        if self._setup["confined"] and "multiprocessing" in sys.modules:
            from kaboard_sdk.processes.confined_multiprocessing import adapt_multiprocessing

            adapt_multiprocessing()
        return load_choose(self._setup["file"], self._setup["source"])

    def _level(self) -> BotCode:
        game, options = load_game(self._setup["game"]), self._setup["options"]
        kind, one_side = type(game.start(**options)), len(game.teams(options)) == 1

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
                one_side=one_side,
            )

        return choose


def main() -> None:
    plan = json.loads(sys.argv.pop())
    _load_beforehand(plan["game"], plan["options"], plan["libraries"])
    if "scratch" in plan:
        from kaboard.system.fork_server import serve

        serve(plan["scratch"])
    _answer_requests()


def _load_beforehand(game: str, options: dict[str, Any], libraries: list[str]) -> None:
    """So that this comes out of no move's time, and a fork server does it only once."""
    with contextlib.suppress(KaboardError):  # only the hub may have the game
        load_game(game).start(**options)
    preload_libraries(libraries)


def _answer_requests() -> None:
    requests_descriptor, replies_descriptor = take_standard_streams()
    requests, replies = os.fdopen(requests_descriptor, "rb"), os.fdopen(replies_descriptor, "wb")
    faulthandler.enable()
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1, chain=True)
    sys.breakpointhook = _no_breakpoint
    player: HostedPlayer | None = None
    for request in map(message_in, requests):
        try:
            if "begin" in request:
                player = HostedPlayer(request["begin"])
            assert player is not None
            reply = player.answer(request)
        except Fault as fault:
            reply = {"fault": [part[-MAX_REPORT_CHARACTERS:] for part in fault.parts]}
        except BaseException as error:  # a bot can raise KeyboardInterrupt, too
            reason = "load" if "begin" in request else "error"
            reply = {"fault": [reason, repr(error), traceback.format_exc()]}
        replies.write(line_of(reply))
        replies.flush()


def _no_breakpoint(*arguments: object, **named: object) -> None:
    raise RuntimeError(
        "breakpoint() has no terminal here; ask the bot about one position with: "
        "kaboard bot FILE --at RECORD:PLY"
    )


if __name__ == "__main__":
    main()
