"""One seat of one game, played by a process. Whatever goes wrong there becomes a `Fault`."""

import json
import re
import signal
import sys
import threading
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from kaboard_sdk.bot_adapter import illegal_answer, why_illegal
from kaboard_sdk.entrant import Program
from kaboard_sdk.errors import Fault
from kaboard_sdk.languages import command_of
from kaboard_sdk.processes.child import Child, Ended, Flooded, Late
from kaboard_sdk.processes.lines import line_of, message_in
from kaboard_sdk.turn import Ending, Facts, Turn

GRACE_SECONDS = 0.2
"""Covers the trip to the bot and back, and a search that notices its deadline a little late."""
PARTING_SECONDS = 2.0
"""For a process to save its work or to say where it is stuck, before it is killed."""
MAX_ANSWER_BYTES = 64 * 1024
_MAX_REPLY_BYTES = 4 * 1024 * 1024
_OUR_PART_OF_A_DUMP = re.compile(r'  File "(<frozen |.*kaboard_sdk)|Extension modules: ')
_UNESCAPED = json.JSONEncoder(ensure_ascii=False)
_USE_STANDARD_ERROR = "standard output is for moves alone, and standard error for a log"

# -P keeps the current folder off the path, where a user's random.py would replace Python's.
_PLAYER = [sys.executable, "-P", "-u", "-m", "kaboard_sdk.processes.player"]
# A fixed hash seed makes the order of a set the same in every run.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:backslashreplace"}


class Seat(ABC):
    def __init__(self, child: Child, warm_up_seconds: float) -> None:
        """A new process has `warm_up_seconds` more for its first move, for slow imports."""
        self.child = child
        self.seconds = 0.0
        """What the latest move is charged."""
        self.has_answered = False
        self._warm_up_seconds = warm_up_seconds

    def choose(self, facts: Facts, seconds: float, late: str) -> list[str]:
        """Its moves, of which the first is legal. `late` says what taking over `seconds` means."""
        extra, self._warm_up_seconds = self._warm_up_seconds, 0
        if extra:
            late += f", nor in the {extra:g}s more that a first move has"
        moves = self._choose(facts, seconds + GRACE_SECONDS + extra, late)
        self.has_answered = True
        self.seconds = self.child.seconds
        if extra:  # nobody can tell the warming up from the thinking
            self.seconds = min(self.seconds, facts["think_seconds"])
        return moves

    @abstractmethod
    def end(self, ending: Ending) -> None:
        """Tell it that the game is over."""

    @abstractmethod
    def _choose(self, facts: Facts, seconds: float, late: str) -> list[str]: ...


class PythonSeat(Seat):
    def __init__(self, child: Child, warm_up_seconds: float, load_seconds: float) -> None:
        super().__init__(child, warm_up_seconds)
        self.resident_bytes = 0
        self._load_seconds = load_seconds
        self._has_start = self._has_end = False
        self._told: list[str] = []

    @staticmethod
    def spawn(folder: str | None, cancelled: threading.Event) -> Child:
        here = folder if folder and Path(folder).is_dir() else None  # not on another machine
        return Child(_PLAYER, here, _ENVIRONMENT, cancelled)

    def begin(self, setup: dict[str, Any]) -> None:
        late = f"not loaded in {self._load_seconds:g}s"
        reply = self._ask({"begin": setup}, self._load_seconds, late)
        self._has_start, self._has_end = reply["start"], reply["end"]
        self.resident_bytes = reply["bytes"]

    def end(self, ending: Ending) -> None:
        if self._has_end and self.child.alive:
            late = f"end(result) took over {self._load_seconds:g}s"
            self._ask({"end": ending}, self._load_seconds, late)

    def _choose(self, facts: Facts, seconds: float, late: str) -> list[str]:
        if self._has_start:
            self._has_start = False
            slow = f"start(turn) took over {self._load_seconds:g}s"
            self._ask(self._request("start", facts), self._load_seconds, slow)
        moves: list[str] = self._ask(self._request("choose", facts), seconds, late)["moves"]
        return moves

    def _request(self, kind: str, facts: Facts) -> dict[str, Any]:
        moves, since = facts["moves"], len(self._told)
        if moves[:since] != self._told:  # a move was taken back
            since = 0
        self._told[since:] = news = moves[since:]
        return {kind: {**facts, "moves": news}, "since": since}

    def _ask(self, request: dict[str, Any], seconds: float, late: str) -> dict[str, Any]:
        try:
            reply = message_in(self.child.ask(line_of(request), seconds, _MAX_REPLY_BYTES))
        except Late:
            if sys.platform != "win32":
                self.child.signal(signal.SIGUSR1)  # it prints where it is stuck, and ends
            raise Fault("time", late, self._last_words()) from None
        except (Ended, Flooded, ValueError):
            details = self._last_words()
            raise Fault("exit", f"its process {self.child.ending}", details) from None
        if "fault" in reply:
            raise Fault(*reply["fault"])
        return reply

    def _last_words(self) -> str:
        self.child.finish(PARTING_SECONDS)
        lines = self.child.take_log().splitlines()
        return "\n".join(line for line in lines if not _OUR_PART_OF_A_DUMP.match(line))


class ProgramSeat(Seat):
    def __init__(self, child: Child, warm_up_seconds: float, seed: int) -> None:
        super().__init__(child, warm_up_seconds)
        self._seed = seed

    @staticmethod
    def spawn(program: Program, cancelled: threading.Event) -> Child:
        command = command_of(program)
        try:
            return Child(command, program.folder, _ENVIRONMENT, cancelled)
        except OSError as error:
            raise Fault("load", f"{command[0]} can't be started: {error.strerror}") from None

    def end(self, ending: Ending) -> None:
        self.child.finish(PARTING_SECONDS)

    def _choose(self, facts: Facts, seconds: float, late: str) -> list[str]:
        # Without escapes for other scripts, which a small program would have to undo.
        text = _UNESCAPED.encode({**facts, "ply": len(facts["moves"]), "seed": self._seed})
        request = f"{text}\n".encode(errors="replace")
        try:
            line = self.child.ask(request, seconds, MAX_ANSWER_BYTES)
        except Late:
            advice = "end the line" if self.child.unread.strip() else "flush its output"
            raise self._fault("time", f"{late} (does it {advice}?)") from None
        except Flooded:
            flood = f"it wrote over {MAX_ANSWER_BYTES // 1024} KiB with no move"
            raise self._fault("illegal", f"{flood}: {_USE_STANDARD_ERROR}") from None
        except Ended:
            self.child.finish(PARTING_SECONDS)
            if self.has_answered:
                raise self._fault("exit", f"its process {self.child.ending}") from None
            raise self._fault("load", f"it {self.child.ending} before its first move") from None
        return self._moves_in(line.decode("utf-8-sig", errors="replace").strip(), facts)

    def _moves_in(self, text: str, facts: Facts) -> list[str]:
        moves = text.split() or [text]
        if moves[0] not in facts["legal"]:
            reason = f"{why_illegal(moves[0], Turn(**facts))} ({_USE_STANDARD_ERROR})"
            fault = illegal_answer(f"it wrote {text!r:.80}", reason, facts["legal"])
            raise self._fault("illegal", str(fault))
        if more := self.child.unread.strip()[:200].decode(errors="replace"):
            extra = f"it wrote {more.splitlines()[0]!r:.80} after its move"
            raise self._fault("illegal", f"{extra}: {_USE_STANDARD_ERROR}")
        return moves

    def _fault(self, reason: str, text: str) -> Fault:
        self.child.close()
        return Fault(reason, text, self.child.take_log())
