"""The syntax of Portable Game Notation, which othello's archives borrow from chess.

The well-kept reader, python-chess, is under the GPL, which would bind whoever builds on kaboard.
"""

import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from kaboard.api import KaboardError

_TOKEN = re.compile(
    r"""
      (?P<comment> \{ [^}]* \} | (?: ; | (?<![^\r\n]) % ) [^\r\n]* )
    | \[ \s* (?P<name> \w{1,80} ) \s*
      ["“”] (?P<value> (?> \\\\ | \\"(?!\]\s) | [^\r\n] ){0,500}? ) ["“”] \s* \]
    | (?P<stray> \{ [^}]* | \[ [^\]\r\n]* \]? )
    | (?P<result>
        (?: 1 \s?[-–—:]\s? 0 | 0 \s?[-–—:]\s? 1 | (?:1/2|½) (?: \s?[-–—:]\s? (?:1/2|½) )? | \* )
        (?! \w )
      )
    | (?P<number> [1-9][0-9]*+ (?: \s?[.…]+ | (?=\s) ) | [.…]+ )
    | (?P<glyph> \$ [0-9]+ )
    | (?P<bracket> [()] )
    | (?P<word> [^\s{}()\[\];$*,]+ (?: \( [QRBN] \) [+\#]? )? )
    """,
    re.VERBOSE,
)
_FIRST_NUMBER = re.compile(r"1\s?\.")
_NOT_A_MOVE = re.compile(r"[\W_]+|T?N|D")
"""Signs such as `+-` and `∞`, and the marks for a novelty and a diagram."""
_RESULT_IN_NUMBERS = re.compile(r'\[Result\s*"([0-9]+)-([0-9]+)"', re.IGNORECASE)
_OTHELLO_OPENING = re.compile(r'"\]\s*1\s?\.\s*(?:f5|e6)\b', re.IGNORECASE)
_NULL_MOVES = ("--", "Z0", "0000", "@@@@")


class PgnGame(NamedTuple):
    tags: dict[str, str]
    """By lower-case name. Values that stand for "unknown" are left out."""
    moves: list[str]
    """The main line."""
    result: str
    """`1-0`, `0-1`, `1/2-1/2`, or whatever else the game states."""
    as_written: dict[str, str]
    """Every tag, by its name as the file spells it."""


def split(text: str) -> Iterator[str]:
    """A game starts at a tag or at move 1, and ends at its result or at the next game's tags."""
    start, depth, has_moves = None, 0, False
    names: set[str] = set()
    for token in _TOKEN.finditer(text):
        name = (token["name"] or "").casefold()
        if name and (start is None or has_moves or (name == "event" and name in names)):
            if start is not None and names:
                yield text[start : token.start()]
            start, depth, has_moves, names = token.start(), 0, False, set()
        elif start is None and _FIRST_NUMBER.fullmatch(token[0]):
            start, depth, has_moves, names = token.start(), 0, False, set()
        if name:
            names.add(name)
        has_moves = has_moves or token.lastgroup == "word"
        depth += (token[0] == "(") - (token[0] == ")")
        if token["result"] and depth <= 0 and start is not None:
            yield text[start : token.end()]
            start = None
    if start is not None:
        yield text[start:]


def read(text: str) -> PgnGame:
    tags: dict[str, str] = {}
    as_written: dict[str, str] = {}
    moves: list[str] = []
    depth, closing = 0, ""
    for token in _TOKEN.finditer(text):
        _check(token, depth)
        depth += (token[0] == "(") - (token[0] == ")")
        if name := token["name"]:
            value = as_written[name] = re.sub(r'\\([\\"])', r"\1", token["value"]).strip()
            if value.strip(" ?.-*"):
                tags[name.casefold()] = value
        elif token["result"] and not depth:
            closing = _plain_result(token[0])
        elif token["word"] and not depth and not _NOT_A_MOVE.fullmatch(token[0]):
            moves.append(token[0])
    if depth:
        raise KaboardError("a variation is opened with ( and never closed")
    stated = _plain_result(tags.pop("result", ""))
    if stated and closing and stated != closing:
        raise KaboardError(f"the Result tag says {stated:.20}, but the moves end with {closing}")
    if moves[-1:] == [stated]:  # such as 0-0 for a double forfeit, which looks like castling
        moves.pop()
    return PgnGame(tags, moves, stated or closing, as_written)


def write_tags(tags: Mapping[str, str], separator: str = " ") -> str:
    escaped = {name: re.sub(r'([\\"])', r"\\\1", value) for name, value in tags.items()}
    return separator.join(f'[{name} "{value}"]' for name, value in escaped.items())


def write(
    tags: Mapping[str, str], moves: Sequence[str], first_ply: int, comment: str, result: str
) -> str:
    """`first_ply` is 0 where White makes move 1, and 1 where Black does."""
    words = [
        f"{ply // 2 + 1}{'...' if ply % 2 else '.'} {move}"
        if ply % 2 == 0 or ply == first_ply
        else move
        for ply, move in enumerate(moves, start=first_ply)
    ]
    if comment:
        # A comment has no escapes, and a line that starts with % is skipped.
        words.append(f"{{{re.sub('[{}%]', '', comment)}}}")
    head, body = write_tags(tags, "\n"), " ".join([*words, result])
    return f"{head}\n\n{textwrap.fill(body, 79, break_on_hyphens=False)}\n"


def is_othello(text: str) -> bool:
    """Whether the first result counts discs, as `34-30` does, or the first move isn't chess."""
    if result := _RESULT_IN_NUMBERS.search(text):
        return len(result[1] + result[2]) > 2
    return bool(_OTHELLO_OPENING.search(text)) and "[fen " not in text.casefold()


def _check(token: re.Match[str], depth: int) -> None:
    if token["stray"] and token[0].startswith("{"):
        raise KaboardError("a comment is opened with { and never closed")
    if token["stray"] and not depth and not token[0].startswith("[%"):
        raise KaboardError(f'a tag is written [Name "value"], not {token[0]:.40}')
    if token[0] == ")" and not depth:
        raise KaboardError("a ) closes no variation")
    if token[0] in _NULL_MOVES and not depth:
        raise KaboardError(f"it has a null move, {token[0]}, and here a player must move")


def _plain_result(text: str) -> str:
    if text.startswith(("1/2", "½")):
        return "1/2-1/2"
    return re.sub(r"\s?[-–—:]\s?", "-", text).strip("*")
