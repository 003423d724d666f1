"""What a `run:` bot writes. The first byte picks a position, and whether the bot then exits.

The seat and its reading of lines are the real ones. The process and its pipes are stand-ins.
"""

import threading
from unittest import mock

from kaboard import CHANCE
from kaboard.system import child
from kaboard.system.pipes import ANSWERS, LOG
from kaboard_sdk.errors import Fault
from kaboard_sdk.processes.seats import Conditions, ProgramSeat
from tests.fuzz.common import (
    AWKWARD_TEXT,
    SETUPS,
    assert_harmless,
    encoded,
    random_game,
    splits,
)


def facts_of(name, options, ply):
    history = random_game(name, options).at(ply)
    position = history.position
    assert position.to_move != CHANCE
    return {
        "game": name,
        "options": options,
        "seat": position.to_move,
        "view": position.view(position.to_move),
        "legal": list(position.legal()),
        "moves": history.moves(),
        "names": ["ann", "bob"],
        "clocks": None,
        "seconds_left": None,
        "think_seconds": 1,
    }


TURNS = [facts_of(*SETUPS[0], 0), facts_of(*SETUPS[1], 9), facts_of(*SETUPS[3], 2)]
SEEDS = [
    bytes([number]) + answer.format(TURNS[number // 2]["legal"][0]).encode()
    for number in range(2 * len(TURNS))
    for answer in ("{}\n", "\ufeff\r\n {} end\r\n", "{}", "{}\nthinking\n", '{{"move": "{}"}}\n')
]
WORDS = encoded(*("\n", "\r\n", "boom ", "d4", "D4", "end", "e ", "+bomb:c", '"'), *AWKWARD_TEXT)


class ScriptedPipes:
    def __init__(self, pieces, exits):
        self._chunks = [(LOG, b""), *((ANSWERS, piece) for piece in pieces if piece)]
        self._chunks += [(ANSWERS, b"")] * exits
        self._chunks.reverse()

    def receive(self, seconds):
        return [self._chunks.pop()] if self._chunks else []

    def read(self):
        """As a stopwatch: time runs out once there is nothing more to come."""
        return 0 if self._chunks else float("inf")

    def stop(self):
        return 0

    def send(self, data=None):
        pass

    close = close_input = send


class Process:
    pid = None
    stdin = stdout = stderr = True

    def poll(self):
        return None

    wait = kill = poll


def check(data):
    if not data:
        return
    facts, exits = TURNS[data[0] // 2 % len(TURNS)], data[0] % 2
    answers = [ask(facts, ScriptedPipes(pieces, exits)) for pieces in splits(data[1:])]
    # What follows the line is noticed only if it has come, so only the moves must agree.
    accepted = {tuple(moves) for moves in answers if moves}
    assert len(accepted) <= 1
    assert all(answers) or not answers[0]
    assert all(moves[0] in facts["legal"] for moves in accepted)
    if (line := data[1:].decode(errors="replace")).endswith("\n"):
        assert answers[0] or line.strip(" \t\r\n") not in facts["legal"]


def ask(facts, pipes):
    with mock.patch.multiple(
        child,
        pipes_to=lambda *_: pipes,
        Stopwatch=lambda _: pipes,
    ):
        seat = ProgramSeat(child.Child(Process(), threading.Event()), Conditions(0), seed=0)
        try:
            return seat.choose(facts, 1, "no move in 1s")
        except Fault as fault:
            assert 0 < len(str(fault)) < 1000
            for line in str(fault).split("\n"):
                assert_harmless(line)
            return None
        finally:
            seat.child.close()
