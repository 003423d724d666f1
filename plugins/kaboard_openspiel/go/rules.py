"""The rules of go.

OpenSpiel's go can neither refuse a repeating move nor go on after two passes, and its states are
large, so these are our own. A test holds them to OpenSpiel's with
`scoring=alive` and `repeats=draw`.
"""

import functools
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from kaboard.api import IllegalMove, Options, Result
from kaboard_openspiel.classic import ClassicPosition, Trail, backwards
from kaboard_openspiel.discs import PASS
from kaboard_openspiel.go.board import COLOURS, Board, Stones, board_of, each_point, first, without
from kaboard_openspiel.go.start import compensation, first_seat, first_stones

SIZES = range(5, 20)
AGREE, RESUME, DEAD, ALIVE = "agree", "resume", "dead:", "alive:"
MOVES_PER_POINT = {"alive": 2, "agreed": 4, "none": 4}
"""By the `scoring` option, how long a game may last."""


class Past(NamedTuple):
    """One of the boards of a game."""

    stones: Stones
    most: int
    """The most stones that it or an earlier board held. A fuller board can't be a repeat."""


class Marking(NamedTuple):
    """After two passes, the players take turns to mark dead stones."""

    seat: int
    dead: int = 0
    offered: int | None = None
    """The dead stones that the other player last agreed to."""


