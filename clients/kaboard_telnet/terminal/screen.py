"""One screen: the board, a status bar, the latest messages, and the line that is being typed.

Each change works out every row afresh, and writes the rows that differ from last time.

The screen switches on no mode of the terminal, such as the alternate screen, and the cursor always
rests on the last row. So there is nothing to put back if the network fails or the hub is killed.
What the terminal showed before is scrolled up into its history.
"""

import itertools
import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from kaboard_telnet.drawing.board import Board, Picture, clock_text
from kaboard_telnet.drawing.layout import Size, paint, wrap
from kaboard_telnet.terminal.editor import PROMPT, Editor

SMALLEST, LARGEST = Size(40, 12), Size(250, 120)
MESSAGES_KEPT = 2000
WAVE_SECONDS = 0.15
LONGEST_ANIMATION_SECONDS = 1.2
_ROWS_FOR_NEWS = 2
"""News that the person hasn't seen may take this many rows, at the cost of the board's story."""

MessageKind = Literal["answer", "news", "chat"]
"""An answer is to the line that was entered. News and chat come unasked."""
_LINES_TO_LAST = {"answer": 1, "news": 2, "chat": math.inf}
"""A message leaves the space under the board once so many lines have been entered. News lasts
longer than an answer, since it may have come just as Enter was pressed."""


class _Row(NamedTuple):
    text: str
    expires: float
    """It is out of date when the count of entered lines reaches this."""


