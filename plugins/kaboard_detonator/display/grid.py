"""The board as a grid of large cells, and the legend of its symbols."""

from collections.abc import Iterator, Sequence
from typing import Final, Literal, NamedTuple

from kaboard.api import Cell, Grid, Item, Mark, Role
from kaboard_detonator import board
from kaboard_detonator.blast import hit_by
from kaboard_detonator.state import State

SEAT_SYMBOLS = "1234"
SEAT_ROLES: tuple[Role, ...] = ("seat0", "seat1", "seat2", "seat3")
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
    board.BEDROCK: _Look("===", "shade", "bedrock"),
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


def _card_item(kind: str, meaning: str) -> Item:
    caption, role, picture = _LOOKS[kind]
    return Item(caption, meaning, role, (picture,))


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
    Item("!!", "a blast would hit", "danger"),
)


def draw_grid(state: State, names: Sequence[str], trail: int, blasted: int) -> Grid:
    danger = hit_by(state.bombs)
    cells = []
    for square, card in enumerate(state.cards):
        look = _LOOKS[card]
        cells.append(
            Cell(
                board.NAMES[square],
                look.caption,
                board.KIND_NAMES[card],
                ground=look.ground,
                picture=look.picture,
                marks=tuple(_marks(state, square, names)),
                highlight=_highlight(1 << square, danger, blasted, trail),
            )
        )
    rows = [cells[start : start + board.SIDE] for start in board.SQUARES[:: board.SIDE]]
    return Grid(tuple(board.COLUMNS), tuple(board.ROWS), rows, large=True)


def _highlight(
    card: int, danger: int, blasted: int, trail: int
) -> Literal["danger", "changed", "last", ""]:
    if card & danger:
        return "danger"
    if card & blasted:
        return "changed"
    return "last" if card & trail else ""


def _marks(state: State, square: int, names: Sequence[str]) -> Iterator[Mark]:
    for seat, player in enumerate(state.players):
        if player.alive and player.at == square:
            yield Mark(SEAT_SYMBOLS[seat], names[seat], "c", SEAT_ROLES[seat])
    for mark, laid in zip(_BOMB_MARKS, state.bombs, strict=True):
        if laid >> square & 1:
            yield mark
    if state.coins >> square & 1:
        yield Mark(COIN, "coin", "ne", "prize", "coin")
    if state.spikes >> square & 1:
        yield Mark(SPIKE, "spike", "sw", "plain", "spike")
