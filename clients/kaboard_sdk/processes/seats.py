"""One seat of one game, played by a process. Whatever goes wrong there becomes a `Fault`."""

import contextlib
import json
import os
import re
import signal
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec

from kaboard.system.child import Child, Exited, Flooded, Late
from kaboard.system.quotas import Quota
from kaboard_sdk.bot_adapter import illegal_answer, why_illegal
from kaboard_sdk.errors import Fault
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

Step = Literal["load", "start", "first move", "end"]


class Timeouts:
    """How long to wait for one bot, at the steps of a game that no move's time covers.

    Each step gets ample time until the bot has once used all of it in vain. After that it gets a
    little more than it has ever needed, or a bot that loops would stall a whole run.
    """

    _MARGIN = 3

    def __init__(self) -> None:
        self._needed: dict[Step, float] = {}
        self._wasted: dict[Step, float] = {}

    def seconds(self, step: Step, ample: float) -> float:
        if self._wasted.get(step, 0) < ample:
            return ample
        least = 0 if step == "first move" else GRACE_SECONDS
        return min(ample, round(least + self._MARGIN * self._needed.get(step, 0), 2))

    def note(self, step: Step, seconds: float, timed_out: bool) -> None:
        longest = self._wasted if timed_out else self._needed
        longest[step] = max(seconds, longest.get(step, 0))


@dataclass(frozen=True)
class Conditions:
    """What a seat needs to know of how its process runs."""

    load_seconds: float
    timeouts: Timeouts = field(default_factory=Timeouts)
    quota: Quota | None = None
    copy: str | None = None
    """The folder of its private copy. Its name is new in each game, so no report shows it."""
    note: str = ""
    """Added to a fault, which it may explain."""


class Seat(ABC):
    def __init__(self, child: Child, conditions: Conditions, *, is_warm: bool = False) -> None:
        """Unless it is warm, a process has longer for its first move, for slow imports."""
        self.child = child
        self.seconds = 0.0
        """What the latest move is charged."""
        self._conditions = conditions
        self._has_answered = is_warm

    def choose(self, facts: Facts, seconds: float, late: str) -> list[str]:
        """Its moves, of which the first is legal. `late` says what taking over `seconds` means."""
        self._start(facts)
        if self._has_answered:
            moves = self._choose(facts, seconds + GRACE_SECONDS, late)
            self.seconds = self.child.seconds
            return moves
        with self._timeout_for("first move") as extra:
            if extra:
                late += f", nor in the {extra:g}s more that a first move has"
            moves = self._choose(facts, seconds + GRACE_SECONDS + extra, late)
        self._has_answered = True
        # A first move's imports can't be told from its thinking, so the charge for it is capped.
        self.seconds = min(self.child.seconds, facts["think_seconds"])
        return moves

    def take_log(self) -> str:
        """The last of what it has printed since the previous call."""
        return self._without_copy(self.child.take_log())

    @abstractmethod
    def end(self, ending: Ending) -> None:
        """Tell it that the game is over."""

    @abstractmethod
    def _start(self, facts: Facts) -> None:
        """Do what comes before its first move, if that is still to be done."""

    @abstractmethod
    def _choose(self, facts: Facts, seconds: float, late: str) -> list[str]: ...

    @contextlib.contextmanager
    def _timeout_for(self, step: Step) -> Iterator[float]:
        timeouts = self._conditions.timeouts
        seconds = timeouts.seconds(step, self._conditions.load_seconds)
        try:
            yield seconds
        except Fault as fault:
            if fault.reason == "time":
                timeouts.note(step, seconds, timed_out=True)
            raise
        timeouts.note(step, self.child.seconds, timed_out=False)

    def _fault(self, reason: str, text: str, details: str) -> Fault:
        if (quota := self._conditions.quota) and quota.exceeded:
            reason, text = "exit", f"its process was ended for taking {quota.exceeded}"
        if reason in ("load", "error", "exit"):
            text += self._conditions.note
        return Fault(reason, self._without_copy(text), self._without_copy(details))

    def _without_copy(self, text: str) -> str:
        copy = self._conditions.copy
        return text.replace(f"{copy}{os.sep}", "") if copy else text


