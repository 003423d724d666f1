"""Picks the point that the winner of random games most often takes: "all moves as first".

Each game says something about every point, whereas the general search learns about one. These
games also don't pass early or fill their own eyes, so they show which stones are dead.
"""

from collections import Counter
from collections.abc import Callable
from itertools import takewhile
from random import Random

from kaboard_openspiel.classic import backwards
from kaboard_openspiel.discs import PASS
from kaboard_openspiel.go.board import Board, Stones, each_point, first
from kaboard_openspiel.go.rules import AGREE, RESUME, GoRules, Marking, every_move
from kaboard_openspiel.go.start import compensation

PLAYOUTS = {"easy": 6, "medium": 80, "hard": 100_000}
PLAYOUTS_TO_FIND_THE_DEAD = 60
DEAD_IF_LOST_IN = 0.7
"""This share of the random games."""
LOSSES_TO_GIVE_UP = 6
OFFERS_TO_GIVE_UP = 2


def best_move(position: GoRules, level: str, should_stop: Callable[[], bool], rng: Random) -> str:
    if position.marking:
        return _mark_or_agree(position, position.marking, dead_stones(position, should_stop))
    seat, grid = position.turns % 2, position.grid
    if position.passes:
        dead = dead_stones(position, should_stop) if position.marks_after_passes else 0
        if position.verdict(dead).winners == (seat,):
            return PASS
    points = [grid.points[move] for move in position.legal()[:-1]]
    points = [point for point in points if not _is_eye(grid, position.stones, seat, point)]
    rng.shuffle(points)
    games: Counter[int] = Counter()
    wins: Counter[int] = Counter()
    played, komi = 0, compensation(position.options)
    while points and played < PLAYOUTS[level] and not should_stop():
        areas, taken = _play_out(grid, position.stones, seat, rng)
        games.update(taken)
        if (areas[1].bit_count() + komi > areas[0].bit_count()) == seat:
            wins.update(taken)
        played += 1
    if not points or (position.passes and played >= LOSSES_TO_GIVE_UP and not wins):
        return PASS
    return grid.names[max(points, key=lambda point: (wins[point] + 1) / (games[point] + 3))]


def dead_stones(position: GoRules, should_stop: Callable[[], bool]) -> int:
    """The groups that random games mostly lose. The same board gets the same games each time."""
    grid, stones, rng = position.grid, position.stones, Random(0)
    groups = grid.groups(stones)
    losses: Counter[int] = Counter()
    played = 0
    while played < PLAYOUTS_TO_FIND_THE_DEAD and not should_stop():
        (black, white), _ = _play_out(grid, stones, played % 2, rng)
        lost = stones[0] & white | stones[1] & black
        losses.update(g for g in groups if 2 * (g & lost).bit_count() > g.bit_count())
        played += 1
    return sum(group for group in groups if losses[group] > DEAD_IF_LOST_IN * played)


def _mark_or_agree(position: GoRules, marking: Marking, dead: int) -> str:
    """Goes through the groups once a turn, and stops arguing after its second try."""
    moves = map(every_move(position.grid.size).__getitem__, backwards(position.trail))
    recent = list(takewhile(PASS.__ne__, moves))
    last_marked = position.grid.points.get(recent[0].rpartition(":")[2], 0) if recent else 0
    if recent.count(AGREE) < OFFERS_TO_GIVE_UP:
        for group in position.grid.groups(position.stones):
            if first(group) > last_marked and group & (dead ^ marking.dead):
                return position.mark_of(group)
        return AGREE
    as_marked, as_it_is = position.verdict(marking.dead), position.verdict(dead)
    return AGREE if as_marked.winners in (as_it_is.winners, (marking.seat,)) else RESUME


def _play_out(grid: Board, stones: Stones, seat: int, rng: Random) -> tuple[Stones, list[int]]:
    """The final areas, and the points that the seat took before the other did."""
    first_taker: dict[int, int] = {}
    empty = list(each_point(grid.empty(stones)))
    before, mover, passes = stones, seat, 0
    for _ in range(3 * len(grid.points)):
        placed = _random_stone(grid, stones, before, mover, empty, rng)
        before, passes = stones, 0 if placed else passes + 1
        if placed:
            stones = placed
            first_taker.setdefault(stones[mover] ^ before[mover], mover)
            empty += each_point(stones[1 - mover] ^ before[1 - mover])
        elif passes == 2:
            break
        mover = 1 - mover
    return grid.areas(stones), [point for point, taker in first_taker.items() if taker == seat]


def _random_stone(
    grid: Board, stones: Stones, before: Stones, seat: int, empty: list[int], rng: Random
) -> Stones | None:
    """Plays on one of the empty points, and takes it off the list. `before` would be a ko."""
    for untried in range(len(empty), 0, -1):
        index = rng.randrange(untried)
        point = empty[index]
        empty[index], empty[untried - 1] = empty[untried - 1], point
        if not _is_eye(grid, stones, seat, point):
            placed = grid.place(stones, seat, point)
            if placed and placed != before:
                del empty[untried - 1]
                return placed
    return None


def _is_eye(grid: Board, stones: Stones, seat: int, point: int) -> bool:
    """Two opposing stones on its corners make an eye false, and at the edge one does."""
    if grid.beside(point) & ~stones[seat]:
        return False
    corners = grid.diagonal_to(point)
    return (corners & stones[1 - seat]).bit_count() < (2 if corners.bit_count() == 4 else 1)
