"""A game's rules with pictures."""

from collections.abc import Sequence
from dataclasses import dataclass

from kaboard.api.scene import Grid, Item


@dataclass(frozen=True)
class Topic:
    title: str
    text: str
    """One paragraph."""
    items: Sequence[Item] = ()
    """Things to recognise: each has its pictures, then its label, then its value."""
    grids: Sequence[Grid] = ()
    """Small boards that show what the text means."""
