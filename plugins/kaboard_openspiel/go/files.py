"""Games of go as SGF, whose syntax sgfmill reads and writes."""

import functools
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise, takewhile
from string import ascii_lowercase
from typing import Any

from kaboard.api import FileFormat, KaboardError, Result, Transcript
from kaboard_openspiel.bridge import library
from kaboard_openspiel.discs import PASS
from kaboard_openspiel.go.board import COLOURS, COLUMNS, each_point, without
from kaboard_openspiel.go.rules import SIZES, GoRules
from kaboard_openspiel.go.start import first_seat, first_stones, handicap_points, write_stones

_SIDES = "BW"
_START = re.compile(r"\(\s*(?:;\s*(?:[A-Za-z]{1,64}\s*\[|;)|[A-Z]{2}\[)")
_VALUE = r"\[(?:[^\\\]]++|\\.)*+\]?"
_BRACKET = re.compile(rf"{_VALUE}|[()]", re.DOTALL)
_VALUE_OR_STRAY = re.compile(rf"({_VALUE})|[^\sA-Za-z;()\[]+", re.DOTALL)
_CHARSET = re.compile(rb"(?<![A-Z])CA\s*\[\s*([\w-]{1,40})\s*\]")
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc-kr": "cp949"}
"""Programs that name these character sets also use the additions to them."""

_HEADERS = {"EV": "event", "PC": "site", "RO": "round"}
"""These become headers of a record. Properties that have no place there share its header `sgf`."""
_SET_UP = ("AE", "AB", "AW")
_PLACED = {*_HEADERS, *_SET_UP, *_SIDES, "PL", "FF", "CA", "AP", "SZ", "PB", "PW", "DT"}
_RULES = ("RU", "KM", "HA", "RE")
"""These are kept even where they stand in a later node than the first."""
_KOMIS_IN_STONES = {"2.75": "5.5", "3.25": "6.5", "3.75": "7.5"}
"""Chinese records count stones, which are worth two points."""

_WIN = re.compile(r"([BW])\s*\+\s*(?:([0-9]+(?:[.,][0-9]+)?)$|([RTF]))?", re.IGNORECASE)
_COLOURS_IN_WORDS = (re.compile("black|[黑黒흑]", re.I), re.compile("white|[白백]", re.I))
_WINS_IN_WORDS = re.compile(r"\b(?:wins|won)\b|\+|[胜勝승]", re.IGNORECASE)
_WAYS = {
    "R": ("resign", "{loser} resigned."),
    "T": ("time", "{loser} ran out of time."),
    "F": ("abandoned", "{loser} forfeited."),
}
_DRAWS = ("0", "draw", "jigo", "和", "和棋", "持碁")
_NO_RESULTS = ("", "?", "void", "unknown")

Node = dict[str, list[bytes]]
Turn = tuple[int, str]
"""A seat and its move."""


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
        nodes = _main_line(text)
        facts = {name: _text(values[0]) for node in nodes[::-1] for name, values in node.items()}
        size = _size(facts)
        start, turns = _start_and_turns(nodes, size, facts)
        moves = _with_passes(turns)
        written_komi = facts.get("KM", "")
        options = {"size": size, "komi": _komi(written_komi), **start}
        if (PASS, PASS) in pairwise(moves):
            options["scoring"] = "none"  # the players counted by their own rules, if at all
        stated = facts.get("RE", "")
        result, reason = _result(stated)
        warnings = []
        if options["komi"] != _number(written_komi):
            warnings.append(f"The komi {written_komi} is taken to mean {options['komi']} points.")
        if len(moves) > len(turns):
            warnings.append(
                "Where one side moves twice running, the other is taken to have passed."
            )
        if result is None and stated.casefold() not in _NO_RESULTS:
            warnings.append(f"The result {stated:.40} wasn't understood, so nobody is the winner.")
        if start.get("handicap") and "AB" not in facts and "B" not in _first_move(nodes):
            warnings.append("The file places no handicap stones, so they are on the star points.")
        kept = {"GM": [b"1"]} | {name: [_escaped(facts[name])] for name in _RULES if name in facts}
        kept |= {name: values for name, values in nodes[0].items() if name not in _PLACED}
        return Transcript(
            moves=moves,
            options=options,
            lenient={"repeats": "allowed"},
            players=(facts.get("PB", ""), facts.get("PW", "")),
            result=result,
            reason=reason,
            date=facts.get("DT", ""),
            notes={header: facts.get(name, "") for name, header in _HEADERS.items()}
            | {"sgf": _one_line(kept)},
            warnings=warnings,
        )

    def write(self, transcript: Transcript) -> str:
        options, size = transcript.options, transcript.options["size"]
        end = functools.reduce(GoRules.play, transcript.moves, GoRules.after(options, []))
        nodes = [_root(transcript, end)]
        turns = [move for move in transcript.moves if move == PASS or move in end.grid.points]
        nodes += [
            {_SIDES[turn % 2]: [_letters(move, size)]}
            for turn, move in enumerate(turns, start=first_seat(options))
        ]
        if end.result and end.marking:
            living = without(end.stones, end.dead)
            for side, area, own in zip(_SIDES, end.grid.areas(living), living, strict=True):
                nodes[-1] |= _point_list(f"T{side}", area ^ own, end)
        tree = _grammar().Coarse_game_tree()
        tree.sequence = nodes
        return str(_grammar().serialise_game_tree(tree).decode())


