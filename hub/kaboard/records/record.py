"""The text format of a game: a few headers, then the moves."""

import re
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from kaboard.api import (
    BadOption,
    Game,
    IllegalMove,
    KaboardError,
    Options,
    Result,
)
from kaboard.api.game import seat_count
from kaboard.api.option import read_chosen, split_words, stored_options, write_options
from kaboard.records.history import History
from kaboard.records.text import plain

MAX_RECORD_BYTES = 1024 * 1024
_LONGEST_NAME = 40

_HEADER = re.compile(r"([^\W\d][\w-]*)\s*:(?:\s+(.*)|)")
_CRAMPED_HEADER = re.compile(r"(game|options|players|rules|date|result):(\S.*)", re.IGNORECASE)
_COMMENT = re.compile(r"(?:^|(?<=\s))#.*")
_WOULD_BE_A_COMMENT = re.compile(r"(?<!\S)(?=\\*#)")
_COMMENT_ESCAPE = re.compile(r"(?<!\S)\\(?=\\*#)")
_MOVE_NUMBER = re.compile(r"[0-9]+\.+")
_PUNCTUATED_MOVE = re.compile(r"(?:[0-9]+\.+)?(.+?)[,;]?")
_SINGLE_HEADERS = ("game", "options", "rules", "result")
ADJUDICATION = "adjudication"
"""The reason for a result that an organiser has set. It stands, however the moves end."""

_RESULT = re.compile(r"(\w+)\s+winners=([0-9]{1,3}(?:,[0-9]{1,3})*|none)(?:\s+(.*))?", re.I)
_GAME_HEADER = re.compile(r"(?:^|[\r\n])[^\S\r\n]*+game[^\S\r\n]*+:", re.IGNORECASE)
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−:", "-") | {"½": "1/2"})
_CLOSING_MARKS = {"1-0": (0,), "0-1": (1,), "1/2-1/2": (), "1/2": (), "0.5-0.5": (), "*": None}
"""How a game for two is closed on a score sheet, and who won. A star is an unfinished game."""


class BadRecord(KaboardError, ValueError):
    pass


@dataclass(frozen=True)
class Replay:
    """A record that has been checked, move by move."""

    headers: dict[str, str]
    game: Game
    options: dict[str, Any]
    history: History
    result: Result | None
    more: bool = False
    """Whether another game follows in its file."""
    guessed_encoding: str | None = None
    """The file's encoding, if it had to be guessed."""
    warnings: Sequence[str] = ()
    """What a game's own file format assumed, or didn't understand."""

    @property
    def stated_players(self) -> list[str]:
        """A name for each seat, which is empty unless the header has one for each."""
        seats = seat_count(self.game, self.options)
        header = plain(self.headers.get("players", ""))
        for separator in (r"(?i)\s+vs\.?\s+", r"\s*,\s*", r"\s+"):
            names = re.split(separator, header)
            if len(names) == seats and all(names):
                return names
        return [""] * seats

    @property
    def players(self) -> list[str]:
        """A name for each seat, made up where none is stated."""
        sides = dict(enumerate(self.game.seat_names))
        return [
            name[:_LONGEST_NAME] if name.strip("?") else sides.get(seat, name or f"seat {seat}")
            for seat, name in enumerate(self.stated_players)
        ]

    @property
    def without_winners(self) -> str:
        """What it means if nobody wins. A cooperative or solo game has nobody to draw with."""
        return "a draw" if len(self.game.teams(self.options)) > 1 else "a loss"

    @property
    def doubt(self) -> str:
        """A sentence, if the moves don't end as the header says, which may be meant."""
        stated = _RESULT.fullmatch(self.headers.get("result", ""))
        played = self.history.position.result
        if _is_adjudicated(self.headers):
            return ""
        if stated and played and _seats_in(stated[2]) != tuple(played.winners):
            return "The moves end the game with other winners than the result header names."
        if stated and not played and stated[1].casefold() == "rules":
            return "The header has a result that the moves don't reach: they, or the rules, differ."
        return ""

    @property
    def reason(self) -> str:
        """Why it ended: `rules`, the word that its header gives, or else `stated`."""
        if _is_adjudicated(self.headers):
            return ADJUDICATION
        if self.history.position.result:
            return "rules"
        stated = _RESULT.fullmatch(self.headers.get("result", ""))
        return stated[1].casefold() if stated else "stated"