@dataclass(frozen=True, slots=True, eq=False)
class GoRules(ClassicPosition):
    options: Options
    boards: Trail[Past] = field(repr=False)
    trail: Trail[int] | None = field(default=None, repr=False)
    turns: int = 0
    """Stones and passes so far, plus one if White started. So it is odd on White's turn."""
    passes: int = 0
    """How many of those, at the end, were passes."""
    disputed: bool = False
    """Whether play was resumed, and no stone has been placed since."""
    marking: Marking | None = None
    result: Result | None = None

    @classmethod
    def after(cls, options: Options, actions: list[int]) -> Self:
        stones, moves = first_stones(options), every_move(options["size"])
        boards = Trail(Past(stones, _number_of(stones)), None)
        position = cls(options, boards, turns=first_seat(options))
        for action in actions:
            position = position.play(moves[action])
        return position

    @property
    def grid(self) -> Board:
        return board_of(self.options["size"])

    @property
    def stones(self) -> Stones:
        return self.boards.latest.stones

    @property
    def dead(self) -> int:
        return self.marking.dead if self.marking else 0

    @property
    def marks_after_passes(self) -> bool:
        """Whether two passes would lead to marking dead stones, and not end the game."""
        return self.options.get("scoring") == "agreed" and not self.disputed

    @property
    def actions(self) -> list[int]:
        return list(backwards(self.trail))[::-1]

    @property
    def board(self) -> list[str]:
        return self.grid.rows(self.stones)

    @property
    def identity(self) -> Hashable:
        repeats = self._repeating_points()
        ko = [point for point, stones in repeats.items() if self._retakes_ko(stones)]
        stage = self.turns, self.passes, self.disputed, self.marking, self.result
        return self.stones, stage, frozenset(repeats), *ko

    @property
    def to_move(self) -> int | None:
        if self.result:
            return None
        return self.marking.seat if self.marking else self.turns % 2

    def legal(self) -> list[str]:
        if self.result:
            return []
        if self.marking:
            return [AGREE, *map(self.mark_of, self.grid.groups(self.stones)), RESUME]
        barred = self._suicides()
        for point, stones in self._repeating_points().items():
            barred |= point if self._repeats == "refused" or self._retakes_ko(stones) else 0
        playable = self.grid.empty(self.stones) & ~barred
        return [*(name for name, point in self.grid.points.items() if point & playable), PASS]

    def play(self, move: str) -> Self:
        if self.result:
            raise IllegalMove("the game is over")
        # A string with no number is refused below.
        trail = Trail(_numbers(self.grid.size).get(move, -1), self.trail)
        if self.marking:
            return self._mark(move, self.marking, trail)
        return self._pass(trail) if move == PASS else self._place(move, trail)

    def read_move(self, words: Sequence[str]) -> tuple[str, int]:
        word = words[0].casefold()
        if not self.marking:
            return (word if word in _numbers(self.grid.size) else words[0]), 1
        taken = 2 if len(words) > 1 and f"{word.rstrip(':')}:" in (DEAD, ALIVE) else 1
        text = f"{word.rstrip(':')}:{words[1].casefold()}" if taken == 2 else word
        kind, _, name = text.rpartition(":")
        point = self.grid.points.get(name, 0)
        if point and not point & self.grid.empty(self.stones):
            move = self.mark_of(self.grid.group(self.stones, point))
            if not kind or move.startswith(f"{kind}:"):
                return move, taken
        return text, taken

    def mark_of(self, group: int) -> str:
        """The move that marks a live group dead, or a dead one alive."""
        return (ALIVE if group & self.dead else DEAD) + self.grid.names[first(group)]

    def count(self, dead: int) -> tuple[float, float]:
        """Each seat's points, with these stones taken off."""
        black, white = self.grid.areas(without(self.stones, dead))
        return black.bit_count(), white.bit_count() + compensation(self.options)

    def verdict(self, dead: int) -> Result:
        black, white = self.count(dead)
        if black == white:
            return Result((), f"Each side has {black:g} points.")
        leader, lead = int(white > black), abs(black - white)
        points = "1 point" if lead == 1 else f"{lead:g} points"
        return Result((leader,), f"{COLOURS[leader].capitalize()} is ahead by {points}.")

    def is_drawn_by_repeating(self) -> bool:
        return self._repeats == "draw" and self._came_before(self.stones, self.boards.earlier)

    def _place(self, move: str, trail: Trail[int]) -> Self:
        grid = self.grid
        if (point := grid.points.get(move)) is None:
            last = grid.names[max(grid.names)]
            raise IllegalMove(f"a move is pass, or a point from a1 to {last} with no column i")
        if not point & grid.empty(self.stones):
            raise IllegalMove(f"{move} is taken")
        if (stones := grid.place(self.stones, self.turns % 2, point)) is None:
            raise IllegalMove(f"a stone on {move} would be captured at once")
        result = None
        if self._came_before(stones, self.boards):
            if self._retakes_ko(stones):
                raise IllegalMove(f"a stone on {move} would retake a ko")
            if self._repeats == "refused":
                raise IllegalMove(f"a stone on {move} would repeat an earlier board")
            if self._repeats == "draw":
                result = Result((), "An earlier board came up again.")
        boards = Trail(Past(stones, max(_number_of(stones), self.boards.latest.most)), self.boards)
        return type(self)(self.options, boards, trail, self.turns + 1, result=result)._settled()

    def _pass(self, trail: Trail[int]) -> Self:
        return replace(self, trail=trail, turns=self.turns + 1, passes=self.passes + 1)._settled()

    def _settled(self) -> Self:
        """Ends the game or starts the marking, if the last stone or pass calls for that."""
        scoring = self.options.get("scoring", "alive")
        longest = MOVES_PER_POINT[scoring] * len(self.grid.points)
        if self.result or ((self.passes < 2 or scoring == "none") and self.turns < longest):
            return self
        if self.marks_after_passes and self.turns < longest:
            return replace(self, marking=Marking(self.turns % 2))
        return replace(self, result=self.verdict(0))

    def _mark(self, move: str, marking: Marking, trail: Trail[int]) -> Self:
        if move == RESUME:
            return replace(self, trail=trail, passes=0, disputed=True, marking=None)
        if move == AGREE and marking.dead == marking.offered:
            return replace(self, trail=trail, result=self.verdict(marking.dead))
        if move == AGREE:
            offer = Marking(1 - marking.seat, marking.dead, offered=marking.dead)
            return replace(self, trail=trail, marking=offer)
        point = self.grid.points.get(move.rpartition(":")[2], 0)
        if not point or point & self.grid.empty(self.stones):
            raise IllegalMove(f"name a stone to mark it dead or alive, or else {AGREE} or {RESUME}")
        group = self.grid.group(self.stones, point)
        if move != self.mark_of(group):
            now, other = ("dead", "alive") if group & marking.dead else ("alive", "dead")
            raise IllegalMove(f"that group counts as {now}; {self.mark_of(group)} makes it {other}")
        return replace(self, trail=trail, marking=marking._replace(dead=marking.dead ^ group))

    @property
    def _repeats(self) -> str:
        return str(self.options.get("repeats", "draw"))

    def _retakes_ko(self, stones: Stones) -> bool:
        earlier = self.boards.earlier
        return not self.passes and earlier is not None and earlier.latest.stones == stones

    @staticmethod
    def _came_before(stones: Stones, boards: Trail[Past] | None) -> bool:
        number = _number_of(stones)
        for past in backwards(boards):
            if past.most < number or past.stones == stones:
                return past.stones == stones
        return False

    def _suicides(self) -> int:
        grid, empty = self.grid, self.grid.empty(self.stones)
        walled_in = each_point(empty & ~grid.beside(empty))
        return sum(
            point for point in walled_in if not grid.place(self.stones, self.turns % 2, point)
        )

    def _repeating_points(self) -> dict[int, Stones]:
        """Each move that would bring back an earlier board, with that board."""
        seat, now = self.turns % 2, self.stones
        found, own, empty = {}, now[seat], self.grid.empty(now)
        for stones, most in backwards(self.boards):
            if most <= own.bit_count():
                break
            point = stones[seat] ^ own
            if (
                point.bit_count() == 1
                and point & empty
                and self.grid.place(now, seat, point) == stones
            ):
                found[point] = stones
        return found


@functools.cache
def every_move(size: int) -> tuple[str, ...]:
    """By action number. OpenSpiel's numbers end with the pass."""
    names = board_of(size).points
    marks = (kind + name for kind in (DEAD, ALIVE) for name in names)
    return (*names, PASS, AGREE, RESUME, *marks)


@functools.cache
def _numbers(size: int) -> dict[str, int]:
    return {move: action for action, move in enumerate(every_move(size))}


def _number_of(stones: Stones) -> int:
    return (stones[0] | stones[1]).bit_count()