def _grammar() -> Any:
    return library("sgfmill.sgf_grammar")


def _text(value: bytes) -> str:
    return str(_grammar().simpletext_value(value).decode(errors="replace").strip())


def _escaped(text: str) -> bytes:
    return bytes(_grammar().escape_text(text.encode()))


def _one_line(node: Node) -> str:
    return " ".join(
        name + "".join(f"[{_escaped(_text(value)).decode()}]" for value in values)
        for name, values in node.items()
    )


def _main_line(text: str) -> list[Node]:
    """Some programs leave out the first semicolon, and mail puts rules between the nodes."""
    text = _VALUE_OR_STRAY.sub(_value_or_nothing, re.sub(r"^\(\s*;?", "(;", text))
    try:
        return list(_grammar().main_sequence_iter(_grammar().parse_sgf_game(text.encode())))
    except ValueError as error:
        raise KaboardError(f"it is cut short or damaged: {error}") from None


def _value_or_nothing(found: re.Match[str]) -> str:
    if not found[1] and found[0].strip("-=_*~"):
        place = found.string[max(0, found.start() - 10) : found.end()]
        raise KaboardError(f"it has {found[0]:.20} outside any property, in {place!r:.40}")
    return found[1] or ""


def _size(facts: dict[str, str]) -> int:
    if facts.get("GM", "1") not in ("", "1"):
        raise KaboardError(f"it is not go, but SGF's game number {facts['GM']:.10}")
    width, _, height = (facts.get("SZ") or "19").partition(":")
    if height not in ("", width) or width not in map(str, SIZES):
        sizes = f"the sizes are {SIZES[0]}x{SIZES[0]} to {SIZES[-1]}x{SIZES[-1]}"
        raise KaboardError(f"its board is {width:.10}x{height or width:.10}, and {sizes}")
    return int(width)


def _komi(stated: str) -> str:
    """In points. Some servers write hundredths, and some count stones."""
    komi = _number(stated)
    with suppress(ValueError):
        komi = f"{float(komi) / 100:g}" if abs(float(komi)) > 200 else komi
    return _KOMIS_IN_STONES.get(komi, komi)


def _number(text: str) -> str:
    """In its shortest spelling, or unchanged if it is no number."""
    with suppress(ValueError):
        return f"{float(text.replace(',', '.') or 0):g}"
    return text


def _start_and_turns(
    nodes: Sequence[Node], size: int, facts: dict[str, str]
) -> tuple[dict[str, Any], list[Turn]]:
    """The options that set up the board, and the moves that follow."""
    (black, white), turns = _stones_and_turns(nodes, size)
    handicap = int(stated[0]) if (stated := re.match("[0-9]{1,3}", facts.get("HA", ""))) else 0
    if handicap > 1 and not black:
        # Some servers write the handicap stones as moves, and some leave them out.
        placed = [move for _, move in takewhile(lambda turn: turn[0] == 0, turns[:handicap])]
        if len(placed) == handicap and PASS not in placed:
            black, turns = placed, turns[handicap:]
        elif not placed and not (black := _star_points(size, handicap)):
            raise KaboardError(f"it has a handicap of {handicap} stones, but doesn't place them")
    first = turns[0][0] if turns else int(facts.get("PL", "W" * (handicap > 1)).upper() == "W")
    options: dict[str, Any] = {"stones": write_stones((black, white))}
    if black and not white and {*black} == {*_star_points(size, handicap)}:
        options = {"handicap": handicap}
    if first != first_seat(options):
        options["first"] = COLOURS[first]
    return options, turns


def _with_passes(turns: Sequence[Turn]) -> list[str]:
    """Printed games leave out a pass, as when one side fills the last ko."""
    moves = [move for _, move in turns[:1]]
    for (earlier, _), (seat, move) in pairwise(turns):
        moves += [PASS, move] if seat == earlier else [move]
    return moves


def _stones_and_turns(nodes: Sequence[Node], size: int) -> tuple[list[list[str]], list[Turn]]:
    """The stones that are set up, by seat, and then the moves."""
    stones: dict[str, int] = {}
    turns: list[Turn] = []
    for node in nodes:
        for name in filter(node.__contains__, _SET_UP):
            if turns:
                raise KaboardError(f"it adds or removes stones after move {len(turns)}")
            points = [point for value in {*node[name]} for point in _rectangle(value, size)]
            stones |= dict.fromkeys(points, _SIDES.find(name[1]))  # AE gives -1, for nobody
        for seat, side in enumerate(_SIDES):
            if side in node:
                turns.append((seat, _move(node[side][0], size, f"move {len(turns) + 1}")))
    return [[point for point in stones if stones[point] == seat] for seat in (0, 1)], turns