def write_record(
    game: str,
    options: Options,
    moves: Iterable[str],
    headers: Mapping[str, str],
) -> str:
    """`headers` are the ones besides `game` and `options`."""
    every = {"game": game, "options": write_options(options), **headers}
    head = [f"{name}: {_escaped(value)}" for name, value in every.items() if value]
    body = textwrap.wrap(" ".join(moves), 78, break_long_words=False, break_on_hyphens=False)
    return "\n".join([*head, "", *body]) + "\n"


def result_header(reason: str, result: Result) -> str:
    """The value of a `result` header, such as `resign winners=1 ann resigned.`"""
    return f"{reason} winners={_spelled_seats(result.winners)} {result.text}"


def scores_header(scores: Iterable[float]) -> str:
    return " ".join(f"{score:.15g}" for score in scores)


def names_a_game(text: str) -> bool:
    """Whether the text has a record's one required header, with no other format around it."""
    header = _GAME_HEADER.search(text)
    return header is not None and "game" in _split(text[: header.end()])[0]


def replay_record(text: str, find_game: Callable[[str], Game]) -> Replay:
    if len(text) > MAX_RECORD_BYTES:
        raise BadRecord(f"a record is at most {MAX_RECORD_BYTES // 1024} KiB")
    headers, words, line_numbers = _split(text)
    if "game" not in headers:
        raise BadRecord("a record starts with a line that names the game, like 'game: NAME'")
    game = find_game(headers["game"])
    _check_rules_version(game, headers)
    options = _options(game, headers.get("options", ""))
    seats = seat_count(game, options)
    history, closing = _play_all(History(game.setup(options)), words, line_numbers, seats)
    _check_same_ending(headers, history)
    if _is_adjudicated(headers):
        return Replay(headers, game, options, history, _stated_result(headers["result"], seats))
    result = history.position.result or _stated_result(headers.get("result", ""), seats)
    if result and closing and result.winners != closing.winners and not history.position.result:
        raise BadRecord(f"the result header and the closing {words[-1]} disagree")
    return Replay(headers, game, options, history, check_result(history, closing) or result)


def play_written(start: History, words: Sequence[str]) -> History:
    """Play moves that are spelled as a record may spell them, or raise `BadRecord`."""
    return _play_all(start, list(words), (), seats=0)[0]


def check_result(history: History, stated: Result | None) -> Result | None:
    """How the moves end the game, or else what is stated. They must not contradict each other."""
    played = history.position.result
    if played and stated and played.winners != stated.winners:
        raise BadRecord(plain(f"its result is not the one that its moves end in. {played.text}"))
    return played or stated


def _play_all(
    history: History, words: list[str], line_numbers: Sequence[int], seats: int
) -> tuple[History, Result | None]:
    """Also gives the result of a closing mark, such as `1-0`."""
    index = 0
    while index < len(words):
        try:
            history, index = _play_next(history, words, index)
        except IllegalMove as error:
            mark = words[index].translate(_DASHES)
            if seats == 2 and index == len(words) - 1 and mark in _CLOSING_MARKS:
                winners = _CLOSING_MARKS[mark]
                return history, None if winners is None else Result(
                    winners, f"The score is {mark}."
                )
            line = f"line {line_numbers[index]}: " if line_numbers else ""
            move = f"{line}move {history.ply + 1}, {words[index]:.40},"
            ending = history.position.result
            why = f"{error}, and the file goes on. {ending.text}" if ending else error
            raise BadRecord(plain(f"{move} is illegal: {why}")) from None
    return history, None


def _escaped(value: str) -> str:
    return _WOULD_BE_A_COMMENT.sub(r"\\", plain(value))


