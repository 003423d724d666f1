"""Chess games as PGN."""

import re
from collections.abc import Iterator

from kaboard.api import FileFormat, KaboardError, Result, Transcript
from kaboard_openspiel import pgn
from kaboard_openspiel.chess.board import START
from kaboard_openspiel.chess.fen import read_fen
from kaboard_openspiel.chess.notation import in_english

_TAG = re.compile(r'(?:^|[\r\n])[ \t]*\[ ?\w+\s*["“”]')
_FIRST_MOVE = re.compile(r"\s*(?:\{[^}]*\}\s*)?1\s?\.\s*(?:[a-h][2-4]|[N♘][abcfgh][13])")
_ORDINARY_CHESS = ("chess", "classical", "from position", "normal", "standard")
_WINNERS = {"1-0": (0,), "0-1": (1,), "1/2-1/2": ()}
_MARKS = {winners: mark for mark, winners in _WINNERS.items()}
_TERMINATIONS = {"time": "time forfeit", "abandoned": "abandoned", "adjudication": "adjudication"}
"""By the reason for a result."""
_HEADER_TAGS = ("event", "site", "round")
"""These become headers of a record. Tags that have no place there share its header `pgn`."""
_DATE = re.compile(r"([0-9]{4})(?:-([0-9]{2}))?(?:-([0-9]{2}))?")


class ChessFiles(FileFormat):
    name = "pgn"

    def recognises(self, text: str) -> bool:
        return bool(_TAG.search(text) or _FIRST_MOVE.match(text)) and not pgn.is_othello(text)

    def split(self, text: str) -> Iterator[str]:
        return pgn.split(text)

    def read(self, text: str) -> Transcript:
        tags, words, mark, as_written = pgn.read(text)
        if (variant := tags.get("variant", "chess")).casefold() not in _ORDINARY_CHESS:
            raise KaboardError(
                f"it is the variant {variant:.40}, and only standard chess is played"
            )
        moves, language = in_english(words)
        warnings = [f"The pieces' letters were read as {language}."] if language else []
        fen, date = read_fen(tags.get("fen", START)), _iso_date(tags.get("date", ""))
        placed = {*_HEADER_TAGS, "white", "black"}
        placed |= {"fen", "setup"} if fen != START else set()
        placed |= {"date"} if _pgn_date(date) == tags.get("date", _pgn_date("")) else set()
        if mark and mark not in _WINNERS:
            warnings.append(f"The result {mark:.40} wasn't understood, so nobody is the winner.")
        else:
            placed.add("result")
        others = {name: value for name, value in as_written.items() if name.lower() not in placed}
        reasons = {termination: reason for reason, termination in _TERMINATIONS.items()}
        termination = tags.get("termination", "").casefold()
        told = f"The score is {mark}{f' ({termination})' * (termination in reasons)}."
        return Transcript(
            moves=moves,
            options={"fen": fen},
            lenient={"draws": "agreed"},
            players=(tags.get("white", ""), tags.get("black", "")),
            result=Result(_WINNERS[mark], told) if mark in _WINNERS else None,
            reason=reasons.get(termination, "stated"),
            date=date,
            notes={name: tags.get(name, "") for name in _HEADER_TAGS}
            | {"pgn": pgn.write_tags(others)},
            warnings=warnings,
        )

    def write(self, transcript: Transcript) -> str:
        result, fen = transcript.result, transcript.options["fen"]
        mark = _MARKS[result.winners] if result else "*"
        tags = {
            "Event": transcript.notes.get("event", "?"),
            "Site": transcript.notes.get("site", "?"),
            "Date": _pgn_date(transcript.date),
            "Round": transcript.notes.get("round", "?"),
            "White": transcript.players[0] or "?",
            "Black": transcript.players[1] or "?",
            "Result": mark,
        }
        if fen != START:
            tags |= {"SetUp": "1", "FEN": fen}
        if transcript.reason in _TERMINATIONS:
            tags["Termination"] = _TERMINATIONS[transcript.reason]
        # A record can be edited, and its header `pgn` must not overrule its start or its result.
        kept = pgn.read(transcript.notes.get("pgn", ""))
        own = {"fen": fen} | ({"result": mark} if result or kept.result in _WINNERS else {})
        tags |= {name: own.get(name.lower(), value) for name, value in kept.as_written.items()}
        _, turn, *_, number = fen.split()
        first_ply = 2 * (int(number) - 1) + (turn == "b")
        comment = result.text if result and transcript.reason != "stated" else ""
        return pgn.write(tags, transcript.moves, first_ply, comment, mark)


def _iso_date(date: str) -> str:
    return re.sub(r"(\.\?\?)+$", "", date).replace(".", "-")


def _pgn_date(date: str) -> str:
    parts = _DATE.match(date)
    return ".".join(parts.groups("??")) if parts else "????.??.??"