def _first_move(nodes: Sequence[Node]) -> Node:
    return next((node for node in nodes if node.keys() & {*_SIDES}), {})


def _star_points(size: int, handicap: int) -> list[str]:
    """None where custom has no place for so many."""
    with suppress(KaboardError):
        return handicap_points(size, handicap) if handicap < 10 else []
    return []


def _rectangle(value: bytes, size: int) -> list[str]:
    """One point, or all those from one corner to another, as in `aa:cb`."""
    corners = [_move(corner, size, "a set-up stone") for corner in value.split(b":", 1)]
    if PASS in corners:
        return []
    columns = sorted(COLUMNS.index(corner[0]) for corner in corners)
    rows = sorted(int(corner[1:]) for corner in corners)
    across = COLUMNS[columns[0] : columns[-1] + 1]
    return [f"{column}{row}" for column in across for row in range(rows[0], rows[-1] + 1)]


def _move(value: bytes, size: int, what: str) -> str:
    """SGF counts columns and rows in letters, from the top left."""
    letters = _text(value).lower()
    if letters in ("", "tt"):
        return PASS
    if len(letters) != 2 or not {*letters} <= {*ascii_lowercase[:size]}:
        raise KaboardError(f"{what}, [{letters:.10}], is off the board")
    column, row = map(ascii_lowercase.index, letters)
    return f"{COLUMNS[column]}{size - row}"


def _letters(move: str, size: int) -> bytes:
    if move == PASS:
        return b""
    column, row = COLUMNS.index(move[0]), size - int(move[1:])
    return (ascii_lowercase[column] + ascii_lowercase[row]).encode()


def _result(stated: str) -> tuple[Result | None, str]:
    """The result that the property `RE` states, and its reason."""
    if stated.casefold() in _DRAWS:
        return Result((), "The game was drawn."), "stated"
    quoted = f"The result is given as {stated}."
    if win := _WIN.match(stated):
        seat = _SIDES.index(win[1].upper())
        if win[3]:
            reason, told = _WAYS[win[3].upper()]
            return Result((seat,), told.format(loser=COLOURS[1 - seat].title())), reason
        points = "1 point" if win[2] == "1" else f"{win[2]} points"
        counted = f"{COLOURS[seat].title()} is ahead by {points}."
        return Result((seat,), counted if win[2] else quoted), "stated"
    named = tuple(seat for seat, colour in enumerate(_COLOURS_IN_WORDS) if colour.search(stated))
    if len(named) == 1 and _WINS_IN_WORDS.search(stated):
        return Result(named, quoted), "stated"
    return None, ""


def _root(transcript: Transcript, end: GoRules) -> Node:
    """A game that came from a file keeps that file's rules, komi and result, or their absence."""
    options = transcript.options
    facts = {
        "FF": "4",
        "GM": "1",
        "CA": "UTF-8",
        "SZ": str(options["size"]),
        "DT": transcript.date,
        "HA": str(options["handicap"] or ""),
        **dict(zip(("PB", "PW"), transcript.players, strict=True)),
        **{name: transcript.notes.get(header, "") for name, header in _HEADERS.items()},
    }
    kept = _kept_properties(transcript.notes.get("sgf", ""))
    komi, stated = (_text(kept.get(name, [b""])[0]) for name in ("KM", "RE"))
    if not kept:
        facts["RU"] = "Chinese"
    if not kept or _komi(komi) != options["komi"]:
        facts["KM"] = options["komi"]
    if not kept or _winners(_result(stated)[0]) != _winners(transcript.result):
        facts["RE"] = _result_mark(transcript, end)
        kept.pop("RE", None)
    root = kept | {name: [_escaped(value)] for name, value in facts.items() if value}
    for side, stones in zip(_SIDES, first_stones(options), strict=True):
        root |= _point_list(f"A{side}", stones, end)
    if options["first"] in COLOURS:
        root["PL"] = [_SIDES[first_seat(options)].encode()]
    return root


def _kept_properties(header: str) -> Node:
    """A record can be edited, and its header `sgf` must not overrule its options or moves."""
    node = _main_line(f"(;{header})")[0]
    return {name: values for name, values in node.items() if name not in _PLACED}


def _winners(result: Result | None) -> tuple[int, ...] | None:
    return None if result is None else result.winners


def _point_list(name: str, points: int, position: GoRules) -> Node:
    grid = position.grid
    values = [_letters(grid.names[point], grid.size) for point in each_point(points)]
    return {name: values} if values else {}


def _result_mark(transcript: Transcript, end: GoRules) -> str:
    if transcript.result is None:
        return ""
    if not transcript.result.winners:
        return "0"
    winner = _SIDES[transcript.result.winners[0]]
    if end.result:
        black, white = end.count(end.dead)
        return f"{winner}+{abs(black - white):g}"
    ways = {reason: letter for letter, (reason, _) in _WAYS.items()}
    return f"{winner}+{ways.get(transcript.reason, '')}"
