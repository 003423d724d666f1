"""Hex: a board of hexagons with coloured sides. It gives the computer no help at all."""

from dataclasses import dataclass
from functools import cache
from random import Random
from types import MappingProxyType
from typing import Self

from kaboard import api

RULES = """Join your two sides of the board with an unbroken chain of your stones.

Take turns to put a stone on an empty cell. The first player, x, joins the top to the bottom, and
o joins left to right. Somebody always wins. A move is a cell, such as c4."""

LETTERS = "abcdefghijklm"
STONES = "xo"
GOALS = ("top to bottom", "left to right")


@cache
def cell_names(size: int) -> list[str]:
    return [f"{letter}{row + 1}" for row in range(size) for letter in LETTERS[:size]]


@cache
def neighbours(size: int) -> list[list[int]]:
    steps = ((-1, 0), (1, 0), (0, -1), (0, 1), (1, -1), (-1, 1))
    return [
        [(y + dy) * size + x + dx for dx, dy in steps if 0 <= x + dx < size and 0 <= y + dy < size]
        for y in range(size)
        for x in range(size)
    ]


def winning_chain(stones: str, size: int, cell: int) -> tuple[int, ...]:
    """The stones that are linked to one cell, if they join their two sides."""
    chain, around = [cell], neighbours(size)
    for link in chain:
        chain += [n for n in around[link] if stones[n] == stones[cell] and n not in chain]
    lines = {link // size if stones[cell] == "x" else link % size for link in chain}
    return tuple(chain) if len(lines) == size else ()


@dataclass(frozen=True)
class Board(api.Position):
    size: int
    stones: str  # row by row, with a dot for an empty cell
    turn: int = 0
    chain: tuple[int, ...] = ()  # the winning one

    @property
    def to_move(self) -> int | None:
        return None if self.chain else self.turn

    @property
    def result(self) -> api.Result | None:
        winner = 1 - self.turn
        return api.Result((winner,), f"A chain joins {GOALS[winner]}.") if self.chain else None

    def legal(self) -> list[str]:
        cells = zip(cell_names(self.size), self.stones, strict=True)
        return [] if self.chain else [name for name, stone in cells if stone == "."]

    def play(self, move: str) -> Self:
        names = cell_names(self.size)
        if self.chain or move not in names:
            raise api.IllegalMove(f"a move is an empty cell from a1 to {names[-1]}")
        cell = names.index(move)
        if self.stones[cell] != ".":
            raise api.IllegalMove(f"{move} is taken")
        stones = self.stones[:cell] + STONES[self.turn] + self.stones[cell + 1 :]
        return type(self)(self.size, stones, 1 - self.turn, winning_chain(stones, self.size, cell))

    def view(self, seat: int | None) -> api.View:
        return vars(self) | {"chain": list(self.chain)}

    @classmethod
    def from_view(cls, view: api.View, seat: int | None, rng: Random) -> Self:
        return cls(view["size"], view["stones"], view["turn"], tuple(view["chain"]))

    def scene(self, viewpoint: api.Viewpoint) -> api.Scene:
        size, last = self.size, [step.move for step in viewpoint.recent]
        grid = api.Grid(
            columns=list(LETTERS[:size]),
            rows=[str(row + 1) for row in range(size)],
            cells=[[self.cell(y * size + x, last) for x in range(size)] for y in range(size)],
            shape="hexagons",
            sides=("seat0", "seat1", "seat0", "seat1"),
        )
        goals = [api.Item(viewpoint.names[s], GOALS[s], api.seat_role(s)) for s in (0, 1)]
        moves = self.legal() if viewpoint.seat == self.to_move else []
        return api.Scene(
            grid,
            panels=[api.Panel("", goals)],
            choices=[api.Choice(move, taps=[move]) for move in moves],
            seats=list(STONES),
            advice="Type a cell, such as c4.",
        )

    def cell(self, number: int, last: list[str]) -> api.Cell:
        name, stone = cell_names(self.size)[number], self.stones[number]
        if stone == ".":
            return api.Cell(name)
        role = api.seat_role(STONES.index(stone))
        if number in self.chain:
            return api.Cell(name, stone, role=role, highlight="winning")
        return api.Cell(name, stone, role=role, highlight="last" if name in last else "")


class Hex(api.Game):
    name, title, rules = "hex", "Hex", RULES
    options = (api.Option("size", 9, range(4, 14), "cells along each side"),)
    presets = MappingProxyType({"quick": {"size": 6}, "tournament": {"size": 11}})

    def setup(self, options: api.Options) -> Board:
        return Board(options["size"], "." * options["size"] ** 2)


@api.hookimpl
def kaboard_games() -> list[api.Game]:
    return [Hex()]
