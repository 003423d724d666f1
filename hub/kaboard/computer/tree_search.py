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
DISCOUNT = 0.99
"""A later ending counts for a little less, so that a won game is finished off."""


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
        position, path = _descend(root, guess(), rng)
        winners = _play_out(position, should_stop, rng)
        if winners is None:
            break
        weight = DISCOUNT ** (len(path) + (position.to_move is not None))
        for node, mover in path:
            outcome = 0 if not winners else 1 if mover in winners else -1
            node.visits += 1
            node.score += (1 + outcome * weight) / 2
        if should_stop():
            break
    tried = root.children
    return max(tried, key=lambda move: (tried[move].visits, tried[move].score))


def _descend(
    root: _Node, position: Position, rng: Random
) -> tuple[Position, list[tuple[_Node, int]]]:
    """Go down to a new node or the end. Gives the position there, and each node with its mover."""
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
    return position, path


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


def _play_out(
    position: Position, should_stop: Callable[[], bool], rng: Random
) -> tuple[int, ...] | None:
    """The winners of one random game from here, or None if the time ran out first."""
    if type(position).playouts is not Position.playouts:  # the game has a faster way
        (winners,) = position.playouts(1, rng)
        return winners
    while (mover := position.to_move) is not None:
        if should_stop():
            return None
        move = position.draw(rng) if mover == CHANCE else rng.choice(position.legal())
        position = position.play(move)
    assert position.result is not None
    return position.result.winners
