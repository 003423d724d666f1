"""The general search against simple bots: python -m tests.benchmarks.general_strength

Thinking time is CPU time, and the seats swap from game to game.
"""

import heapq
import time
from random import Random

from examples.boxes.kaboard_boxes import Boxes, boxes_beside_lines, sides_of_boxes
from examples.hex.kaboard_hex import STONES, Hex, cell_names, neighbours
from kaboard.api import CHANCE
from kaboard.computer.levels import DEFAULT_SECONDS, move_from_view


def computer(level, seconds=DEFAULT_SECONDS):
    def choose(position, rng):
        seat, deadline = position.to_move, time.process_time() + seconds
        view = position.view(seat)
        return move_from_view(
            type(position), view, seat, level, lambda: time.process_time() > deadline, rng
        )

    return choose


def shortest_path(board, rng):
    """Fills any gap in one of its shortest ways across, and never blocks."""
    size, own = board.size, STONES[board.turn]
    line = (lambda cell: cell // size) if own == "x" else (lambda cell: cell % size)
    queue, seen = [], set()

    def reach(cell, gaps):
        if board.stones[cell] in (own, "."):
            gaps = gaps if board.stones[cell] == own else [*gaps, cell]
            heapq.heappush(queue, (len(gaps), rng.random(), cell, gaps))

    for cell in range(size * size):
        if line(cell) == 0:
            reach(cell, [])
    while True:
        _, _, cell, gaps = heapq.heappop(queue)
        if line(cell) == size - 1:
            return cell_names(size)[rng.choice(gaps)]
        if cell not in seen:
            seen.add(cell)
            for neighbour in neighbours(size)[cell]:
                reach(neighbour, gaps)


def greedy(paper, rng):
    """Closes a box if it can, and otherwise draws no third side unless it must."""

    def rank(line):
        boxes = boxes_beside_lines(paper.size)[line]
        missing = min(len(sides_of_boxes(paper.size)[box] - paper.drawn) for box in boxes)
        return missing == 1, missing > 2, rng.random()

    return max(paper.legal(), key=rank)


def match(start, player, rival, games, seats=2):
    """The player's games won, drawn and lost."""
    won = drawn = 0
    for game in range(games):
        position, seat, rng = start, game % seats, Random(game)
        while (mover := position.to_move) is not None:
            if mover == CHANCE:
                position = position.play(position.draw(rng))
            else:
                position = position.play((player if mover == seat else rival)(position, rng))
        won += seat in position.result.winners
        drawn += not position.result.winners
    return won, drawn, games - won - drawn


def main():
    print("| Game | Match | Won | Drawn | Lost |\n|---|---|---|---|---|")
    for title, start, level, rival, games in [
        ("Hex, 9x9", Hex().start(), "hard", shortest_path, 20),
        ("Dots and Boxes, 4x4", Boxes().start(), "medium", greedy, 40),
    ]:
        score = " | ".join(map(str, match(start, computer(level), rival, games)))
        print(f"| {title} | `{level}` against {rival.__name__.replace('_', ' ')} | {score} |")


if __name__ == "__main__":
    main()