class Screen:
    def __init__(
        self, write: Callable[[str], None], editor: Editor, clock: Any, size: Size, board: Board
    ) -> None:
        self._write = write
        self._editor = editor
        self._clock = clock
        self._size = size
        self._widest_window = size.columns
        self._frames = deque([board])
        """The board that is shown, and then any that are still to come in an animation."""
        self._messages: deque[str] = deque(maxlen=MESSAGES_KEPT)
        """Every row of text, for Page Up and for the times when there is no board."""
        self._current: deque[_Row] = deque(maxlen=LARGEST.rows)
        """Those that still belong under a board."""
        self._lines_entered = 0
        self._echo: list[str] = []
        """The line that was entered. It joins the messages only if it gets an answer."""
        self._answer_rows = self._unseen_rows = 0
        """How many of the latest messages should be in view, for an answer and for news."""
        self._scrolled = 0
        """How many of the latest messages lie below the view."""
        self._is_answering = True
        self._rows: list[str] | None = None
        """What the terminal shows now, or None while it shows plain lines."""
        self._typing = ""
        self._frame_seconds = WAVE_SECONDS
        self._timers: dict[str, Any] = {}

    def show(self, lines: Sequence[str], kind: MessageKind) -> None:
        rows, is_news = self._wrapped(lines), kind != "answer"
        added = rows if is_news else self._echo + rows
        self._echo = []
        self._messages += added
        self._current += [_Row(row, self._lines_entered + _LINES_TO_LAST[kind]) for row in added]
        self._unseen_rows += len(rows)
        if self._scrolled:
            self._scroll_to(self._scrolled + len(rows))
        if not is_news or self._answer_rows > self._free_rows():
            self._answer_rows += len(rows)
        self._refresh()

    def prompt(self) -> None:
        self._refresh()

    def answered(self) -> None:
        """An answer that is longer than the screen is shown from its start."""
        if self._is_answering:
            self._is_answering = False
            self._scroll_to(self._answer_rows - self._most_rows())

    def entered(self, line: str) -> None:
        self._echo = self._wrapped([PROMPT + line]) if line else []
        self._lines_entered += 1
        self._keep_current(lambda row: row.expires > self._lines_entered)
        self._answer_rows = self._unseen_rows = self._scrolled = 0
        self._is_answering = True
        self._frames = deque([self._frames[-1]])
        self._refresh()

    def leave(self) -> None:
        """Leave the last picture standing, with the cursor on an empty row under it."""
        if "draw" in self._timers:
            self._frames = deque([self._frames[-1]])
            self._draw()
        for timer in self._timers.values():
            timer.cancel()
        self._timers.clear()
        if self._rows is not None:
            self._write("\r\x1b[K")
            self._rows = None

    def pin(self, board: Board) -> None:
        latest = self._frames[-1]
        if board.subject != latest.subject:
            self._frames.clear()
            self.uncover()
        elif len(self._frames) > 1 and board.ply <= latest.ply:
            self._frames.pop()
        elif len(self._frames) == 1:
            self._frames.clear()
        self._frames += [*board.waves_after(latest), board]
        self._frame_seconds = min(WAVE_SECONDS, LONGEST_ANIMATION_SECONDS / len(self._frames))
        self._refresh()

    def retract(self, starts: tuple[str, ...]) -> None:
        kept = (row for row in self._messages if not row.startswith(starts))
        self._messages = deque(kept, maxlen=MESSAGES_KEPT)
        self._keep_current(lambda row: not row.text.startswith(starts))
        self._scroll_to(self._scrolled)

    def uncover(self) -> None:
        """Bring the board back from under a long answer, since there is something new on it."""
        if not self._is_answering:
            self._answer_rows = self._scrolled = 0
            self._refresh()

    def turn_page(self, pages: int) -> bool:
        """Scroll towards the latest messages, or back if negative. Returns whether it could."""
        most, before = self._most_rows(), self._scrolled
        if pages < 0 and self._message_rows() < most:
            self._answer_rows = most
        elif pages > 0 and not before:
            self._answer_rows = 0
        else:
            self._scroll_to(before - pages * max(most - 1, 1))
        self._refresh()
        return self._scrolled != before

    def resize(self, size: Size) -> None:
        """Draw every row again, since a terminal rearranges its text as it changes size."""
        self._size, self._widest_window = size, max(size.columns, self._widest_window)
        self._frames = deque([self._frames[-1]])
        if self._rows is not None:
            self._rows = []
            self._refresh()

    def _keep_current(self, is_kept: Callable[[_Row], bool]) -> None:
        self._current = deque(filter(is_kept, self._current), maxlen=LARGEST.rows)

    def _wrapped(self, lines: Iterable[str]) -> list[str]:
        return [row for line in lines for row in wrap(line, self._size.columns - 1) or [""]]

    def _latest_messages(self, count: int) -> list[str]:
        """Exactly so many rows."""
        newest_first: Iterator[str] = (row.text for row in reversed(self._current))
        if count > max(self._free_rows(), _ROWS_FOR_NEWS) or self._frames[-1].subject is None:
            newest_first = itertools.islice(reversed(self._messages), self._scrolled, None)
        lines = [*itertools.islice(newest_first, count)][::-1]
        if self._size.columns < self._widest_window:
            lines = self._wrapped(lines)
        return ([""] * count + lines)[len(lines) :]

    def _picture(self) -> Picture:
        """While the latest board doesn't fit, the terminal shows plain lines instead of this."""
        pictures = (board.picture(self._size) for board in (self._frames[0], self._frames[-1]))
        return next(filter(None, pictures), Picture([], [], 0, (0, 0)))

    def _free_rows(self) -> int:
        picture = self._picture()
        return self._size.rows - 1 - len(picture.bar) - len(picture.lines)

    def _most_rows(self) -> int:
        """Messages may cover the board, but not the bar, nor the clocks at its top."""
        picture, clocks = self._picture(), self._frames[-1].clocks
        kept = len(clocks.names) if clocks and picture.corner[0] == 0 else 0
        return self._size.rows - 1 - len(picture.bar) - kept

    def _message_rows(self) -> int:
        picture, free = self._picture(), self._free_rows()
        spare = free + len(picture.lines) - picture.board_rows
        rows = max(free, min(self._unseen_rows, _ROWS_FOR_NEWS, spare), self._answer_rows)
        return self._most_rows() if self._scrolled else min(rows, self._most_rows())

    def _scroll_to(self, rows: int) -> None:
        self._scrolled = max(0, min(rows, len(self._messages) - self._most_rows()))

    def _refresh(self) -> None:
        if "draw" not in self._timers:
            self._set_timer("draw", 0, self._draw)

    def _set_timer(self, name: str, seconds: float, action: Callable[[], None]) -> None:
        def fire() -> None:
            del self._timers[name]
            action()

        if name in self._timers:
            self._timers[name].cancel()
        self._timers[name] = self._clock.callLater(seconds, fire)

    def _next_frame(self) -> None:
        if len(self._frames) > 1:
            self._frames.popleft()
        self._draw()

    def _draw(self) -> None:
        picture, count, height = self._picture(), self._message_rows(), self._size.rows
        top = self._with_clocks(picture)[: height - 1 - len(picture.bar) - count]
        rows = [*top, *picture.bar, *self._latest_messages(count)]
        output = "\n" * height if self._rows is None else ""
        for number, (new, old) in enumerate(itertools.zip_longest(rows, self._rows or ()), 1):
            if new != old:
                output += f"\x1b[{number}H{new}\x1b[K"
        typing = self._typing_row(self._hint(count, covers=len(top) < picture.board_rows))
        if output or typing != self._typing:
            self._write(output + typing)
        self._rows, self._typing = rows, typing
        if len(self._frames) > 1 and "frame" not in self._timers:
            self._set_timer("frame", self._frame_seconds, self._next_frame)

    def _with_clocks(self, picture: Picture) -> list[str]:
        """The picture's lines, with the time. It also books the next tick."""
        lines, clocks = [*picture.lines], self._frames[-1].clocks
        if clocks is None or not lines:
            return lines
        left = clocks.seconds_left(self._clock.seconds())
        for seat, seconds in enumerate(left):
            lines[picture.corner[0] + seat] += clock_text(seconds, self._frames[-1].colour)
        if waits := [
            left[seat] - math.ceil(left[seat]) + 1 for seat in clocks.running if left[seat]
        ]:
            self._set_timer("tick", min(waits) + 0.001, self._draw)
        return lines

    def _hint(self, shown: int, *, covers: bool) -> str:
        if self._scrolled:
            return "Enter shows more"
        if covers:
            return "Enter shows the board"
        return "Page Up shows more" if min(self._unseen_rows, len(self._messages)) > shown else ""

    def _typing_row(self, hint: str) -> str:
        """Writing the text before the cursor last puts the cursor right in any terminal."""
        columns, start = self._size.columns, f"\x1b[{self._size.rows}H{PROMPT}"
        before, after = self._editor.view(columns - len(PROMPT) - 1)
        if hint and not self._editor.line:
            padding = " " * (columns - len(PROMPT) - len(hint) - 3)
            after = padding + paint(f"({hint})", "shade", self._frames[-1].colour)
        return f"{start}{before}{after}\x1b[K" + (start + before if after else "")