def _play_next(history: History, words: list[str], index: int) -> tuple[History, int]:
    """`1.d4` and `d4,` mean `d4`, except in a game that has such moves.

    Of a word that stands for several moves, it plays the first and leaves the rest in its place.
    """
    try:
        return history.play_words(words, index)
    except IllegalMove:
        bare = _PUNCTUATED_MOVE.fullmatch(words[index])
        word, position = bare[1] if bare else words[index], history.position
        first, rest = position.split_word(word)
        if first == words[index]:
            raise
    words[index] = first
    if not rest:
        return history.play_words(words, index)
    history, _ = history.play_words([first])
    words[index] = rest
    return history, index


def _split(text: str) -> tuple[dict[str, str], list[str], list[int]]:
    """The headers, the words of the moves, and the line that each word is on."""
    headers: dict[str, list[str]] = {}
    words: list[str] = []
    line_numbers: list[int] = []
    for number, whole_line in enumerate(re.split(r"\r\r?\n|[\r\n]", text), start=1):
        line = _COMMENT.sub("", whole_line).strip()
        header = None if words else _HEADER.fullmatch(line) or _CRAMPED_HEADER.fullmatch(line)
        if header:
            name, value = header[1].casefold(), " ".join((header[2] or "").split())
            values = headers.setdefault(name, [])
            if not values or name not in _SINGLE_HEADERS:
                values.append(value)
            elif values[0].casefold() != value.casefold():
                raise BadRecord(f"line {number}: a second, different {name} header")
        else:
            moves = [word for word in line.split() if not _MOVE_NUMBER.fullmatch(word)]
            words += moves
            line_numbers += [number] * len(moves)
    joined = {name: " ".join(filter(None, values)) for name, values in headers.items()}
    return {name: _COMMENT_ESCAPE.sub("", v) for name, v in joined.items()}, words, line_numbers


def _check_rules_version(game: Game, headers: Mapping[str, str]) -> None:
    written = headers.get("rules") or str(game.rules_version)
    if written != str(game.rules_version):
        raise BadRecord(
            f"this record has version {plain(written):.20} of the rules of {game.name}, "
            f"and version {game.rules_version} is installed"
        )


def _options(game: Game, header: str) -> dict[str, Any]:
    try:
        return stored_options(game.options, read_chosen(game.options, split_words(header)))
    except BadOption as error:
        raise BadRecord(f"in the options header: {error}") from None


def _check_same_ending(headers: Mapping[str, str], history: History) -> None:
    """Where the rules ended the game, they must still end it in the same way."""
    stated, played = _RESULT.fullmatch(headers.get("result", "")), history.position.result
    if played is None or stated is None or stated[1].casefold() != "rules":
        return
    scores, written = scores_header(played.scores), headers.get("scores", "")
    if _seats_in(stated[2]) != tuple(played.winners):
        was, now = f"winners={stated[2]}", f"winners={_spelled_seats(played.winners)}"
    elif scores and written and written.replace(",", " ").split() != scores.split():
        was, now = f"the scores {written:.80}", scores
    else:
        return
    raise BadRecord(
        plain(f"the replay has diverged: the record has {was}, but its moves now end in {now}. ")
        + "The game's rules have changed, or else the record has"
    )


def _is_adjudicated(headers: Mapping[str, str]) -> bool:
    return headers.get("result", "").casefold().startswith(ADJUDICATION)


def _seats_in(text: str) -> tuple[int, ...]:
    return tuple(sorted({int(seat) for seat in re.findall("[0-9]+", text)}))


def _spelled_seats(seats: Iterable[int]) -> str:
    return ",".join(map(str, seats)) or "none"


def _stated_result(header: str, seats: int) -> Result | None:
    """An ending that moves can't show. One in free words is kept, but decides nothing."""
    stated = _RESULT.fullmatch(header)
    if stated is None or stated[1].casefold() == "rules":
        return None
    winners = _seats_in(stated[2])
    if winners and winners[-1] >= seats:
        raise BadRecord(f"the result header names seat {winners[-1]}, but there are {seats} seats")
    return Result(winners, stated[3] or stated[1])
