"""Phrases that several parts of the conversation use."""

import difflib
import textwrap
from collections.abc import Iterable

from wcwidth import wcwidth, width

from kaboard import KaboardError
from kaboard.core.people.names import shown_name
from kaboard.records.text import plain
from kaboard_telnet.drawing.layout import WIDTH, Data

LONGEST_QUOTE = 30


def apology(error: KaboardError) -> str:
    return f"Sorry, {error}{'' if str(error).endswith(('.', '?', '!')) else '.'}"


def quoted(typed: str) -> str:
    return f'"{typed}"' if len(typed) <= LONGEST_QUOTE else f'"{typed[:LONGEST_QUOTE]}..."'


def closest(typed: str, words: Iterable[str]) -> str | None:
    """The word that was probably meant. One or two letters are too little to go by."""
    typed = typed.casefold()[:LONGEST_QUOTE]
    if len(typed) < 3:
        return None
    words = list(words)
    jumbled = [word for word in words if sorted(word) == sorted(typed)]
    started = [word for word in words if word.startswith(typed)]
    return next(iter(jumbled or started or difflib.get_close_matches(typed, words, 1, 0.7)), None)


def chat_lines(chat: Data, table_in_view: int | None) -> list[str]:
    """Every line starts with the speaker, so that no text can pass for the hub's or another's."""
    table = chat["table"]
    where = " to all" if table is None else "" if table == table_in_view else f" at table {table}"
    speaker = plain(f"<{shown_name(chat['name'])}{where}> ")
    text = " ".join(plain(chat["text"]).split())
    # Terminals differ on which characters join or take no room, so none is trusted to.
    room = (WIDTH - width(speaker)) // max(1, *map(wcwidth, f" {text}"))
    return [speaker + line for line in textwrap.wrap(text, room)]