class PythonSeat(Seat):
    _has_start = _has_end = False

    def begin(self, setup: dict[str, Any]) -> None:
        self._told: list[str] = []
        with self._timeout_for("load") as seconds:
            reply = self._ask({"begin": setup}, seconds, f"not loaded in {seconds:g}s")
        self._has_start, self._has_end = bool(reply.get("start")), bool(reply.get("end"))

    def end(self, ending: Ending) -> None:
        if self._has_end and self.child.alive:
            with self._timeout_for("end") as seconds:
                self._ask({"end": ending}, seconds, f"end(result) took over {seconds:g}s")

    def _start(self, facts: Facts) -> None:
        if self._has_start:
            self._has_start = False
            with self._timeout_for("start") as seconds:
                late = f"start(turn) took over {seconds:g}s"
                self._ask(self._request("start", facts), seconds, late)

    def _choose(self, facts: Facts, seconds: float, late: str) -> list[str]:
        moves = self._ask(self._request("choose", facts), seconds, late).get("moves")
        if not (moves and _are_strings(moves)):
            raise self._fault("illegal", "its process answered with no move", "")
        return list(moves)

    def _request(self, kind: str, facts: Facts) -> dict[str, Any]:
        moves, since = facts["moves"], len(self._told)
        if moves[:since] != self._told:  # a move was taken back
            since = 0
        self._told[since:] = news = moves[since:]
        return {kind: {**facts, "moves": news}, "since": since}

    def _ask(self, request: dict[str, Any], seconds: float, late: str) -> dict[str, Any]:
        """The bot's code shares that process, and so could have written any reply."""
        try:
            reply = message_in(self.child.ask(line_of(request), seconds, _MAX_REPLY_BYTES))
        except Late:
            if sys.platform != "win32":
                self.child.signal(signal.SIGUSR1)  # it prints where it is stuck, and ends
            raise self._fault("time", late, self._last_words(GRACE_SECONDS)) from None
        except (Exited, Flooded, ValueError, RecursionError):
            details = self._last_words(PARTING_SECONDS)
            raise self._fault("exit", f"its process {self.child.ending}", details) from None
        match reply.get("fault"):
            case None:
                return reply
            case ["load" | "error" | "illegal" as reason, str(text), str(details)]:
                raise self._fault(reason, text, details)
        raise self._fault("illegal", "its process answered with no move", "")

    def _last_words(self, seconds: float) -> str:
        self.child.finish(seconds)
        lines = self.child.take_log().splitlines()
        return "\n".join(line for line in lines if not _OUR_PART_OF_A_DUMP.match(line))


class ProgramSeat(Seat):
    def __init__(self, child: Child, conditions: Conditions, seed: int) -> None:
        super().__init__(child, conditions)
        self._seed = seed

    def end(self, ending: Ending) -> None:
        timeouts = self._conditions.timeouts
        seconds = timeouts.seconds("end", PARTING_SECONDS)
        if self.child.finish(seconds):
            timeouts.note("end", self.child.seconds, timed_out=False)
        else:
            timeouts.note("end", seconds, timed_out=True)

    def _start(self, facts: Facts) -> None:
        pass

    def _choose(self, facts: Facts, seconds: float, late: str) -> list[str]:
        # Without escapes for other scripts, which a small program would have to undo.
        text = _UNESCAPED.encode({**facts, "ply": len(facts["moves"]), "seed": self._seed})
        request = f"{text}\n".encode(errors="replace")
        try:
            line = self.child.ask(request, seconds, MAX_ANSWER_BYTES)
        except Late:
            advice = "end the line" if self.child.unread.strip() else "flush its output"
            raise self._closing("time", f"{late} (does it {advice}?)") from None
        except Flooded:
            flood = f"it wrote over {MAX_ANSWER_BYTES // 1024} KiB with no move"
            raise self._closing("illegal", f"{flood}: {_USE_STANDARD_ERROR}") from None
        except Exited:
            self.child.finish(PARTING_SECONDS)
            if self._has_answered:
                raise self._closing("exit", f"its process {self.child.ending}") from None
            raise self._closing("load", f"it {self.child.ending} before its first move") from None
        return self._moves_in(line.decode("utf-8-sig", errors="replace").strip(), facts)

    def _moves_in(self, text: str, facts: Facts) -> list[str]:
        moves = text.split() or [text]
        if moves[0] not in facts["legal"]:
            reason = f"{why_illegal(moves[0], Turn(**facts))} ({_USE_STANDARD_ERROR})"
            fault = illegal_answer(f"it wrote {text!r:.80}", reason, facts["legal"])
            raise self._closing("illegal", str(fault))
        if more := self.child.unread.strip()[:200].decode(errors="replace"):
            extra = f"it wrote {more.splitlines()[0]!r:.80} after its move"
            raise self._closing("illegal", f"{extra}: {_USE_STANDARD_ERROR}")
        return moves

    def _closing(self, reason: str, text: str) -> Fault:
        self.child.close()
        return self._fault(reason, text, self.child.take_log())


def line_of(message: dict[str, Any]) -> bytes:
    """msgspec is much the quicker, but refuses the lone surrogates of a file name's stray bytes."""
    try:
        return msgspec.json.encode(message) + b"\n"
    except (UnicodeError, TypeError):
        return f"{json.dumps(message)}\n".encode()


def message_in(line: bytes) -> dict[str, Any]:
    """Raises `ValueError` for anything else."""
    try:
        message = msgspec.json.decode(line)
    except msgspec.DecodeError:
        message = json.loads(line)
    if not isinstance(message, dict):
        raise ValueError("a message is a map")
    return message


def _are_strings(moves: Any) -> bool:
    return isinstance(moves, list) and all(isinstance(move, str) for move in moves)
