"""Games of go as SGF, whose syntax sgfmill reads and writes."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from string import ascii_lowercase
from typing import Any

from kaboard.api import FileFormat, IllegalMove, KaboardError, Options, Result, Transcript
from kaboard_openspiel.discs import PASS
from kaboard_openspiel.extra import library
from kaboard_openspiel.go.board import COLUMNS, each_point, without
from kaboard_openspiel.go.rules import COLOURS, KOMIS, MOVES_PER_POINT, RESUME, SIZES, GoRules

_SIDES = "BW"
_START = re.compile(r"\(\s*;\s*(?:[A-Za-z]{1,64}\s*\[|;)")
_BRACKET = re.compile(r"\[(?:[^\\\]]++|\\.)*+\]?|[()]", re.DOTALL)
_CHARSET = re.compile(rb"(?<![A-Z])CA\s*\[\s*([\w-]{1,40})\s*\]")
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc-kr": "cp949"}
"""Programs that name these character sets also use the additions to them."""
_WIN = re.compile(r"([BW])\s*\+\s*(?:([0-9]+(?:[.,][0-9]+)?)|([RTF]))?", re.IGNORECASE)
_WAYS = {
    "R": ("resign", "{loser} resigned."),
    "T": ("time", "{loser} ran out of time."),
    "F": ("abandoned", "{loser} forfeited."),
}
_DRAWS = ("0", "draw", "jigo")
_KEPT = {"EV": "event", "PC": "site", "RO": "round"}
_KOMIS_IN_STONES = {"2.75": "5.5", "3.25": "6.5", "3.75": "7.5"}
"""Chinese records count stones, which are worth two points."""

Node = dict[str, list[bytes]]


class GoFiles(FileFormat):
    name = "sgf"

    def recognises(self, text: str) -> bool:
        return bool(_START.search(text))

    def encoding(self, data: bytes) -> str | None:
        if (named := _CHARSET.search(data)) is None:
            return None
        charset = named[1].decode().casefold()
        return _SUPERSETS.get(charset, charset)

    def split(self, text: str) -> Iterator[str]:
        end = 0
        while start := _START.search(text, end):
            depth, end = 0, len(text)
            for token in _BRACKET.finditer(text, start.start()):
                depth += (token[0] == "(") - (token[0] == ")")
                if not depth:
                    end = token.end()
                    break
            yield text[start.start() : end]

    def read(self, text: str) -> Transcript:
        try:
            nodes = list(_grammar().main_sequence_iter(_grammar().parse_sgf_game(text.encode())))
        except ValueError as error:
            raise KaboardError(f"it is cut short or damaged: {error}") from None
        facts = {name: _text(values[0]) for node in nodes[::-1] for name, values in node.items()}
        options = _options(facts)
        result, reason = _result(facts.get("RE", ""))
        moves = list(_moves(nodes, options["size"]))
        if not _ends_as_stated(options, moves, facts.get("RE", "")):
            moves = _without_endings(moves)
        if RESUME in moves or len(moves) > MOVES_PER_POINT["alive"] * options["size"] ** 2:
            options["scoring"] = "agreed"
        return Transcript(
            moves=moves,
            options=options,
            players=(facts.get("PB", ""), facts.get("PW", "")),
            result=result,
            reason=reason,
            date=facts.get("DT", ""),
            notes={note: facts[name] for name, note in _KEPT.items() if facts.get(name)},
        )

    def write(self, transcript: Transcript) -> str:
        size, end = transcript.options["size"], _played(transcript.options, transcript.moves)
        facts = {
            "FF": "4",
            "GM": "1",
            "CA": "UTF-8",
            "RU": "Chinese",
            "SZ": str(size),
            "KM": transcript.options["komi"],
            "DT": transcript.date,
            **dict(zip(("PB", "PW"), transcript.players, strict=True)),
            **{name: transcript.notes.get(note, "") for name, note in _KEPT.items()},
            "RE": _result_mark(transcript, end),
        }
        nodes = [{name: [_grammar().escape_text(v.encode())] for name, v in facts.items() if v}]
        turns = [move for move in transcript.moves if move == PASS or move in end.grid.points]
        nodes += [{_SIDES[turn % 2]: [_letters(move, size)]} for turn, move in enumerate(turns)]
        if end.result and end.marking:
            living = without(end.stones, end.dead)
            for side, area, own in zip(_SIDES, end.grid.areas(living), living, strict=True):
                if points := [_letters(end.grid.names[p], size) for p in each_point(area ^ own)]:
                    nodes[-1][f"T{side}"] = points
        tree = _grammar().Coarse_game_tree()
        tree.sequence = nodes
        return str(_grammar().serialise_game_tree(tree).decode())


def _grammar() -> Any:
    return library("sgfmill.sgf_grammar")


def _text(value: bytes) -> str:
    return str(_grammar().simpletext_value(value).decode(errors="replace").strip())


def _options(facts: dict[str, str]) -> dict[str, Any]:
    if facts.get("GM", "1") not in ("", "1"):
        raise KaboardError(f"it is not go, but SGF's game number {facts['GM']:.10}")
    if not re.fullmatch("0*1?", facts.get("HA", "")):
        raise KaboardError(f"it has a handicap of {facts['HA']:.10} stones, which can't be played")
    if facts.keys() & {"AB", "AW", "AE"}:
        raise KaboardError("it has handicap or set-up stones, and a game starts on an empty board")
    width, _, height = (facts.get("SZ") or "19").partition(":")
    if height not in ("", width) or width not in map(str, SIZES):
        sizes = f"the sizes are {SIZES[0]}x{SIZES[0]} to {SIZES[-1]}x{SIZES[-1]}"
        raise KaboardError(f"its board is {width:.10}x{height or width:.10}, and {sizes}")
    komi = (facts.get("KM") or "0").replace(",", ".")
    with suppress(ValueError):
        # Some servers write hundredths.
        komi = f"{float(komi) / (100 if float(komi) > 200 else 1):g}"
    komi = _KOMIS_IN_STONES.get(komi, komi)
    if komi not in KOMIS:
        raise KaboardError(f"its komi is {komi:.10}, and komi goes in halves from 0 to {KOMIS[-1]}")
    return {"size": int(width), "komi": komi}


def _moves(nodes: Sequence[Node], size: int) -> Iterator[str]:
    names = {
        _letters(f"{c}{row + 1}", size): f"{c}{row + 1}"
        for c in COLUMNS[:size]
        for row in range(size)
    }
    names |= {b"": PASS, b"tt": PASS}
    turns = ((side, node[side][0]) for node in nodes for side in _SIDES if side in node)
    for turn, (side, value) in enumerate(turns):
        if side != _SIDES[turn % 2]:
            raise KaboardError(f"move {turn + 1} is {COLOURS[side == 'W'].title()}'s, out of turn")
        if (name := names.get(value.strip().lower())) is None:
            raise KaboardError(f"move {turn + 1}, {side}[{_text(value):.10}], is off the board")
        yield name


def _letters(move: str, size: int) -> bytes:
    """SGF counts columns and rows in letters, from the top left."""
    if move == PASS:
        return b""
    return (
        ascii_lowercase[COLUMNS.index(move[0])] + ascii_lowercase[size - int(move[1:])]
    ).encode()


def _played(options: Options, moves: Sequence[str]) -> GoRules:
    position = GoRules(options)
    for move in moves:
        position = position.play(move)
    return position


def _ends_as_stated(options: Options, moves: Sequence[str], stated: str) -> bool:
    """Whether the moves play as they stand, and any count that they end in is the file's."""
    try:
        end = _played(options, moves)
    except IllegalMove:
        return False
    return end.result is None or stated in ("", _count_mark(end))


