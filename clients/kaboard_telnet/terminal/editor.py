"""The line that is being typed, for a terminal that sends each key as it is pressed."""

import codecs
import re
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from twisted.internet.defer import Deferred
from wcwidth import iter_graphemes, wcwidth, width

from kaboard.records.text import plain
from kaboard_telnet.terminal.lines import Signal, Typed

PROMPT = "> "
HISTORY_LINES = 100

_START_OF_A_SEQUENCE = r"\x1b(?:\[[0-?]{0,32}[ -/]{0,4}|O)"
_KEY = re.compile(rf"{_START_OF_A_SEQUENCE}[@-~]|[^\x00-\x1f\x7f]{{1,64}}|.", re.DOTALL)
_UNFINISHED_KEY = re.compile(rf"(?:{_START_OF_A_SEQUENCE}|\x1b)\Z")
_SEQUENCES = {
    "enter": ("\r", "\n", "\x1bOM"),
    "tab": ("\t",),
    "backspace": ("\x7f", "\x08"),
    "delete": ("\x1b[3~",),
    "left": ("\x1b[D", "\x1bOD", "\x02"),
    "right": ("\x1b[C", "\x1bOC", "\x06"),
    "word left": ("\x1b[1;5D", "\x1b[1;3D"),
    "word right": ("\x1b[1;5C", "\x1b[1;3C"),
    "home": ("\x1b[H", "\x1bOH", "\x1b[1~", "\x1b[7~", "\x01"),
    "end": ("\x1b[F", "\x1bOF", "\x1b[4~", "\x1b[8~", "\x05"),
    "up": ("\x1b[A", "\x1bOA", "\x10"),
    "down": ("\x1b[B", "\x1bOB", "\x0e"),
    "page up": ("\x1b[5~",),
    "page down": ("\x1b[6~",),
    "erase word": ("\x17",),
    "erase to start": ("\x15",),
    "erase to end": ("\x0b",),
    "interrupt": ("\x03",),
    "end of input": ("\x04",),
    "redraw": ("\x0c",),
}
_NAMES = {sequence: name for name, sequences in _SEQUENCES.items() for sequence in sequences}


class Prompt(NamedTuple):
    """What kind of line is wanted."""

    secret_after: re.Pattern[str] | None = None
    """If this matches the start of the line, the rest of the line is hidden."""
    complete: Callable[[str], Deferred[list[str]]] | None = None
    """Given the line up to the cursor, it finds the words that could stand for the last one."""
    has_history: bool = False

    def masked(self, line: str) -> str:
        start = self.secret_after and self.secret_after.match(line)
        return start[0].ljust(len(line), "*") if start else line


PASSWORD = Prompt(secret_after=re.compile(""))


class Keypress(NamedTuple):
    name: str
    """One of `_SEQUENCES`, or `text`."""
    text: str = ""


def common_start(texts: Iterable[Iterable[str]]) -> str:
    """What all of the texts begin with. Each is a string, or a series of graphemes."""
    agreed = takewhile(lambda column: len(set(column)) == 1, zip(*texts, strict=False))
    return "".join(column[0] for column in agreed)


class KeyReader:
    """Splits bytes into keys, wherever the network has cut them."""

    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._unfinished = self._previous = ""

    def feed(self, data: bytes) -> list[Keypress]:
        text = self._unfinished + self._decoder.decode(data)
        self._unfinished = found[0] if (found := _UNFINISHED_KEY.search(text)) else ""
        keys = []
        for key in _KEY.findall(text.removesuffix(self._unfinished)):
            if key in _NAMES and (self._previous, key) != ("\r", "\n"):
                keys.append(Keypress(_NAMES[key]))
            elif key[0] >= " ":
                keys.append(Keypress("text", plain(key)))
            self._previous = key
        return keys


