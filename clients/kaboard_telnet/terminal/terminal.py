"""A terminal of any kind, as the dialogue sees it."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

from twisted.internet.defer import Deferred

from kaboard_telnet.drawing.board import Board, no_board
from kaboard_telnet.drawing.layout import WIDTH, Size, flow, paragraph
from kaboard_telnet.terminal.editor import Editor, Keypress, KeyReader, Prompt
from kaboard_telnet.terminal.lines import LineReader, Signal, Typed
from kaboard_telnet.terminal.screen import LARGEST, SMALLEST, MessageKind, Screen
from kaboard_telnet.terminal.transcript import EchoingTranscript, Transcript

BYTES_AT_A_TIME = 256
WIDEST_TEXT = 119
MOST_COMPLETIONS = 40

_TOO_SMALL = "The window is too small for one screen. Enlarge it, or press Enter for plain lines."


def moves_cursor(kind: str) -> bool:
    """Whether a terminal with this `TERM` understands escape codes. Nearly all of them do."""
    return kind.casefold() not in ("", "dumb", "unknown")


class Terminal:
    """It starts with plain lines, which the client edits and echoes, as in a pipe or in telnet.

    After `take_keys`, lines are edited here. If that terminal can also move its cursor, it shows
    one screen whenever the screen is wanted and the board fits.

    Its owner feeds it with `take_in`, and calls `step` while it isn't `busy` and has more to do.
    The terminal calls `resume` when it stops being busy.
    """

    def __init__(
        self, write: Callable[[str], None], resume: Callable[[], None], clock: Any, max_bytes: int
    ) -> None:
        self.clock = clock
        self.takes_colour: bool | None = None
        """None if it hasn't said."""
        self.wants_colour: bool | None = None
        self.wants_bell = True
        self.room_is_silent = False
        self.wants_screen = False
        self.moves_cursor = False
        self.size = Size(80, 24)
        self.shortcuts: dict[str, str] = {}
        """By the name of a key, the line that it enters if nothing has been typed."""
        self._write = write
        self._resume = resume
        self._max_bytes = max_bytes
        self._unread = bytearray()
        self._end_is_unread = False
        self._lines = LineReader(max_bytes)
        self._keys: deque[Keypress] = deque()
        self._typed: deque[Typed] = deque()
        self._hear: Callable[[Typed], None] | None = None
        self._completing: Deferred[Any] | None = None
        self._key_reader: KeyReader | None = None
        self._editor: Editor | None = None
        self._board: Board | None = None
        self._screen: Screen | None = None
        self._transcript: Transcript | EchoingTranscript = Transcript(write)
        self._display: Transcript | EchoingTranscript | Screen = self._transcript

    # What the terminal can do

    @property
    def colour(self) -> bool:
        return bool(self.takes_colour if self.wants_colour is None else self.wants_colour)

    @property
    def edits_lines(self) -> bool:
        return self._editor is not None

    @property
    def hides_passwords(self) -> bool:
        return self.edits_lines

    @property
    def may_have_screen(self) -> bool:
        return self.moves_cursor

    @property
    def shows_screen(self) -> bool:
        return self._display is self._screen

    @property
    def width(self) -> int:
        """How long a line of text may be."""
        if self._editor is None:
            return WIDTH
        return max(SMALLEST.columns - 1, min(self.size.columns - 1, WIDEST_TEXT))

    def take_keys(self, *, moves_cursor: bool) -> None:
        """From now on the terminal sends each key, and echoes none."""
        self.moves_cursor = moves_cursor
        self._key_reader, self._editor = KeyReader(), Editor(self._max_bytes)
        self._transcript = EchoingTranscript(self._write, self._editor, self.size)
        self._choose_display()

    def take_lines(self) -> None:
        self.moves_cursor = False
        self._key_reader = self._editor = self._screen = None
        self._transcript = Transcript(self._write)
        self._choose_display()

    def resize(self, columns: int, rows: int) -> None:
        """A terminal that doesn't know its size reports 0."""
        self.size = Size(*map(min, (columns or 80, rows or 24), LARGEST))
        if isinstance(self._transcript, EchoingTranscript):
            self._transcript.size = self.size
        if self._screen is not None:
            self._screen.resize(self.size)
        self._choose_display()
        self.prompt()

    def redraw(self) -> None:
        self.resize(*self.size)

    def want_screen(self, wanted: bool) -> None:
        self.wants_screen = wanted
        self._board = None
        self._choose_display()

    def ask_for_screen(self) -> None:
        """Only telnet has to ask its client."""

    # Input

    @property
    def listening(self) -> bool:
        return self._hear is not None

    @property
    def busy(self) -> bool:
        return self._completing is not None or (bool(self._typed) and not self.listening)

    @property
    def has_input(self) -> bool:
        return bool(self._typed or self._keys or self._unread or self._end_is_unread)

    def take_in(self, data: bytes) -> None:
        self._unread += data

    def end_input(self) -> None:
        self._end_is_unread = True

    def listen(self, prompt: Prompt, hear: Callable[[Typed], None]) -> None:
        """Have the next line given to `hear`, in a later `step`."""
        self._hear = hear
        if self._editor is not None:
            self._editor.prompt = prompt
        if self._screen is not None:
            self._screen.answered()
        self._resume()

    def stop_listening(self) -> None:
        self._hear = None
        if self._completing is not None:
            self._completing.cancel()

    def step(self) -> bool:
        """Do a little of the work, so that a flood holds nobody up. False if there was none."""
        if self._typed:
            self._hand_over(self._typed.popleft())
        elif self._keys:
            self._press(self._keys.popleft())
        elif self._unread:
            data = bytes(self._unread[:BYTES_AT_A_TIME])
            del self._unread[:BYTES_AT_A_TIME]
            self._read(data)
        elif self._end_is_unread:
            self._end_is_unread = False
            self._typed += self._lines.finish()
        else:
            self.prompt()
            return False
        return True

    def _read(self, data: bytes) -> None:
        if self._key_reader is None:
            self._typed += self._lines.feed(data)
        else:
            self._keys += self._key_reader.feed(data)

    def _hand_over(self, typed: Typed) -> None:
        hear, self._hear = self._hear, None
        assert hear is not None, "a terminal with a line that nobody wants is busy"
        line = typed if isinstance(typed, str) else ""
        if self._editor is not None:
            self._editor.remember(line)
            self._display.entered(self._editor.prompt.masked(line))
        elif typed not in (Signal.INTERRUPT, Signal.END):
            self._display.entered(line)
        hear(typed)

    def _press(self, key: Keypress) -> None:
        editor, screen = self._editor, self._screen if self.shows_screen else None
        if editor is None:
            return  # it was typed just before telnet went back to lines
        if key.name == "tab":
            self._complete(editor)
        elif key.name == "redraw":
            self.redraw()
        elif screen and key.name in ("page up", "page down"):
            screen.turn_page(1 if key.name == "page down" else -1)
        elif screen and key.name == "enter" and not editor.line and screen.turn_page(1):
            pass
        elif not editor.line and key.name in self.shortcuts:
            self._typed.append(self.shortcuts[key.name])
        elif (typed := editor.press(key)) is not None:
            self._typed.append(typed)

    def _complete(self, editor: Editor) -> None:
        def offer(words: list[str]) -> None:
            before = editor.before
            editor.complete(words)
            if len(words) > 1 and editor.before == before:
                listed = words[:MOST_COMPLETIONS]
                if left_out := len(words) - len(listed):
                    listed.append(f"and {left_out} more")
                self.show(flow(listed, self.width), "news")

        def go_on(_: object) -> None:
            self._completing = None
            self._resume()

        if editor.prompt.complete is not None:
            self._completing = editor.prompt.complete(editor.before)
            self._completing.addCallback(offer).addBoth(go_on)

    # Output

    def show(self, lines: Sequence[str], kind: MessageKind = "answer") -> None:
        """Show lines that are known to be harmless."""
        if isinstance(self._display, Screen):
            self._display.show(lines, kind)
        else:
            self._display.show(lines)

    def prompt(self) -> None:
        """Show the prompt and what has been typed at it, unless there is more to read first."""
        is_wanted = self.listening or (self._editor is not None and self._editor.line)
        if self.shows_screen or (is_wanted and not self.has_input):
            self._display.prompt()

    def pin(self, board: Board | None) -> bool:
        """Keep a board on the screen. If this returns False, it needs showing as plain lines."""
        if self.wants_screen:
            self._board = board
            self._choose_display()
        return self.shows_screen

    def retract(self, starts: tuple[str, ...]) -> None:
        """Take the messages that start in one of these ways off the screen."""
        if self._screen is not None:
            self._screen.retract(starts)
            self.prompt()

    def alert(self) -> None:
        """The person is needed at the board."""
        if self._screen is not None and self.shows_screen:
            self._screen.uncover()
        if self._editor is not None and self.wants_bell and not self.room_is_silent:
            self._write("\a")

    def leave(self) -> None:
        """Put the cursor at the start of an empty row, for whoever writes next."""
        self._display.leave()

    def close(self) -> None:
        self.stop_listening()
        self.want_screen(False)
        self.leave()

    def _choose_display(self) -> None:
        display: Transcript | EchoingTranscript | Screen = self._transcript
        is_wanted = self.wants_screen and self.moves_cursor
        if is_wanted and self._editor is not None:
            board = self._board or no_board(self.colour)
            is_roomy = self.size.columns >= SMALLEST.columns and self.size.rows >= SMALLEST.rows
            if is_roomy and board.picture(self.size) is not None:
                display = self._screen = self._screen or Screen(
                    self._write, self._editor, self.clock, self.size, board
                )
                self._screen.pin(board)
        if display is not self._display:
            was_screen = self.shows_screen
            self._display.leave()
            self._display = display
            if was_screen and is_wanted:
                self.show(paragraph(_TOO_SMALL, self.width))
