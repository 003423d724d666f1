"""Othello games as transcripts, one to a line, and as the archives that imitate PGN."""

import re
from collections.abc import Iterator

from kaboard.api import FileFormat, Result, Transcript
from kaboard_openspiel import pgn
from kaboard_openspiel.discs import PASS

_TRANSCRIPT = re.compile(r"\s*(?:f5|e6|d3|c4)(?:\s*[a-h][1-8]){2}", re.IGNORECASE)
_SCORE = re.compile(r"([0-9]{1,2})-([0-9]{1,2})")


class OthelloFiles(FileFormat):
    name = "transcript"

    def recognises(self, text: str) -> bool:
        return bool(_TRANSCRIPT.match(text)) or pgn.is_othello(text)

    def split(self, text: str) -> Iterator[str]:
        if pgn.is_othello(text):
            return pgn.split(text)
        return _transcripts(text)

    def read(self, text: str) -> Transcript:
        tags, words, stated, _ = pgn.read(text)
        result = _result(stated)
        is_unclear = bool(stated) and result is None
        return Transcript(
            moves=[word for word in words if not _SCORE.fullmatch(word)],
            players=(tags.get("black", ""), tags.get("white", "")),
            result=result,
            warnings=[f"The result {stated:.40} wasn't understood."] if is_unclear else [],
            date=tags.get("date", ""),
            notes={"event": tags["event"]} if "event" in tags else {},
        )

    def write(self, transcript: Transcript) -> str:
        return "".join(move for move in transcript.moves if move != PASS) + "\n"


def _result(stated: str) -> Result | None:
    """From Black's discs and then White's, such as `40-24`."""
    score = _SCORE.fullmatch(stated)
    black, white = map(int, score.groups()) if score else (0, 0)
    if not black + white:
        return None
    return Result(() if black == white else (int(white > black),), f"The score is {stated}.")


def _transcripts(text: str) -> Iterator[str]:
    """A line goes on with the game above it, unless it opens on a square that is already taken."""
    game = ""
    for line in map(str.strip, text.casefold().splitlines()):
        if line[:2] in ("f5", "e6", "d3", "c4") and line[:2] in game:
            yield game
            game = ""
        game += f"{line} "
    yield game
