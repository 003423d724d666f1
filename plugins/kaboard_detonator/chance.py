"""The moves of chance, with their odds."""

import itertools

from kaboard_detonator.board import HOLE, KINDS
from kaboard_detonator.state import DIE_FACES, NO_CARDS, State

Outcomes = list[tuple[str, float]]

MOST_HOLES_LISTED = 3
"""Three holes can be filled in up to 343 ways, and each further one multiplies that by seven."""

_FACES = range(1, DIE_FACES + 1)
ROLLS = tuple((f"roll:{a},{b}", 1 / DIE_FACES**2) for a, b in itertools.product(_FACES, _FACES))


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
