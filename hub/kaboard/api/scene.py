"""A picture of a position, as data. A game describes it; the terminal and the page draw it.

The classes are msgspec's Structs, which are built and packed in C: a scene is made for every move.
"""

import dataclasses
from collections.abc import Sequence
from typing import Final, Literal, cast

from msgspec import Struct

Role = Literal[
    "plain", "shade", "rough", "solid", "prize", "supply", "danger",
    "seat0", "seat1", "seat2", "seat3", "seat4", "seat5", "seat6", "seat7",
]  # fmt: skip
"""What a colour stands for. Each client picks the colours, and must be clear without them."""

Spot = Literal["c", "n", "ne", "e", "se", "s", "sw", "w", "nw"]
Highlight = Literal["", "last", "changed", "danger", "winning", "faded"]
Shape = Literal["squares", "hexagons", "points", "edges"]
Sound = Literal["piece", "capture", "card", "dice", "coin", "explosion", "blast"]


def seat_role(seat: int) -> Role:
    """The colour of a seat. After eight seats they come round again."""
    return cast(Role, f"seat{seat % 8}")


class Mark(Struct, frozen=True):
    """Something small that lies on a cell of a large grid."""

    text: str
    """One character. Marks at the same spot stand side by side."""
    label: str
    """The same in words, for a screen reader."""
    spot: Spot = "c"
    role: Role = "plain"
    picture: str = ""
    """A name from `Game.pictures`, shown in place of the text where pictures can be."""


class Cell(Struct, frozen=True, cache_hash=True):
    name: str
    """Unique in the grid, such as `d4`."""
    text: str = ""
    """One character, or in a large grid a caption of up to four."""
    label: str = ""
    """The same in words, for a screen reader."""
    role: Role = "plain"
    """The colour of the text. With a seat's role, the page draws the text on a playing piece."""
    ground: Literal[Role, "absent"] = "plain"
    """The colour of the cell itself."""
    picture: str = ""
    marks: Sequence[Mark] = ()
    highlight: Highlight = ""


ABSENT: Final = Cell("", ground="absent")
"""Stands in a grid wherever the board has no cell."""


class Grid(Struct, frozen=True):
    columns: Sequence[str]
    """Headings, from the left."""
    rows: Sequence[str]
    """Headings, from the top."""
    cells: Sequence[Sequence[Cell]]
    """Row by row."""
    large: bool = False
    """Whether the cells need room for marks. Up to 5x5 large cells fit a terminal."""
    shape: Shape = "squares"
    """With `hexagons`, each row starts half a cell to the right of the row above. With `points`,
    the cells lie on lines. With `edges`, the first row and column, and every second one after
    them, are thin: their cells are the corners and edges of the boxes between."""
    lines: Sequence[Sequence[str]] = ()
    """The names of the two points at the ends of each line, which runs across, down or at 45
    degrees. With none, a grid of points has a line along each row and column."""
    sides: Sequence[Role] = ()
    """The colours of the board's top, right, bottom and left sides."""


class Item(Struct, frozen=True):
    label: str
    value: str
    role: Role = "plain"
    pictures: Sequence[str] = ()
    """Shown beside the value where pictures can be: dice, or a hand of cards."""
    counts: Sequence[int] = ()
    """How many there are of each picture. Where pictures can be, these replace the value."""
    highlight: Highlight = ""
    """In a legend, the highlight that this item explains. In a panel, `changed` makes the
    pictures tumble, as dice do that have just been rolled."""
    gauge: Sequence[int] = ()
    """Two numbers, what is left and what there was at first, to draw as a fuse that burns down."""


class Panel(Struct, frozen=True):
    title: str
    items: Sequence[Item]


class Card(Struct, frozen=True):
    name: str = ""
    """What is typed or tapped for it, such as `qs`: unique in the scene. Empty if face down."""
    text: str = ""
    """Up to four characters for its face, such as `Q♠`, where the name won't do."""
    label: str = ""
    """The same in words, for a screen reader."""
    role: Role = "plain"
    picture: str = ""
    caption: str = ""
    """Shown with the card, such as who played it."""


class Hand(Struct, frozen=True):
    """A row of cards, held or on the table."""

    title: str
    cards: Sequence[Card]


class Choice(Struct, frozen=True):
    """One way to pick a legal move. A move may have several."""

    move: str
    taps: Sequence[str] = ()
    """Each is the name of a cell or card, or else a button's label. With none, the move is one.

    One choice's taps must not be the start of another's.
    """
    preview: Sequence[str] = ()
    """The names of the cells that the move would change."""
    confirm: str = ""
    """A question to ask before the move is played."""


class Scene(Struct, frozen=True):
    grid: Grid | None = None
    panels: Sequence[Panel] = ()
    choices: Sequence[Choice] = ()
    """Every legal move, if the scene is for the seat to move."""
    seats: Sequence[str] = ()
    """How each seat appears on the board, such as `x` and `o`."""
    legend: Sequence[Item] = ()
    """What the text on the board means: the label is the symbol and the value its meaning."""
    story: str = ""
    """What just happened. If it is empty, the hub lists the recent moves."""
    waves: Sequence[Sequence[str]] = ()
    """The names of the cells that just changed, grouped in the order to animate them."""
    warning: str = ""
    advice: str = ""
    """One short line on what to type for a move."""
    hands: Sequence[Hand] = ()
    entry: str = ""
    """A label, such as `Your bid`, for one field that replaces the buttons that are numbers."""
    buttons: Sequence[Item] = ()
    """Pictures for buttons: an item's label is the button's."""
    shortcuts: Sequence[str] = ()
    """Further cells to tap. Each name is played as if typed, through `Position.shortcut`."""
    sounds: Sequence[Sound] = ()
    """What the last move sounded like, in order. With none, it is a `piece`, or else a `card`.

    An `explosion` grows with the cells in `waves`. A `blast` also shakes the board.
    """
    seat_roles: Sequence[Role] = ()
    """Each seat's colour, where that isn't `seat_role(seat)`, as when partners share one."""


# Type checkers take a Struct for a dataclass, and a game may amend the scene that it inherits with
# `dataclasses.replace`. This makes that work, and `fields` and `asdict` too.
for _kind in (Mark, Cell, Grid, Item, Panel, Card, Hand, Choice, Scene):
    _fields = _kind.__annotations__.items()
    _twin = dataclasses.make_dataclass("_", _fields, init=False, repr=False, eq=False)
    setattr(_kind, "__dataclass_fields__", vars(_twin)["__dataclass_fields__"])  # noqa: B010