def _without_endings(moves: Sequence[str]) -> list[str]:
    """Drops the closing passes, whose count is not the file's, and plays on after any others."""
    runs = [(move, len(list(run))) for move, run in groupby(moves)]
    if runs and runs[-1][0] == PASS:
        runs.pop()
    kept: list[str] = []
    for move, length in runs:
        stops = move == PASS and length > 1
        kept += [PASS, PASS, RESUME, *[PASS] * (length % 2)] if stops else [move] * length
    return kept


def _result(stated: str) -> tuple[Result | None, str]:
    if stated.casefold() in _DRAWS:
        return Result((), "The game was drawn."), "stated"
    if (win := _WIN.match(stated)) is None:
        return None, ""
    seat = _SIDES.index(win[1].upper())
    counted = f"{{winner}} is ahead by {win[2]} points." if win[2] else "{winner} is the winner."
    reason, told = _WAYS.get((win[3] or "").upper(), ("stated", counted))
    return Result(
        (seat,), told.format(winner=COLOURS[seat].title(), loser=COLOURS[1 - seat].title())
    ), reason


def _count_mark(end: GoRules) -> str:
    if end.result is None or not end.result.winners:
        return "0"
    black, white = end.count(end.dead)
    return f"{_SIDES[white > black]}+{abs(black - white):g}"


def _result_mark(transcript: Transcript, end: GoRules) -> str:
    if transcript.result is None:
        return ""
    if end.result or not transcript.result.winners:
        return _count_mark(end)
    ways = {reason: letter for letter, (reason, _) in _WAYS.items()}
    return f"{_SIDES[transcript.result.winners[0]]}+{ways.get(transcript.reason, '')}"
