"""How likely the dice are to bring a blast."""

import functools
import itertools

from kaboard_detonator.state import DIE_FACES

_DROPS = [abs(a - b) for a, b in itertools.product(range(DIE_FACES), repeat=2)]


@functools.cache
def blast_odds(detonator: int, turns: int) -> float:
    """The chance that a detonator runs out within so many turns."""
    if detonator <= 0 or turns == 0:
        return float(detonator <= 0)
    return sum(blast_odds(detonator - drop, turns - 1) for drop in _DROPS) / len(_DROPS)