class Editor:
    """It moves and erases by what a person sees as one character, accents included."""

    def __init__(self, max_bytes: int) -> None:
        self.prompt = Prompt()
        self.before = self.after = ""
        """The line on each side of the cursor."""
        self._max_bytes = max_bytes
        self._has_overflowed = False
        self._history: deque[str] = deque(maxlen=HISTORY_LINES)
        self._steps_back = 0
        self._draft = ""

    @property
    def line(self) -> str:
        return self.before + self.after

    def press(self, key: Keypress) -> Typed | None:
        """Returns the line or the signal, if the key ends one."""
        match key.name:
            case "text":
                self._insert(key.text)
            case "enter":
                typed = Signal.TOO_LONG if self._has_overflowed else self.line
                self._clear()
                return typed
            case "interrupt":
                had_text = bool(self.line)
                self._clear()
                return None if had_text else Signal.INTERRUPT
            case "end of input" if not self.line:
                return Signal.END
            case "up" | "down":
                self._recall(1 if key.name == "up" else -1)
            case _:
                self._move_or_erase(key.name)
        return None

    def remember(self, line: str) -> None:
        """Add a line to the history, unless it answered a question or holds a secret."""
        is_new = line.strip() and not (self._history and self._history[-1] == line)
        if is_new and self.prompt.has_history and self.prompt.masked(line) == line:
            self._history.append(line)

    def complete(self, words: Sequence[str]) -> None:
        """Extend the word before the cursor as far as all of the words agree."""
        start, space, begun = self.before.rpartition(" ")
        finished = common_start(words)
        if len(words) == 1 and not finished.endswith("="):
            finished += " "
        if len(finished) >= len(begun):
            self.before = start + space
            self._insert(finished)

    def view(self, columns: int) -> tuple[str, str]:
        """What fits on each side of the cursor. A long line scrolls by half a row at a time."""
        shown = self.prompt.masked(self.line)
        before = [*iter_graphemes(shown[: len(self.before)])]
        used, first, step = sum(map(_columns, before)), 0, max(columns // 2, 1)
        wanted = used if used < columns else step + (used - columns) % step
        while used > wanted:
            used -= _columns(before[first])
            first += 1
        after = ""
        for character in iter_graphemes(shown[len(self.before) :]):
            if (used := used + _columns(character)) > columns:
                break
            after += character
        return "".join(before[first:]), after

    def _insert(self, text: str) -> None:
        if len((self.line + text).encode()) > self._max_bytes:
            self._has_overflowed = True
        else:
            self.before += text

    def _clear(self) -> None:
        self.before = self.after = ""
        self._has_overflowed, self._steps_back = False, 0

    def _recall(self, steps: int) -> None:
        wanted = self._steps_back + steps
        if self.prompt.has_history and 0 <= wanted <= len(self._history):
            if not self._steps_back:
                self._draft = self.line
            self._clear()
            self._steps_back = wanted
            self.before = self._history[-wanted] if wanted else self._draft

    def _move_or_erase(self, name: str) -> None:
        line, cursor = self.line, len(self.before)
        place = cursor
        match name:
            case "left" | "backspace":
                place -= len(["", *iter_graphemes(self.before)][-1])
            case "right" | "delete" | "end of input":
                place += len(next(iter_graphemes(self.after), ""))
            case "word left" | "erase word":
                place = self.before.rstrip().rfind(" ") + 1
            case "word right":
                place = len(line) - len(re.sub(r"^ *[^ ]*", "", self.after))
            case "home" | "erase to start":
                place = 0
            case "end" | "erase to end":
                place = len(line)
        if name in ("left", "right", "word left", "word right", "home", "end"):
            self.before, self.after = line[:place], line[place:]
        else:
            self.before, self.after = line[: min(place, cursor)], line[max(place, cursor) :]
            self._has_overflowed &= bool(self.line)


def _columns(character: str) -> int:
    """Terminals differ on whether joined emoji take one place, so this allows for the wider."""
    if character.isascii():
        return 1
    return max(width(character), sum(max(wcwidth(part), 0) for part in character))
