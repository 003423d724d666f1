"""Nine Men's Morris: points joined by lines, on a grid where most cells are absent."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Self

from kaboard import api

RULES = """Make lines of three to take the other player's men, until only two are left.

Take turns to put your nine men on empty points, such as d2. After that, slide a man along a line
to the next point, as in d2-d3. Three of yours on a line are a mill: take an enemy man by naming
its point. One in a mill is safe, unless they all are. You lose with two men or with no move.
Fifty slides with nobody taken are a draw."""

MEN = "xo"
ROWS = "a1 d1 g1,b2 d2 f2,c3 d3 e3,a4 b4 c4,e4 f4 g4,c5 d5 e5,b6 d6 f6,a7 d7 g7"
COLUMNS = "a1 a4 a7,b2 b4 b6,c3 c4 c5,d1 d2 d3,d5 d6 d7,e3 e4 e5,f2 f4 f6,g1 g4 g7"
MILLS = [mill.split() for mill in f"{ROWS},{COLUMNS}".split(",")]
POINTS = ROWS.replace(",", " ").split()
LINES = [line for a, b, c in MILLS for line in ((a, b), (b, c))]
SLIDES = [*LINES, *(line[::-1] for line in LINES)]


@dataclass(frozen=True)
class Board(api.Position):
    men: str = "." * len(POINTS)
    turn: int = 0
    placed: int = 0
    taking: bool = False  # whether the mover has just closed a mill
    slides: int = 0  # since a man was taken

    def points_of(self, man: str) -> list[str]:
        return [point for point, there in zip(POINTS, self.men, strict=True) if there == man]

    def in_hand(self, seat: int) -> int:
        return (18 + seat - self.placed) // 2

    def in_mills(self, man: str) -> set[str]:
        held = set(self.points_of(man))
        return {point for mill in MILLS if held.issuperset(mill) for point in mill}

    def legal(self) -> list[str]:
        own, empty, enemy = self.points_of(MEN[self.turn]), self.points_of("."), MEN[1 - self.turn]
        if self.taking:
            theirs, safe = self.points_of(enemy), self.in_mills(enemy)
            return [point for point in theirs if point not in safe] or theirs
        if len(own) + self.in_hand(self.turn) < 3 or self.slides == 50:
            return []
        if self.in_hand(self.turn):
            return empty
        return [f"{start}-{end}" for start, end in SLIDES if start in own and end in empty]

    @property
    def to_move(self) -> int | None:
        return self.turn if self.legal() else None

    @property
    def result(self) -> api.Result | None:
        if self.legal():
            return None
        if self.slides == 50:
            return api.Result((), "Nobody was taken in fifty slides.")
        return api.Result((1 - self.turn,), f"{MEN[self.turn]} can't play on.")

    @property
    def task(self) -> str:
        if self.taking:
            return "take an enemy man that is in no mill"
        return "put a man on an empty point" if self.placed < 18 else "slide a man, as in d2-d3"

    def play(self, move: str) -> Self:
        if move not in self.legal():
            raise api.IllegalMove(f"you must {self.task}")
        start, _, end = move.rpartition("-")
        changes = {start: ".", end: "." if self.taking else MEN[self.turn]}
        men = "".join(map(changes.get, POINTS, self.men))
        if self.taking:
            return type(self)(men, 1 - self.turn, self.placed)
        after = type(self)(
            men, self.turn, self.placed + (not start), True, self.slides + bool(start)
        )
        if end in after.in_mills(MEN[self.turn]):
            return after
        return replace(after, turn=1 - self.turn, taking=False)

    def evaluate(self, seat: int) -> float:
        own, other = (self.men.count(MEN[s]) + self.in_hand(s) - 2 for s in (seat, 1 - seat))
        return own**2 / (own**2 + other**2)

    def view(self, seat: int | None) -> api.View:
        return dict(vars(self))

    @classmethod
    def from_view(cls, view: api.View, seat: int | None, rng: Random) -> Self:
        return cls(**view)

    def describe_move(self, move: str, seat: int | None, names: Sequence[str]) -> str:
        name, (start, _, end) = names[self.turn], move.rpartition("-")
        if self.taking:
            return f"{name} took {names[1 - self.turn]}'s man on {end}."
        deed = f"slid a man from {start} to {end}" if start else f"put a man on {end}"
        return f"{name} {deed}{', and made a mill!' if self.play(move).taking else '.'}"

    def describe_result(self, names: Sequence[str]) -> str | None:
        if self.slides == 50:
            return None
        is_outnumbered = self.men.count(MEN[self.turn]) + self.in_hand(self.turn) < 3
        return f"{names[self.turn]} {'has only two men left' if is_outnumbered else 'cannot move'}."

    def scene(self, viewpoint: api.Viewpoint) -> api.Scene:
        last = [step.move[-2:] for step in viewpoint.recent]
        cells = [[self.cell(column + row, last) for column in "abcdefg"] for row in "1234567"]
        hands = [
            api.Item(viewpoint.names[seat], str(self.in_hand(seat)), api.seat_role(seat))
            for seat in (0, 1)
        ]
        moves = self.legal() if viewpoint.seat == self.turn else []
        return api.Scene(
            api.Grid(list("abcdefg"), list("1234567"), cells, shape="points", lines=LINES),
            panels=[api.Panel("Men in hand", hands)],
            choices=[api.Choice(move, taps=move.split("-")) for move in moves],
            seats=list(MEN),
            advice=f"Now {self.task}.",
            sounds=["capture"] if len(last) > 1 else [],
        )

    def cell(self, name: str, last: list[str]) -> api.Cell:
        if name not in POINTS:
            return api.ABSENT
        man = self.men[POINTS.index(name)].strip(".")
        role = api.seat_role(MEN.index(man)) if man else "plain"
        return api.Cell(name, man, role=role, highlight="last" if name in last else "")


class Morris(api.Game):
    name, title, rules = "morris", "Nine Men's Morris", RULES

    def setup(self, options: api.Options) -> Board:
        return Board()


@api.hookimpl
def kaboard_games() -> list[api.Game]:
    return [Morris()]
