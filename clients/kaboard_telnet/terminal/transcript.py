"""Plain lines that scroll, with no escape code but colour."""

from collections.abc import Callable, Sequence

from wcwidth import iter_graphemes, width

from kaboard_telnet.drawing.layout import Size
from kaboard_telnet.terminal.editor import PROMPT, Editor, common_start


class Transcript:
    """For a client that edits and echoes each line by itself, and for pipes."""

    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write
        self._at_prompt = False

    def show(self, lines: Sequence[str]) -> None:
        self.leave()
        self._write("".join(f"{line}\n" for line in lines))

    def prompt(self) -> None:
        if not self._at_prompt:
            self._write(PROMPT)
            self._at_prompt = True

    def entered(self, line: str) -> None:
        """The client has echoed Enter, which left the prompt's row."""
        self._at_prompt = False

    def leave(self) -> None:
        if self._at_prompt:
            self._write("\n")
            self._at_prompt = False


class EchoingTranscript:
    """For a terminal that sends each key. News appears above the line that is being typed.

    It moves the cursor by backspaces alone, which every terminal and screen reader understands.
    """

    def __init__(self, write: Callable[[str], None], editor: Editor, size: Size) -> None:
        self.size = size
        self._write = write
        self._editor = editor
        self._row = self._left_of_cursor = ""

    def show(self, lines: Sequence[str]) -> None:
        self.leave()
        self._write("".join(f"{line}\n" for line in lines))

    def prompt(self) -> None:
        before, after = self._editor.view(self.size.columns - len(PROMPT) - 1)
        self._change_row(PROMPT + before, after)

    def entered(self, line: str) -> None:
        self._change_row(PROMPT + line, "")
        self._write("\n")
        self._row = self._left_of_cursor = ""

    def leave(self) -> None:
        self._change_row("", "")

    def _change_row(self, before: str, after: str) -> None:
        if (before, before + after) == (self._left_of_cursor, self._row):
            return
        kept = common_start(map(iter_graphemes, (self._left_of_cursor, before)))
        back = "\b" * (width(self._left_of_cursor) - width(kept))
        blank = " " * (width(self._row) - width(before + after))
        self._write(f"{back}{before[len(kept) :]}{after}{blank}" + "\b" * width(after + blank))
        self._row, self._left_of_cursor = before + after, before
