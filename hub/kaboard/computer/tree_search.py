"""Monte Carlo tree search for any game.

Each round starts from a fresh guess at the hidden cards and draws its own chance moves. A node
stands for a sequence of moves as the searching seat would be told them, so the search can't
plan on knowing a secret. This is single-observer information-set MCTS (Cowling, Powley and
Whitehouse, 2012).
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from kaboard.api import CHANCE, Position

ROUNDS = {"easy": 12, "medium": 150, "hard": 200_000}
"""The cap on `hard` bounds its memory. Time usually stops it long before."""
EXPLORATION = 0.7


@dataclass(slots=True)
class _Node:
    score: float = 0.0
    """Wins, and half the draws, of the seat that moved here."""
    visits: int = 0
    offers: int = 0
    """How often this move was legal on a visit to the parent. It varies with the guess."""
    children: dict[str, "_Node"] = field(default_factory=dict)

    def promise(self) -> float:
        doubt = EXPLORATION * math.sqrt(math.log(self.offers) / self.visits)
        return self.score / self.visits + doubt


def tree_search(
    guess: Callable[[], Position], level: str, should_stop: Callable[[], bool], rng: Random
) -> str:
    """The best move for the seat to move in the positions that `guess` makes."""
    root = _Node()
    for _ in range(ROUNDS[level]):
        _play_round(root, guess(), rng)
        if should_stop():
            break
    tried = root.children
    return max(tried, key=lambda move: (tried[move].visits, tried[move].score))


def _play_round(root: _Node, position: Position, rng: Random) -> None:
    searcher = position.to_move
    node = root
    path: list[tuple[_Node, int]] = []
    while (mover := position.to_move) is not None:
        if mover == CHANCE:
            move = position.draw(rng)
            node = node.children.setdefault(position.disclose(move, searcher), _Node())
        else:
            move, node = _select(node, position, searcher, rng)
            path.append((node, mover))
        position = position.play(move)
        if mover != CHANCE and node.visits == 0:
            break
    (winners,) = position.playouts(1, rng)
    for node, mover in path:
        node.visits += 1
        node.score += (mover in winners) if winners else 0.5


def _select(
    parent: _Node, position: Position, searcher: int | None, rng: Random
) -> tuple[str, _Node]:
    """Try each move once, then the most promising. Moves that look alike share a node."""
    alike: dict[str, list[str]] = {}
    own_move = position.to_move == searcher
    for move in position.legal():
        alike.setdefault(move if own_move else position.disclose(move, searcher), []).append(move)
    children = parent.children
    untried = []
    for seen in alike:
        if seen in children:
            children[seen].offers += 1
        else:
            untried.append(seen)
    if untried:
        seen = rng.choice(untried)
        children[seen] = _Node(offers=1)
    else:
        seen = max(alike, key=lambda seen: children[seen].promise())
    return rng.choice(alike[seen]), children[seen]
