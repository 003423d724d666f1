"""The board as a grid of large cells, and the legend of its symbols."""

import functools
from collections.abc import Sequence
from typing import Final, Literal, NamedTuple

from kaboard.api import Cell, Grid, Item, Mark, Role
from kaboard_detonator import board
from kaboard_detonator.blast import bombs_of, hit_by
from kaboard_detonator.memory import Explosion
from kaboard_detonator.state import State

SEAT_SYMBOLS = "1234"
SEAT_ROLES: tuple[Role, ...] = ("seat0", "seat1", "seat0", "seat1")
"""Partners share a colour."""
BOMB, SPIKE, COIN = "*", "x", "$"


class _Look(NamedTuple):
    caption: str
    ground: Role
    picture: str = ""


_LOOKS = {
    board.NORMAL: _Look("", "plain"),
    board.ROUGH: _Look("~~~", "rough", "rough"),
    board.COIN: _Look("(c)", "prize", "coin_card"),
    board.BOMB_BOX: _Look("[B]", "supply", "bomb_box"),
    board.SPIKE_BOX: _Look("[S]", "supply", "spike_box"),
    board.BEDROCK: _Look(":::", "shade", "bedrock"),
    board.BOULDER: _Look("###", "solid", "boulder"),
    board.HOLE: _Look("?", "shade"),
}
_BOMB_MARKS: Final = (
    Mark(BOMB, "centre bomb", "c", "danger", "bomb_c"),
    Mark("^", "north bomb", "n", "danger", "bomb_n"),
    Mark(">", "east bomb", "e", "danger", "bomb_e"),
    Mark("v", "south bomb", "s", "danger", "bomb_s"),
    Mark("<", "west bomb", "w", "danger", "bomb_w"),
)


def card_item(kind: str, label: str, meaning: str) -> Item:
    _, role, picture = _LOOKS[kind]
    return Item(label, meaning, role, (picture,))


def _card_item(kind: str, meaning: str) -> Item:
    return card_item(kind, _LOOKS[kind].caption, meaning)


LEGEND = (
    _card_item(board.BOMB_BOX, "bomb box: gives 2"),
    _card_item(board.SPIKE_BOX, "spike box: gives 2"),
    _card_item(board.ROUGH, "costs 2"),
    _card_item(board.BOULDER, "boulder"),
    _card_item(board.BEDROCK, "bedrock"),
    _card_item(board.COIN, "coin card"),
    Item(COIN, "coin", "prize", ("coin",)),
    Item(SPIKE, "spike", "plain", ("spike",)),
    Item(BOMB, "bomb: hits diagonals", "danger", ("bomb_c",)),
    Item("^>v<", "bomb: hits 2 ahead", "danger", ("bomb_e",)),
    Item("!!", "a blast would hit", "danger", highlight="danger"),
)


_BURST = Mark("%", "a bomb went off here", "c", "danger", "burst")
_HIT = Mark("%", "hit by the blast", "c", "danger", "burst")
_BOMB_BESIDE_A_PLAYER = Mark(BOMB, "centre bomb", "se", "danger", "bomb_c")
_COIN_MARK = Mark(COIN, "coin", "ne", "prize", "coin")
_SPIKE_MARK = Mark(SPIKE, "spike", "sw", "plain", "spike")
_LEGEND_AFTER_A_BLAST = (*LEGEND, Item(_BURST.text, "blast", "danger", (_BURST.picture,)))

Highlight = Literal["danger", "changed", "last", ""]


def legend(explosion: Explosion | None) -> Sequence[Item]:
    return _LEGEND_AFTER_A_BLAST if explosion and explosion.state.mined else LEGEND


def draw_grid(
    state: State, names: Sequence[str], trail: int = 0, explosion: Explosion | None = None
) -> Grid:
    """The board as it is. Just after a blast, it still shows where the bombs and victims were."""
    marks = _marks(state, names)
    highlights: dict[int, Highlight] = dict.fromkeys(board.members(trail), "last")
    if explosion:
        highlights |= dict.fromkeys(board.members(hit_by(explosion.state.bombs)), "changed")
        for seat, square, _ in explosion.casualties():
            marks[square] += (_player_mark(seat, f"{names[seat]}, who is out", "shade"),)
        for square in board.members(explosion.state.mined):
            marks[square] += (_BURST,)
    highlights |= dict.fromkeys(board.members(hit_by(state.bombs)), "danger")
    return _grid(state.cards, marks, highlights)


def draw_explosion(explosion: Explosion, names: Sequence[str]) -> Grid:
    """The board as the bombs go off, before anything is cleared away."""
    state = explosion.state
    marks = _marks(state, names)
    for _, square, _ in explosion.casualties():
        marks[square] += (_HIT,) * (_HIT not in marks[square])
    return _grid(state.cards, marks, dict.fromkeys(board.members(hit_by(state.bombs)), "danger"))


def draw_reach(square: int, spot: str) -> Grid:
    """One bomb and what it would hit, on the three-by-three corner of an empty board."""
    state = State((), board.NORMAL * len(board.SQUARES), bombs=bombs_of(square, spot))
    whole = draw_grid(state, ())
    return Grid(whole.columns[:3], whole.rows[:3], [row[:3] for row in whole.cells[:3]], large=True)


def _grid(cards: str, marks: list[tuple[Mark, ...]], highlights: dict[int, Highlight]) -> Grid:
    cells = list(_bare_cells(cards))
    for square, card in enumerate(cards):
        if marks[square] or square in highlights:
            cells[square] = _cell(square, card, marks[square], highlights.get(square, ""))
    rows = [cells[start : start + board.SIDE] for start in board.SQUARES[:: board.SIDE]]
    return Grid(tuple(board.COLUMNS), tuple(board.ROWS), rows, large=True)


@functools.lru_cache(maxsize=256)
def _bare_cells(cards: str) -> tuple[Cell, ...]:
    return tuple(_cell(square, card, (), "") for square, card in enumerate(cards))


@functools.lru_cache(maxsize=4096)
def _cell(square: int, card: str, marks: tuple[Mark, ...], highlight: Highlight) -> Cell:
    """A move changes few cells, so most are the very ones that the last scene had."""
    caption, ground, picture = _LOOKS[card]
    return Cell(
        board.NAMES[square],
        caption,
        board.KIND_NAMES[card],
        ground=ground,
        picture=picture,
        marks=marks,
        highlight=highlight,
    )


def _marks(state: State, names: Sequence[str]) -> list[tuple[Mark, ...]]:
    marks: list[tuple[Mark, ...]] = [()] * len(board.SQUARES)
    for seat, player in enumerate(state.players):
        if player.alive:
            marks[player.at] += (_player_mark(seat, names[seat], SEAT_ROLES[seat]),)
    things = (*_BOMB_MARKS, _COIN_MARK, _SPIKE_MARK)
    for mark, squares in zip(things, (*state.bombs, state.coins, state.spikes), strict=True):
        for square in board.members(squares):
            is_under_a_player = mark.spot == "c" and state.occupied >> square & 1
            marks[square] += (_BOMB_BESIDE_A_PLAYER if is_under_a_player else mark,)
    return marks


def _player_mark(seat: int, label: str, role: Role) -> Mark:
    return Mark(SEAT_SYMBOLS[seat], label, "c", role)
