"""Dots and Boxes: moves on edges, scores, and an `evaluate` that guides the computer."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from types import MappingProxyType
from typing import Self

from kaboard import api

RULES = """Draw lines between the dots, and close more boxes than anyone else.

Take turns to draw one side of a box. Whoever draws its fourth side scores the box, and must draw
again. A move is the place of a line by column and row, such as b1."""

LETTERS = "abcdefghijklm"
SIGNS = "xo*#"


def name_at(x: int, y: int) -> str:
    return f"{LETTERS[x]}{y + 1}"


@cache
def sides_of_boxes(size: int) -> dict[str, frozenset[str]]:
    """Dots, lines and boxes all have a place in one grid, with the boxes at odd numbers."""
    odd, steps = range(1, 2 * size, 2), ((0, -1), (-1, 0), (1, 0), (0, 1))
    return {
        name_at(x, y): frozenset(name_at(x + dx, y + dy) for dx, dy in steps)
        for y in odd
        for x in odd
    }


@cache
def boxes_beside_lines(size: int) -> dict[str, list[str]]:
    boxes = sides_of_boxes(size)
    lines = sorted(frozenset().union(*boxes.values()))
    return {line: [box for box, sides in boxes.items() if line in sides] for line in lines}


@dataclass(frozen=True)
class Paper(api.Position):
    size: int
    boxes: tuple[tuple[str, ...], ...]  # by the seat that closed them
    drawn: frozenset[str] = frozenset()
    turn: int = 0

    @property
    def to_move(self) -> int | None:
        return None if len(self.drawn) == len(boxes_beside_lines(self.size)) else self.turn

    @property
    def result(self) -> api.Result | None:
        if self.to_move is not None:
            return None
        scores = tuple(map(len, self.boxes))
        best = tuple(seat for seat, score in enumerate(scores) if score == max(scores))
        winners = () if len(best) == len(scores) else best
        return api.Result(winners, "All the boxes are closed.", scores=scores)

    def legal(self) -> list[str]:
        return [line for line in boxes_beside_lines(self.size) if line not in self.drawn]

    def play(self, move: str) -> Self:
        beside = boxes_beside_lines(self.size).get(move)
        if beside is None or move in self.drawn:
            raise api.IllegalMove("pick a gap between two dots, such as b1 or a2")
        drawn, boxes = self.drawn | {move}, list(self.boxes)
        closed = tuple(box for box in beside if sides_of_boxes(self.size)[box] <= drawn)
        boxes[self.turn] += closed
        turn = self.turn if closed else (self.turn + 1) % len(boxes)
        return type(self)(self.size, tuple(boxes), drawn, turn)

    def evaluate(self, seat: int) -> float:
        """The lead in boxes, once the seat to move has taken all that are there for the taking."""
        scores, drawn = [len(boxes) for boxes in self.boxes], set(self.drawn)
        unclosed = [sides for sides in sides_of_boxes(self.size).values() if not sides <= drawn]
        while ripe := next((sides for sides in unclosed if len(sides - drawn) <= 1), None):
            unclosed.remove(ripe)
            drawn |= ripe
            scores[self.turn] += 1
        lead = scores.pop(seat) - max(scores)
        return 1 / (1 + math.exp(-lead / self.size))

    def view(self, seat: int | None) -> api.View:
        return vars(self) | {"boxes": list(map(list, self.boxes)), "drawn": sorted(self.drawn)}

    @classmethod
    def from_view(cls, view: api.View, seat: int | None, rng: Random) -> Self:
        boxes = tuple(map(tuple, view["boxes"]))
        return cls(view["size"], boxes, frozenset(view["drawn"]), view["turn"])

    def describe_move(self, move: str, seat: int | None, names: Sequence[str]) -> str:
        closed = len(self.play(move).boxes[self.turn]) - len(self.boxes[self.turn])
        deed = ("drew", "closed a box with", "closed two boxes with")[closed]
        return f"{names[self.turn]} {deed} {move}."

    def scene(self, viewpoint: api.Viewpoint) -> api.Scene:
        span, last = range(2 * self.size + 1), [step.move for step in viewpoint.recent[-1:]]
        cells = [[self.cell(name_at(x, y), last) for x in span] for y in span]
        rows = [str(y + 1) for y in span]
        scores = [
            api.Item(name, str(len(self.boxes[seat])), api.seat_role(seat))
            for seat, name in enumerate(viewpoint.names)
        ]
        moves = self.legal() if viewpoint.seat == self.to_move else []
        return api.Scene(
            api.Grid(list(LETTERS[: len(span)]), rows, cells, shape="edges"),
            panels=[api.Panel("Boxes", scores)],
            choices=[api.Choice(move, taps=[move]) for move in moves],
            seats=list(SIGNS[: len(self.boxes)]),
            advice="Type a gap between two dots, such as b1.",
        )

    def cell(self, name: str, last: list[str]) -> api.Cell:
        for seat, boxes in enumerate(self.boxes):
            if name in boxes:
                role = api.seat_role(seat)
                return api.Cell(name, SIGNS[seat], role=role, ground=role)
        if name in self.drawn:
            return api.Cell(name, "-", "line", highlight="last" if name in last else "")
        return api.Cell(name)


class Boxes(api.Game):
    name, title, rules = "boxes", "Dots and Boxes", RULES
    options = (
        api.Option("size", 4, range(2, 7), "boxes along each side"),
        api.Option("players", 2, range(2, 5)),
    )
    presets = MappingProxyType({"quick": {"size": 3}, "tournament": {"size": 5}})

    def teams(self, options: api.Options) -> list[list[int]]:
        return [[seat] for seat in range(options["players"])]

    def setup(self, options: api.Options) -> Paper:
        return Paper(options["size"], ((),) * options["players"])


@api.hookimpl
def kaboard_games() -> list[api.Game]:
    return [Boxes()]
