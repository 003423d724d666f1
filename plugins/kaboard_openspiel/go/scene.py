"""How a game of go looks, and what is said of its moves."""

import functools
from collections.abc import Iterator, Sequence
from types import MappingProxyType
from typing import cast

from kaboard.api import Cell, Choice, Item, Panel, Scene, Viewpoint
from kaboard_openspiel.classic import ROLES
from kaboard_openspiel.discs import (
    BLACK_AND_WHITE,
    DISCS,
    PASS,
    STAR,
    Layout,
    Waves,
    disc_faces,
    picture,
)
from kaboard_openspiel.go.board import COLOURS, COLUMNS, each_point, without
from kaboard_openspiel.go.rules import AGREE, RESUME, GoRules
from kaboard_openspiel.go.start import compensation

_DEAD_STONES, _TERRITORY = "XO", "bw"
_FACES = disc_faces(COLOURS)
_FACES |= {
    STAR: Cell("", STAR, "empty", picture="star"),
    "X": Cell("", "X", "black, dead", "seat0", picture="black-dead", highlight="faded"),
    "O": Cell("", "O", "white, dead", "seat1", picture="white-dead", highlight="faded"),
    "b": Cell("", "b", "black's territory", picture="black-territory"),
    "w": Cell("", "w", "white's territory", picture="white-territory"),
}

_SQUARE = '<path d="M12 12h16v16H12z" fill="{}" stroke="#777"/>'
_CROSS = '<path d="M11 11l18 18M29 11L11 29" stroke="#e02020" stroke-width="5"/>'
PICTURES = MappingProxyType(
    {colour: picture(stone) for colour, stone in BLACK_AND_WHITE.items()}
    | {f"{colour}-dead": picture(stone + _CROSS) for colour, stone in BLACK_AND_WHITE.items()}
    | {"star": picture('<circle cx="20" cy="20" r="5" fill="#333" stroke="#bbb"/>')}
    | {"black-territory": picture(_SQUARE.format("#1c1c22"))}
    | {"white-territory": picture(_SQUARE.format("#fff"))}
)


@functools.cache
def layout_of(size: int) -> Layout:
    edge, middle = 3 if size >= 13 else 2, size // 2
    lines = [edge, size - 1 - edge, *([middle] if size >= 15 and size % 2 else [])]
    stars = [(column, row) for column in lines for row in lines] + [(middle, middle)] * (size % 2)
    names = frozenset(f"{COLUMNS[column]}{row + 1}" for column, row in stars)
    return Layout(
        COLUMNS[:size], tuple(map(str, range(size, 0, -1))), "rough", _FACES, names, "points"
    )


def describe(position: GoRules, viewpoint: Viewpoint) -> Scene:
    layout, board = layout_of(position.grid.size), position.board
    waves: Waves = []
    for before, _ in viewpoint.recent[-1:]:
        waves = layout.waves(cast(GoRules, before).board, board)
    legend, panels = layout.legend(viewpoint.names), []
    if position.marking or (position.result and not position.is_drawn_by_repeating()):
        letters = dict(_counted_points(position))
        board = layout.redrawn(board, letters)
        legend += layout.key("".join(sorted(set(letters.values()))))
        panels = [_count(position, viewpoint.names)]
    my_turn = position.to_move is not None and viewpoint.seat == position.to_move
    choices = _marking_choices if position.marking else _playing_choices
    return Scene(
        grid=layout.grid(board, waves),
        panels=panels,
        choices=list(choices(position)) if my_turn else [],
        seats=list(DISCS),
        legend=legend,
        waves=waves,
        sounds=("capture",) if len(waves) > 1 else (),
        warning=_warning(position, my_turn),
        advice=_advice(position) if my_turn else "",
    )


def sentence(position: GoRules, move: str, player: str) -> str | None:
    """What is said of a move that places no stone."""
    if move == PASS:
        return f"{player} passed."
    if position.marking is None:
        return None
    if move == RESUME:
        return f"{player} chose to play on."
    if move == AGREE:
        accepts = position.marking.dead == position.marking.offered
        return f"{player} {'accepted' if accepts else 'proposed'} this count."
    kind, _, name = move.partition(":")
    return f"{player} marked the group at {name} {kind}."


def _counted_points(position: GoRules) -> Iterator[tuple[str, str]]:
    grid, stones = position.grid, position.stones
    for seat, area in enumerate(grid.areas(without(stones, position.dead))):
        for point in each_point(area & grid.empty(stones)):
            yield grid.names[point], _TERRITORY[seat]
        for point in each_point(stones[seat] & position.dead):
            yield grid.names[point], _DEAD_STONES[seat]


def _count(position: GoRules, names: Sequence[str]) -> Panel:
    black, white = position.count(position.dead)
    komi = compensation(position.options)
    values = f"{black:g}", f"{white - komi:g} {'-' if komi < 0 else '+'} {abs(komi):g} = {white:g}"
    return Panel("Count", list(map(Item, names, values, ROLES)))


def _warning(position: GoRules, my_turn: bool) -> str:
    if position.result:
        return ""
    if position.marking:
        task = "Mark the dead stones and agree, or play on." if my_turn else "Both passed."
        return f"{task} As marked: {position.verdict(position.dead).text}"
    return "If both pass now, every stone counts as alive." if position.disputed else ""


def _advice(position: GoRules) -> str:
    if position.marking:
        return f"Type a stone's point to mark it dead or alive, then {AGREE}. Or {RESUME}."
    return "Type a point, such as d4, or pass."


def _playing_choices(position: GoRules) -> Iterator[Choice]:
    yield from map(_stone_choice, position.legal()[:-1])
    question = ""
    if position.play(PASS).result:
        question = "End the game, and count every stone on the board as alive?"
    elif position.disputed:
        question = "Pass, and let your opponent end the game with every stone counted as alive?"
    yield Choice(PASS, taps=("Pass",), confirm=question and _with_count(question, position))


@functools.cache
def _stone_choice(name: str) -> Choice:
    return Choice(name, taps=(name,))


def _marking_choices(position: GoRules) -> Iterator[Choice]:
    for group in position.grid.groups(position.stones):
        move = position.mark_of(group)
        yield from (Choice(move, (position.grid.names[point],)) for point in each_point(group))
    loses = position.verdict(position.dead).winners != (position.to_move,)
    question = _with_count("Agree to this count?", position) if loses else ""
    yield Choice(AGREE, taps=("Agree",), confirm=question)
    yield Choice(RESUME, taps=("Play on",))


def _with_count(question: str, position: GoRules) -> str:
    return f"{position.verdict(position.dead).text} {question}"
