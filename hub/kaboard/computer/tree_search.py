"""Monte Carlo tree search for any game.

Each round starts from a fresh guess at the hidden cards, and draws its own chance moves. A node
stands for a sequence of moves as a watcher is told them. In it, a seat has a separate decision for
each thing that it could privately know, so no seat plans on another's secret. This is
information-set MCTS (Cowling, Powley and Whitehouse, 2012).

A position is *certain* if nothing was guessed or hidden on the way to it. Only there can the
search look one move ahead of itself, and prove a win.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from kaboard.api import CHANCE, Position, Result, Step
from kaboard.computer import payoff
from kaboard.computer.payoff import Payoff, Played
from kaboard.computer.tallies import Decision, Tally

ROUNDS = {"easy": 12, "medium": 150, "hard": 200_000}
MAX_TALLIES = 200_000
"""With the rounds of `hard`, this bounds memory. Time usually stops the search long before."""
SUGGESTIONS = 6
DISCOUNT = 0.99
"""A later ending counts for a little less, so that a won game is finished off."""


@dataclass(slots=True)
class _Node:
    children: dict[str, "_Node"] = field(default_factory=dict)
    decisions: dict[tuple[object, ...], Decision] = field(default_factory=dict)


class _Pick(NamedTuple):
    decision: Decision
    tally: Tally


def tree_search(
    guess: Callable[[], Position],
    level: str,
    should_stop: Callable[[], bool],
    rng: Random,
    *,
    one_side: bool,
) -> str:
    """The best move for the seat to move in the positions that `guess` makes."""
    before_guessing = rng.getstate()
    start = guess()
    certain = rng.getstate() == before_guessing  # a view that hides nothing needs no randomness
    search = _Search(should_stop, rng, one_side=one_side)
    for _ in range(ROUNDS[level]):
        if not search.play_round(start if certain else guess(), certain):
            break
    return search.first_decision.best()


class _Search:
    def __init__(self, should_stop: Callable[[], bool], rng: Random, *, one_side: bool) -> None:
        self._root = _Node()
        self._should_stop = should_stop
        self._rng = rng
        self._one_side = one_side
        self._tallies = 0

    @property
    def first_decision(self) -> Decision:
        (decision,) = self._root.decisions.values()
        return decision

    def play_round(self, position: Position, certain: bool) -> bool:
        """Returns whether another round is worth playing."""
        played: Played = []
        position, path, sure_tail = self._descend(position, certain, played)
        ending = path[-1].tally.proved or position.result
        worth = self._worth(position, ending) or payoff.of_playout(
            position, played, self._should_stop, self._rng, one_side=self._one_side
        )
        if worth is None:
            return False
        _credit(path, played, worth, DISCOUNT ** (len(path) + (ending is None)))
        for earlier, later in zip(sure_tail[-2::-1], sure_tail[::-1], strict=False):
            earlier.tally.proved = later.tally.proved and later.decision.proved()
            earlier.tally.foreseen = earlier.tally.foreseen and later.decision.foreseen()
        solved = path[0].tally.proved and self.first_decision.proved()
        return not (solved or self._tallies > MAX_TALLIES or self._should_stop())

    def _descend(
        self, position: Position, certain: bool, played: Played
    ) -> tuple[Position, list[_Pick], list[_Pick]]:
        """Go down to a new move, a proved one, or the end.

        Gives the position there, every pick, and the last picks that are certain and have no
        chance move between them.
        """
        node, hidden = self._root, list[Step]()
        path: list[_Pick] = []
        sure_tail: list[_Pick] = []
        while (mover := position.to_move) is not None:
            if mover == CHANCE:
                move, sure_tail = position.draw(self._rng), []
            else:
                knowledge = (mover, *(_known_to(mover, step) for step in hidden))
                decision = node.decisions.setdefault(knowledge, Decision(mover))
                move = self._choose(decision, position, certain, path)
                path.append(_Pick(decision, decision.tallies[move]))
                played.append((mover, move))
                sure_tail = [*sure_tail, path[-1]] if certain else []
            told = position.disclose(move, None)
            if told != move:
                hidden.append(Step(position, move))
                certain = False
            position = position.play(move)
            if mover != CHANCE and (path[-1].tally.proved or not path[-1].tally.visits):
                break
            node = node.children.setdefault(told, _Node())
        return position, path, sure_tail

    def _choose(
        self, decision: Decision, position: Position, certain: bool, path: list[_Pick]
    ) -> str:
        if certain and decision.tallies:
            return decision.most_promising(decision.tallies)
        moves = position.legal()
        self._rng.shuffle(moves)  # so that the first of equals is no favourite
        seats = {decision.seat, *(pick.decision.seat for pick in path)}
        for move in moves:
            if move not in decision.tallies:
                tally = self._look_ahead(position, move, seats) if certain else Tally()
                decision.tallies[move] = tally
                self._tallies += 1
        if not path and not decision.visits:
            for move in self._suggestions(position):
                decision.favour(move)
        return decision.most_promising(moves)

    def _suggestions(self, position: Position) -> list[str]:
        """The game's own idea of a sensible move, which a short search would never come upon."""
        if type(position).playout_move is Position.playout_move:
            return []
        return [position.playout_move(self._rng) for _ in range(SUGGESTIONS)]

    def _look_ahead(self, position: Position, move: str, seats: set[int]) -> Tally:
        if self._should_stop() or position.disclose(move, None) != move:
            return Tally()
        after = position.play(move)
        worth = self._worth(after, after.result)
        return Tally(proved=after.result, foreseen=worth and {seat: worth(seat) for seat in seats})

    def _worth(self, position: Position, ending: Result | None) -> Payoff | None:
        if ending:
            return payoff.of_result(ending, one_side=self._one_side)
        return payoff.of_evaluation(position, one_side=self._one_side)


def _known_to(seat: int, step: Step) -> str:
    return step.move if step.before.to_move == seat else step.before.disclose(step.move, seat)


def _credit(path: list[_Pick], played: Played, worth: Payoff, weight: float) -> None:
    later: dict[int, set[str]] = {}
    for seat, move in played[len(path) :]:
        later.setdefault(seat, set()).add(move)
    for (decision, tally), (seat, move) in reversed(list(zip(path, played, strict=False))):
        own = later.setdefault(seat, set())
        decision.credit(tally, own, 0.5 + (worth(seat) - 0.5) * weight)
        own.add(move)
