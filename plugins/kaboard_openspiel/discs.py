"""What the games that are played with two colours of disc have in common."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar, cast

from kaboard.api import Cell, Choice, Encoding, Grid, Item, Options, Role, Scene, View, Viewpoint
from kaboard_openspiel.bridge import EMPTY, ROLES, SpielGame, SpielPosition

DISCS = "xo"
PASS = "pass"

_DISC = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40">'
    '<circle cx="20" cy="20" r="19" fill="{}" stroke="{}" stroke-width="1.5"/></svg>'
)


def disc_picture(fill: str, rim: str) -> str:
    return _DISC.format(fill, rim)


BLACK_AND_WHITE = {"black": disc_picture("#1c1c22", "#777"), "white": disc_picture("#fff", "#555")}


class DiscPosition(SpielPosition):
    colours: ClassVar[tuple[str, str]] = ("black", "white")
    """By seat. Each is also the name of a picture."""
    ground: ClassVar[Role]

    @abstractmethod
    def advice(self) -> str:
        """What to type for a move."""

    @abstractmethod
    def headings(self) -> tuple[Sequence[str], Sequence[str]]:
        """The columns from the left, and the rows from the top."""

    def cell_name(self, column: str, row: str) -> str:
        return column + row

    def squares(self) -> dict[str, str]:
        """What is on each cell, in reading order."""
        columns, rows = self.headings()
        names = (self.cell_name(column, row) for row in rows for column in columns)
        return dict(zip(names, "".join(self.board), strict=True))

    def changes_since(self, before: "DiscPosition") -> list[list[str]]:
        """The disc that was added, then those that were turned or taken."""
        old = before.squares()
        changed = [name for name, disc in self.squares().items() if disc != old[name]]
        added = [name for name in changed if old[name] == EMPTY]
        return [wave for wave in (added, [name for name in changed if name not in added]) if wave]

    def choices(self) -> Iterator[Choice]:
        return (Choice(move, taps=[move]) for move in self.legal())

    def empty_cell(self, name: str) -> Cell:
        return Cell(name, label="empty", ground=self.ground)

    def legend(self, names: Sequence[str]) -> list[Item]:
        sides = zip(DISCS, names, self.colours, ROLES, strict=True)
        return [Item(disc, f"{name} ({hue})", role, [hue]) for disc, name, hue, role in sides]

    def scene(self, viewpoint: Viewpoint) -> Scene:
        latest = viewpoint.recent[-1:]
        waves = self.changes_since(cast(DiscPosition, latest[0].before)) if latest else []
        cells = (self._cell(name, disc, waves) for name, disc in self.squares().items())
        columns, rows = self.headings()
        my_turn = self.to_move is not None and viewpoint.seat == self.to_move
        return Scene(
            grid=Grid(columns, rows, [[next(cells) for _ in columns] for _ in rows]),
            choices=list(self.choices()) if my_turn else [],
            seats=list(DISCS),
            legend=self.legend(viewpoint.names),
            waves=waves,
            advice=self.advice() if my_turn else "",
        )

    def _cell(self, name: str, disc: str, waves: list[list[str]]) -> Cell:
        if disc == EMPTY:
            return self.empty_cell(name)
        seat = DISCS.index(disc)
        return Cell(
            name,
            text=disc,
            label=self.colours[seat],
            role=ROLES[seat],
            ground=self.ground,
            picture=self.colours[seat],
            highlight="last" if [name] in waves[:1] else "changed" if _in(name, waves) else "",
        )


class DiscGame(SpielGame):
    position_class: type[DiscPosition]

    def encoding(self, options: Options) -> Encoding:
        """Two planes: the seat's own discs, then the other's."""
        start = self.position_class.first(options)
        moves = map(start.spell, range(start.state.num_distinct_actions()))
        return Encoding(tuple(moves), (2, len(start.board), len(start.board[0])), _observe)


def _in(name: str, waves: list[list[str]]) -> bool:
    return any(name in wave for wave in waves)


def _observe(view: View, seat: int) -> list[float]:
    board = "".join(view["board"])
    return [float(disc == wanted) for wanted in (DISCS[seat], DISCS[1 - seat]) for disc in board]
