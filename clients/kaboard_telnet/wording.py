"""Phrases that several parts of the conversation use."""

import difflib
from collections.abc import Iterable

from kaboard import KaboardError

LONGEST_QUOTE = 30


def apology(error: KaboardError) -> str:
    return f"Sorry, {error}{'' if str(error).endswith(('.', '?', '!')) else '.'}"


def sentence(error: KaboardError) -> str:
    """For a refusal that is no mistake of the reader's, and so needs no apology."""
    text = str(error)
    return f"{text[:1].upper()}{text[1:]}."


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
