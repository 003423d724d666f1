"""Guesses the character set of a file that is not Unicode and doesn't name one."""

import re

from kaboard_openspiel.extra import library

_SAMPLE_BYTES = 256 * 1024
_FOREIGN_TEXT = re.compile(rb"(?:[\x80-\xff]+[ ,@-~]?)+")
_ANOTHER_SCRIPT = re.compile(rb"(?:[\x80-\xff].?){4}|(?:[\x80-\xff].){2}[\]\"]")


def guess_encoding(data: bytes) -> str | None:
    """None where the letters outside ASCII stand alone, as the accents of Windows-1252 do."""
    sample = data[:_SAMPLE_BYTES]
    if not _ANOTHER_SCRIPT.search(sample):
        return None
    # Given the whole file, the detector would mostly see moves.
    guess = library("chardet").detect(b" ".join(_FOREIGN_TEXT.findall(sample)))["encoding"]
    return str(guess) if guess else None
