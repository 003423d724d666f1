"""Chess games as PGN."""

import re
from collections.abc import Iterator

from kaboard.api import FileFormat, KaboardError, Result, Transcript
from kaboard_openspiel import pgn
from kaboard_openspiel.chess.board import START

_TAG = re.compile(r'(?:^|[\r\n])[ \t]*\[ ?\w+\s*["“”]')
_FIRST_MOVE = re.compile(r"\s*(?:\{[^}]*\}\s*)?1\s?\.\s*(?:[a-h][2-4]|[N♘][abcfgh][13])")
_ORDINARY_CHESS = ("chess", "classical", "from position", "normal", "standard")
_WINNERS = {"1-0": (0,), "0-1": (1,), "1/2-1/2": ()}
_MARKS = {winners: mark for mark, winners in _WINNERS.items()}
_TERMINATIONS = {"time": "time forfeit", "abandoned": "abandoned"}
"""By the reason for a result."""
_KEPT_TAGS = ("event", "site", "round")


class ChessFiles(FileFormat):
    name = "pgn"

    def recognises(self, text: str) -> bool:
        return bool(_TAG.search(text) or _FIRST_MOVE.match(text)) and not pgn.counts_discs(text)

    def split(self, text: str) -> Iterator[str]:
        return pgn.split(text)

    def read(self, text: str) -> Transcript:
        tags, moves, mark = pgn.read(text)
        if (variant := tags.get("variant", "chess")).casefold() not in _ORDINARY_CHESS:
            raise KaboardError(
                f"it is the variant {variant:.40}, and only standard chess is played"
            )
        if tags.get("fen", START).split()[:4] != START.split()[:4]:
            raise KaboardError(
                "it starts from a set-up position (a FEN tag), which can't be played"
            )
        reasons = {termination: reason for reason, termination in _TERMINATIONS.items()}
        termination = tags.get("termination", "").casefold()
        told = f"The score is {mark}{f' ({termination})' * (termination in reasons)}."
        return Transcript(
            moves=moves,
            players=(tags.get("white", ""), tags.get("black", "")),
            result=Result(_WINNERS[mark], told) if mark in _WINNERS else None,
            reason=reasons.get(termination, "stated"),
            date=re.sub(r"(\.\?\?)+$", "", tags.get("date", "")).replace(".", "-"),
            notes={name: tags[name] for name in _KEPT_TAGS if name in tags},
        )

    def write(self, transcript: Transcript) -> str:
        result = transcript.result
        date = re.match(r"([0-9]{4})(?:-([0-9]{2}))?(?:-([0-9]{2}))?", transcript.date)
        tags = {
            "Event": transcript.notes.get("event", "?"),
            "Site": transcript.notes.get("site", "?"),
            "Date": ".".join(date.groups("??")) if date else "????.??.??",
            "Round": transcript.notes.get("round", "?"),
            "White": transcript.players[0] or "?",
            "Black": transcript.players[1] or "?",
            "Result": _MARKS[result.winners] if result else "*",
        }
        if transcript.reason in _TERMINATIONS:
            tags["Termination"] = _TERMINATIONS[transcript.reason]
        return pgn.write(tags, transcript.moves, result.text if result else "")
