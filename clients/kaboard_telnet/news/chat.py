"""Shows chat, but never so much that it pushes a player's board off the screen."""

import math
import textwrap
from collections import deque

from wcwidth import wcwidth, width

from kaboard.records.text import plain
from kaboard_telnet.dialogue import Dialogue
from kaboard_telnet.drawing.layout import HEIGHT, WIDTH, Data
from kaboard_telnet.drawing.table import name_of

_HELD_LINES = 12
_LEAST_ROOM = 2
"""Even under the tallest board, one short message is shown."""
_NOTICE = "(There is more chat. Press Enter to read it.)"


class Chat:
    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue = dialogue
        self._room = math.inf
        self._held: deque[str] = deque(maxlen=_HELD_LINES)

    def tell(self, chat: Data, me: str, table_in_view: int | None) -> None:
        lines = chat_lines(chat, me, table_in_view, self._dialogue.terminal.width)
        needed = len(lines) + 1  # each message also leaves a prompt's line behind
        if chat["name"] == me or (needed <= self._room and not self._held):
            self._room -= needed
            self._dialogue.terminal.show(lines, "chat")
            return
        if not self._held:
            self._dialogue.show([_NOTICE])
        self._held += lines

    def retract(self, name: str) -> None:
        """Plain lines that have been shown can't be taken back."""
        starts = (f"<{name}>", f"<{name} ")
        kept = (line for line in self._held if not line.startswith(starts))
        self._held = deque(kept, maxlen=_HELD_LINES)
        self._dialogue.terminal.retract(starts)

    def guard(self, height: int) -> None:
        """A board of so many lines has just been drawn, and is to stay in sight."""
        self._room = max(HEIGHT - height - 2, _LEAST_ROOM)

    def release(self) -> None:
        self._dialogue.show(self._held)
        self._held.clear()
        self._room = math.inf


def chat_lines(chat: Data, me: str, table_in_view: int | None, columns: int = WIDTH) -> list[str]:
    """Every line starts with the speaker, so that no text can pass for the hub's or another's."""
    table = chat["table"]
    where = " to all" if table is None else "" if table == table_in_view else f" at table {table}"
    if "to" in chat:
        where = f" to {'you' if chat['to'] == me else chat['to']} alone"
    speaker = plain(f"<{name_of(chat)}{where}> ")
    text = " ".join(plain(chat["text"]).split())
    # Terminals differ on which characters join or take no room, so none is trusted to.
    room = max(columns - width(speaker), 10) // max(1, *map(wcwidth, f" {text}"))
    return [speaker + line for line in textwrap.wrap(text, room)]
