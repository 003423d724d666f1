"""The moves of chance with their odds, and how likely the dice are to bring a blast."""

import functools
import itertools

from kaboard_detonator.board import HOLE, KINDS
from kaboard_detonator.state import DIE_FACES, NO_CARDS, State

Outcomes = list[tuple[str, float]]

MOST_HOLES_LISTED = 3
"""Three holes can be filled in up to 343 ways, and each further one multiplies that by seven."""

_FACES = range(1, DIE_FACES + 1)
ROLLS = tuple((f"roll:{a},{b}", 1 / DIE_FACES**2) for a, b in itertools.product(_FACES, _FACES))

_DROPS = [abs(a - b) for a, b in itertools.product(range(DIE_FACES), repeat=2)]


def refills(state: State) -> Outcomes | None:
    """Every deal that can fill the holes, or None if there are too many."""
    holes = state.cards.count(HOLE)
    if holes > MOST_HOLES_LISTED:
        return None
    return [(f"deal:{cards}", odds) for cards, odds in _draws(holes, state.deck, state.discard)]


def _draws(count: int, deck: tuple[int, ...], discard: tuple[int, ...]) -> Outcomes:
    if count == 0:
        return [("", 1.0)]
    if not any(deck):
        deck, discard = discard, NO_CARDS
    return [
        (KINDS[kind] + rest, left / sum(deck) * odds)
        for kind, left in enumerate(deck)
        if left
        for rest, odds in _draws(count - 1, (*deck[:kind], left - 1, *deck[kind + 1 :]), discard)
    ]


@functools.cache
def blast_odds(detonator: int, turns: int) -> float:
    """The chance that a detonator runs out within so many turns."""
    if detonator <= 0 or turns == 0:
        return float(detonator <= 0)
    return sum(blast_odds(detonator - drop, turns - 1) for drop in _DROPS) / len(_DROPS)
